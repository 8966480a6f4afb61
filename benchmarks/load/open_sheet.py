"""A sheet left open in a browser, which behaves as static/app.js makes it."""

import asyncio
import time
from collections import Counter
from contextlib import suppress

from django.urls import reverse
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosedError
from websockets.typing import Origin

from benchmarks.client import Fields, Request, Visitor
from benchmarks.load.connections import TIMEOUT_S, Connections
from benchmarks.server import Server


class OpenSheet:
    def __init__(
        self, server: Server, campaign: int, character: int, player: Visitor, errors: Counter[str]
    ) -> None:
        self.campaign, self.character = campaign, character
        self.heard = self.shown = 0  # revisions
        self._origin, self._player, self._errors = server.url, player, errors
        self._path = reverse("sheet", args=[character])
        self._connections = Connections(server.port)
        self._shown_since: list[tuple[int, float]] = []
        self._taps_in_flight = 0
        self._may_be_behind = asyncio.Event()

    async def open(self) -> ClientConnection:
        await self._fetch(self._player.browse("GET", self._path, {}))
        return await connect(
            f"{self._origin.replace('http', 'ws')}/live/{self.campaign}",
            origin=Origin(self._origin),
            additional_headers=self._player.cookie_header,
            open_timeout=TIMEOUT_S,
            ping_interval=None,
            proxy=None,
        )

    async def follow(self, socket: ClientConnection) -> None:
        """Until it is cancelled. A socket that closes before then is an error."""
        refreshing = asyncio.create_task(self._refresh_when_behind())
        try:
            with suppress(ConnectionClosedError):
                async for message in socket:
                    self.heard = int(message.split()[1])
                    if self.heard > self.shown:
                        self._may_be_behind.set()
            self._errors["a socket closed"] += 1
        finally:
            refreshing.cancel()
            socket.transport.close()
            self._connections.close()

    async def tap(self, action: str, fields: Fields) -> int:
        """The revision in the reply, or 0 if the tap failed."""
        path = reverse("sheet-action", args=[self.character, action])
        self._taps_in_flight += 1
        revision = await self._fetch(self._from_the_page("POST", path, fields))
        self._taps_in_flight -= 1
        self._may_be_behind.set()
        return revision

    def first_showed(self, revision: int) -> float | None:
        return next((at for shown, at in self._shown_since if shown >= revision), None)

    async def _refresh_when_behind(self) -> None:
        while await self._may_be_behind.wait():
            self._may_be_behind.clear()
            if self.heard > self.shown and not self._taps_in_flight:
                await self._fetch(self._from_the_page("GET", self._path, {}))

    def _from_the_page(self, method: str, path: str, fields: Fields) -> Request:
        return self._player.browse(method, path, fields, self._origin + self._path)

    async def _fetch(self, request: Request) -> int:
        try:
            reply = await self._connections.send(request)
        except (OSError, EOFError) as error:
            self._errors[f"{type(error).__name__} on a {request.method}"] += 1
            return 0
        if reply.status != 200 or "x-revision" not in reply.headers:
            self._errors[f"status {reply.status} and no sheet on a {request.method}"] += 1
            return 0
        revision = int(reply.headers["x-revision"].split()[1])
        if revision > self.shown:
            self.shown = revision
            self._shown_since.append((revision, time.monotonic()))
        return revision
