"""Serving and timing the yardstick, which tells how fast this machine is at Django just now."""

import os
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from benchmarks import yardstick_site
from benchmarks.client import HOST, Connection, Request
from benchmarks.report import expect
from benchmarks.server import ROOT

WARM_UP = 200
# After other work the processor's caches are cold, and a slow yardstick would flatter every row.
DROPPED, KEPT = 3, 4


class Yardstick:
    def __init__(self, connection: Connection, cookie: str) -> None:
        self._connection = connection
        self._request = Request("GET", "/", {"Cookie": cookie})

    def sample(self, dropped: int = DROPPED) -> list[float]:
        replies = [self._connection.send(self._request) for _ in range(dropped + KEPT)]
        expect(all("Signed in as player" in one.text for one in replies), "The yardstick failed.")
        return [one.ms for one in replies[dropped:]]


@contextmanager
def serve_yardstick(folder: Path) -> Iterator[Yardstick]:
    folder.mkdir()
    with socket.create_server((HOST, 0)) as listener:
        # We connect before gunicorn sets this, and without it every reply stalls for 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port = listener.getsockname()[1]
        server = subprocess.Popen(
            [
                *(sys.executable, "-m", "gunicorn", f"--bind=fd://{listener.fileno()}"),
                *("--workers=1", "--worker-class=gthread", "--log-level=warning"),
                *("--keep-alive=3600", f"--pythonpath={ROOT}"),
                f"{yardstick_site.__name__}:create_app({str(folder)!r})",
            ],
            pass_fds=[listener.fileno()],
            cwd=folder,
            # gunicorn puts a control socket under these.
            env=os.environ | {"HOME": str(folder), "XDG_RUNTIME_DIR": str(folder)},
        )
    try:
        with closing(Connection(port)) as connection:
            connection.send(Request("GET", "/"))  # once it answers, the cookie is there
            yardstick = Yardstick(connection, (folder / "cookie").read_text())
            yardstick.sample(WARM_UP)
            yield yardstick
    finally:
        server.terminate()
        server.wait(60)
