"""Serving and timing the yardstick, which tells how fast this machine is at Django just now."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from benchmarks.client import HOST, Connection, Request
from benchmarks.report import expect
from benchmarks.scratch import Site
from benchmarks.server import Server

WARM_UPS = 30
# After other work the processor's caches are cold, and a slow yardstick would flatter every row.
DROPPED, KEPT = 3, 4
Yardstick = Callable[[], list[float]]


@contextmanager
def serve_yardstick(site: Site) -> Iterator[Yardstick]:
    def sample() -> list[float]:
        replies = [connection.send(request) for _ in range(DROPPED + KEPT)]
        expect(all("Signed in as player" in one.text for one in replies), "The yardstick failed.")
        return [one.ms for one in replies[DROPPED:]]

    server, folder = Server(site), str(site.folder)
    server.log, server.health = site.folder / "yardstick.log", "/"
    server.command = (
        *(sys.executable, "-m", "gunicorn", f"--bind={HOST}:{server.port}", "--keep-alive=3600"),
        *("--worker-class=gthread", f"benchmarks.yardstick_site:create_app({folder!r})"),
    )
    server.settings = {"HOME": folder, "XDG_RUNTIME_DIR": folder}  # for gunicorn's control socket
    with server, closing(Connection(server.port)) as connection:
        request = Request("GET", "/", {"Cookie": (site.folder / "cookie").read_text()})
        for _ in range(WARM_UPS):
            sample()
        yield sample
