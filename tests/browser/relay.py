"""A proxy in front of the test's own server, which can fail, hang, or pass for a new release."""

import select
import socket
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Relay(ThreadingHTTPServer):
    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), Passing)
        self.site, self.api = site, site.api
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.trouble = None  # a status, or "hangs"
        self.asked, self.rewrites = [], {}
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *failure):
        self.trouble = None
        self.shutdown()
        self.server_close()


class Passing(BaseHTTPRequestHandler):
    def pass_on(self):
        relay = self.server
        relay.asked.append(self.path)
        while (trouble := relay.trouble) == "hangs":
            time.sleep(0.02)
        with suppress(OSError):  # the browser has gone on to something else
            if trouble:
                self.send_error(trouble)
            elif "Upgrade" in self.headers:
                self.tunnel()
            else:
                self.answer()

    do_GET = do_HEAD = do_POST = pass_on

    def answer(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name: text for name, text in self.headers.items() if name != "Accept-Encoding"}
        headers.pop("If-None-Match", None)
        reply = self.server.site.request(self.command, self.path, sent or None, headers)
        self.send_response_only(reply.status)
        for name, text in reply.getheaders():
            if name.lower() != "content-length":
                self.send_header(name, self.rewritten(text.encode()).decode())
        self.end_headers()
        self.wfile.write(self.rewritten(reply.content))

    def rewritten(self, content):
        for old, new in self.server.rewrites.items():
            content = content.replace(old.encode(), new.encode())
        return content

    def tunnel(self):
        with socket.create_connection(("127.0.0.1", self.server.site.port)) as site:
            lines = [self.requestline, *map(": ".join, self.headers.items()), "", ""]
            site.sendall("\r\n".join(lines).encode())
            other = {site: self.connection, self.connection: site}
            while True:
                for end in select.select(list(other), [], [])[0]:
                    if not (data := end.recv(65_536)):
                        return
                    other[end].sendall(data)

    def log_message(self, *words):
        pass
