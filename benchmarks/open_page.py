"""A live page left open in a browser, which behaves as the page's own script makes it."""

import asyncio
import base64
import math
import os
import re
import secrets
import time
from collections import Counter
from contextlib import suppress

from benchmarks.client import Connections, Fields, Request, Visitor, read_head
from benchmarks.report import expect
from benchmarks.server import Server

THE_RESULT = re.compile(r'id="result" data-entry="(\d+)')
TEXT, CLOSE, PING, PONG, MASKED = 0x81, 0x88, 0x89, 0x8A, 0x80  # of a WebSocket's frames


class Tally:
    def __init__(self) -> None:
        self.errors: Counter[str] = Counter()
        self.refetches = self.needless = 0


class OpenPage:
    def __init__(self, server: Server, path: str, visitor: Visitor, tally: Tally) -> None:
        self.server, self.path, self.visitor, self.tally = server, path, visitor, tally
        self._connections = Connections(server.port)
        self._refetch = visitor.browse("GET", path, {}, htmx_page=path)
        self._channel, self._html = "", ""
        self._heard = self._shown = self._taps_in_flight = 0
        self._results: list[tuple[int, float]] = []  # each newest entry shown, and from when
        self._may_be_behind, self._moved = asyncio.Event(), asyncio.Event()

    async def open(self) -> asyncio.Task[None]:
        """The page follows its socket until that task is cancelled."""
        expect(await self._fetch(self._refetch), f"{self.path} did not open: {self.tally.errors}")
        return asyncio.create_task(self._stay_open(await self._listen()))

    async def _listen(self) -> asyncio.Task[None]:
        upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
        upgrade["Sec-WebSocket-Key"] = base64.b64encode(os.urandom(16)).decode()
        headers = {**upgrade, **self.visitor.cookie_header, "Origin": self.server.url}
        request = Request("GET", f"/live/{(channel := self._channel)}", headers)
        self._moved.clear()
        reader, writer = await Connections(self.server.port).begin(request)
        status, _ = await read_head(reader)
        expect(status == 101, f"The socket {request.path} answered {status}.")
        return asyncio.create_task(self._follow(channel, reader, writer))

    async def _stay_open(self, following: asyncio.Task[None]) -> None:
        """A sheet that comes to show a teammate moves to the table's channel, and later back."""
        refreshing = asyncio.create_task(self._refresh_when_behind())
        try:
            while await self._moved.wait():
                following.cancel()
                following = await self._listen()
        finally:
            following.cancel()
            refreshing.cancel()
            self._connections.close()

    async def tap(self, action: str, fields: Fields) -> str:
        """Its key, or nothing if it failed. The reply may already show someone's later entry."""
        self._taps_in_flight += 1
        path = f"{self.path}do/{action}/"
        key = secrets.token_urlsafe(16)
        sent = self.visitor.browse("POST", path, {**fields, "key": key}, htmx_page=self.path)
        entry = await self._fetch(sent)
        self._taps_in_flight -= 1
        self._may_be_behind.set()
        return key if entry else ""

    def first_showed(self, entry: int) -> float:
        """When its content first had this entry, or a later one, as the latest result."""
        return next((at for shown, at in self._results if shown >= entry), math.inf)

    async def _follow(
        self, channel: str, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        """The frames are all short, and a library's client would take the server's cores."""
        try:
            with suppress(OSError, EOFError):
                while (head := await reader.readexactly(2))[0] != CLOSE:
                    said = await reader.readexactly(head[1])
                    if head[0] == PING:
                        writer.write(bytes([PONG, MASKED | len(said), 0, 0, 0, 0]) + said)
                    elif head[0] == TEXT and channel == self._channel:
                        self._heard = int(said.split()[1])
                        if self._heard > self._shown:
                            self._may_be_behind.set()
            self.tally.errors["a socket closed"] += 1
        finally:
            writer.close()

    async def _refresh_when_behind(self) -> None:
        while await self._may_be_behind.wait():
            self._may_be_behind.clear()
            if self._heard > self._shown and not self._taps_in_flight:
                before = self._html
                await self._fetch(self._refetch)
                self.tally.refetches += 1
                self.tally.needless += self._html == before

    async def _fetch(self, request: Request) -> int:
        """The id of the entry that the reply shows as the latest result, or 0 if it failed."""
        reply = await self._connections.send(request)
        result = reply.status == 200 and THE_RESULT.search(reply.text)
        if not result or "x-revision" not in reply.headers:
            self.tally.errors[f"status {reply.status} and no page on a {request.method}"] += 1
            return 0
        channel, revision = reply.headers["x-revision"].split()
        if channel != self._channel:
            self._channel, self._heard, self._shown = channel, 0, 0
            self._moved.set()
        if int(revision) >= self._shown:
            self._shown, self._html = int(revision), reply.text
            self._results.append((int(result[1]), time.monotonic()))
        return int(result[1])
