"""Runs Django, as WSGI, in a request's lane.

Under Django's own ASGI handler each request takes a new thread and database connection. A general
WSGI adapter keeps its thread for as long as a slow client takes over a download.
"""

import asyncio
import gc
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import Any
from urllib.parse import parse_qs

from a2wsgi.wsgi import build_environ
from django.conf import settings
from django.http import parse_cookie

from nvs_site.failures import NO_ROOM
from nvs_site.server.bodies import Body
from nvs_site.server.lanes import HEAVY, Lane, lane_for

PIECE_BYTES = 64 * 1024
LITTER_BYTES = 4 * 1024 * 1024


class Litter:
    """A refusal's traceback holds the request's body in a cycle.

    The collector counts objects and not bytes, so it would leave a hundred uploads lying.
    """

    def __init__(self) -> None:
        self.bytes = 0

    def make_room_for(self, body_bytes: int) -> None:
        if self.bytes >= LITTER_BYTES:
            self.bytes = 0
            gc.collect()
        self.bytes += body_bytes


litter = Litter()


class Reply:
    """Django's answer, taken a piece at a time."""

    def __init__(self, wsgi: Any, scope: Any, body: Body) -> None:
        self.wsgi = wsgi
        self.environ = {**build_environ(scope, body.file), NO_ROOM: body.had_no_room}  # type: ignore[arg-type]
        self.response: Any = None
        self.start: dict[str, Any] = {}
        self.more = True

    def _started(self, status: str, headers: list[tuple[str, str]]) -> None:
        lines = [
            (name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers
        ]
        self.start = {"type": "http.response.start", "status": int(status[:3]), "headers": lines}

    def first_piece(self, body_bytes: int) -> dict[str, Any]:
        litter.make_room_for(body_bytes)
        self.response = self.wsgi(self.environ, self._started)
        self.chunks: Iterator[bytes] = iter(self.response)
        return self.next_piece()

    def next_piece(self) -> dict[str, Any]:
        piece = bytearray()
        for chunk in self.chunks:
            piece += chunk
            if self.response.streaming and len(piece) >= PIECE_BYTES:
                break
        else:
            self.close()
        return {"type": "http.response.body", "body": bytes(piece), "more_body": self.more}

    def close(self) -> None:
        self.more = False
        self.response.close()


async def serve_request(wsgi: Any, scope: dict[str, Any], receive: Any, send: Any) -> None:
    with_words = "q" in parse_qs(scope["query_string"].decode("latin-1"))
    lane, caller = lane_for(scope["method"], scope["path"], with_words=with_words), _caller(scope)
    with closing(Body()) as body:
        # A file waits its turn unread, so that it takes no room. A tap's turn waits on no network.
        if lane is not HEAVY and not await body.receive(scope, receive):
            return
        async with lane.turn_of(caller):
            if lane is HEAVY and not await body.receive(scope, receive):
                return
            reply = Reply(wsgi, scope, body)
            piece = await lane.run(partial(reply.first_piece, body.size))
    await send(reply.start)
    await send(piece)
    if reply.more:
        await _send_the_rest(reply, lane, caller, receive, send)


async def _send_the_rest(reply: Reply, lane: Lane, caller: str, receive: Any, send: Any) -> None:
    async def client_leaves() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass

    gone = asyncio.create_task(client_leaves())
    try:
        while reply.more and not gone.done():
            async with lane.turn_of(caller):
                piece = await lane.run(reply.next_piece)
            await send(piece)
    finally:
        gone.cancel()
        if reply.more:
            await lane.run(reply.close)


def _caller(scope: dict[str, Any]) -> str:
    """A token or a login, as yet unchecked: it decides only who waits for whom."""
    headers = dict(scope["headers"])
    if token := headers.get(b"authorization"):
        return str(token)
    cookies = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    return cookies.get(settings.SESSION_COOKIE_NAME) or str(scope["client"])
