"""A stand-in for Discord on 127.0.0.1, which can also refuse, limit, redirect and hang."""

import json
import re
import threading
import time
from collections import defaultdict
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

SECRET = "kept-from-every-page_and-log"


class Call(NamedTuple):
    at: float
    path: str
    body: dict

    @property
    def text(self):
        """As a reader would see it."""
        return re.sub(r"\\(.)|\*\*", lambda found: found[1] or "", self.body["content"])


def replies(status, body=b"{}", **headers):
    def reply(handler):
        sent = body if isinstance(body, bytes) else json.dumps(body).encode()
        handler.send_response(status)
        for name, value in {"Content_Length": len(sent), **headers}.items():
            handler.send_header(name.replace("_", "-"), str(value))
        handler.end_headers()
        handler.wfile.write(sent)

    return reply


def hangs(handler):
    handler.server.released.wait(60)


def hangs_up(handler):
    pass


def never_finishes(piece, pause_s):
    def reply(handler):
        handler.send_response(429)
        handler.end_headers()
        while not handler.server.released.wait(pause_s):
            handler.wfile.write(piece)

    return reply


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        call, script = Call(time.monotonic(), self.path, body), self.server.scripts[self.hook]
        reply = script.pop(0) if script else None
        if not reply:
            self.server.taken.append(call)
        self.server.calls.append(call)
        with suppress(OSError):  # the caller has given up
            (reply or replies(200, {"id": "1"}))(self)

    def do_GET(self):
        self.server.calls.append(Call(time.monotonic(), self.path, {}))

    @property
    def hook(self):
        return self.path.split("/")[2]

    def log_message(self, *line):
        pass


class StandIn(ThreadingHTTPServer):
    """It has all `calls`, and those `taken`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.prefix = f"http://127.0.0.1:{self.server_port}/hooks/"
        self.calls, self.taken, self.scripts = [], [], defaultdict(list)
        self.released = threading.Event()

    def address(self, hook="1"):
        return f"{self.prefix}{hook}/{SECRET}"

    def next(self, *script, hook="1"):
        """How it treats the coming calls. None, and any beyond these, it takes."""
        self.scripts[hook] += script

    @property
    def lines(self):
        """Of each message taken, all but its heading."""
        return [call.text.partition("\n")[2] for call in self.taken]

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.005], daemon=True).start()
        return self

    def __exit__(self, *failure):
        self.released.set()
        self.shutdown()
        self.server_close()
