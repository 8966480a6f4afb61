"""One browser's kept-alive connections. Bare, since the load shares its cores with the server."""

import asyncio

from benchmarks.client import HOST, Reply, Request

Stream = tuple[asyncio.StreamReader, asyncio.StreamWriter]
TIMEOUT_S = 15  # as the pages give htmx


class Connections:
    def __init__(self, port: int) -> None:
        self.port = port
        self._idle: list[Stream] = []

    async def send(self, request: Request) -> Reply:
        async with asyncio.timeout(TIMEOUT_S):
            reader, writer = await self._take()
            try:
                writer.write(self._encode(request))
                reply = await _read_reply(reader)
            except BaseException:
                writer.close()
                raise
        self._idle.append((reader, writer))
        return reply

    def close(self) -> None:
        for _, writer in self._idle:
            writer.close()

    async def _take(self) -> Stream:
        while self._idle:
            reader, writer = self._idle.pop()
            if not reader.at_eof():
                return reader, writer
            writer.close()  # the server has timed it out
        return await asyncio.open_connection(HOST, self.port)

    def _encode(self, request: Request) -> bytes:
        headers = {"Host": f"{HOST}:{self.port}", **request.headers}
        if request.body:
            headers["Content-Length"] = str(len(request.body))
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        return f"{request.method} {request.path} HTTP/1.1\r\n{lines}\r\n".encode() + request.body


async def _read_reply(reader: asyncio.StreamReader) -> Reply:
    status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").strip().split("\r\n")
    headers = {name.lower(): value for name, _, value in (one.partition(": ") for one in lines)}
    body = await reader.readexactly(int(headers["content-length"]))
    return Reply(int(status.split()[1]), headers, body)
