"""The real server in a process of its own, on a free loopback port."""

import atexit
import http.client
import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PASSWORD = "a long walk to Edo"


def free_port():
    """On Linux it stays bound, so that it is not offered to another test while its server is down.

    That does not keep the server from listening there.
    """
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    port = holder.getsockname()[1]
    if sys.platform == "linux":
        atexit.register(holder.close)
    else:
        holder.close()
    return port


class Server:
    """On SQLite in `folder`, unless `environment` has a DATABASE_URL."""

    cwd = ROOT

    def __init__(self, folder, **environment):
        self.folder = Path(folder)
        self.folder.mkdir(exist_ok=True)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.folder / "output.log"
        self.process = None
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("NVS_", "DATABASE_URL", "COV_", "PYTHONDONTWRITEBYTECODE"))
        }
        self.environment = inherited | {
            "DJANGO_SETTINGS_MODULE": "tests.settings",
            "NVS_TEST_SERVER": "1",
            "NVS_DATA_DIR": str(self.folder / "data"),
            "NVS_PORT": str(self.port),
            "NVS_PASSWORD": PASSWORD,
            "PYTHONUTF8": "1",
            **environment,
        }

    def command(self, *arguments):
        return [sys.executable, "-m", "nvs_site", *map(str, arguments)]

    def run(self, *arguments, check=True, **options):
        done = self._run(arguments, **options)
        assert not check or done.returncode == 0, done.stderr
        return done

    def _run(self, arguments, **options):
        return subprocess.run(
            self.command(*arguments),
            env=self.environment,
            cwd=self.cwd,
            capture_output=True,
            encoding="utf-8",
            stdin=subprocess.DEVNULL,
            timeout=120,
            **options,
        )

    def start(self, *arguments):
        return self.launch(*arguments).wait_until_up()

    def launch(self, *arguments):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command(*arguments), env=self.environment, cwd=self.cwd, stdout=log, stderr=log
            )
        return self

    def wait_until_up(self):
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                self.request("GET", "/healthz")
            except OSError:
                time.sleep(0.02)
            else:
                return self
        self.stop()
        raise AssertionError(f"The server did not start:\n{self.output}")

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.terminate()
            self.process.wait(15)

    def __enter__(self):
        return self.start()

    def __exit__(self, *failure):
        self.stop()

    @property
    def output(self):
        return self.log.read_text("utf-8")

    def request(self, method, path, body=None, headers=None):
        """The response, with its body read into `.content`."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            response.content = response.read()
            return response
        finally:
            connection.close()

    def api(self, token, path, body=None):
        """GET, or POST if there is a body. It must succeed."""
        method, sent = ("GET", None) if body is None else ("POST", json.dumps(body))
        response = self.request(method, f"/api/{path}", sent, {"Authorization": f"Bearer {token}"})
        assert response.status in (200, 201), response.content
        return json.loads(response.content)
