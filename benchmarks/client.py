"""Requests as a browser, htmx and an API client send them, and connections to send them on."""

import asyncio
import gzip
import http.client
import io
import json
import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any
from urllib.parse import urlencode

import orjson
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

HOST, PASSWORD = "127.0.0.1", "a long walk to Edo"
CSRF_SECRET = secrets.token_hex(16)
Fields = Mapping[str, Any]  # a file is its bytes


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytes = b""


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Mapping[str, str]  # in lower case
    body: bytes
    ms: float = 0

    @cached_property
    def text(self) -> str:
        zipped = self.headers.get("content-encoding") == "gzip"
        return (gzip.decompress(self.body) if zipped else self.body).decode(errors="replace")


@dataclass(frozen=True)
class Visitor:
    """Someone's login and API token. With neither, they are signed out."""

    session: str = ""
    token: str = ""

    @property
    def cookies(self) -> dict[str, str]:
        return {"csrftoken": CSRF_SECRET} | ({"sessionid": self.session} if self.session else {})

    @property
    def cookie_header(self) -> dict[str, str]:
        return {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}

    def browse(self, method: str, path: str, fields: Fields, htmx_page: str = "") -> Request:
        """With `htmx_page`, as htmx sends it from the page at that address."""
        headers = {"Accept-Encoding": "gzip", **self.cookie_header}
        if htmx_page:
            headers |= {"HX-Request": "true", "HX-Current-URL": htmx_page}
        if method == "GET":
            return Request(method, _with_query(path, fields), headers)
        content_type, body = _form({"key": _fresh_key(), **fields})
        headers |= {"X-CSRFToken": CSRF_SECRET, "Content-Type": content_type}
        return Request(method, path, headers, body)

    def call(self, method: str, path: str, fields: Fields) -> Request:
        headers = {"Accept-Encoding": "gzip", "Authorization": f"Bearer {self.token}"}
        if method == "GET":
            return Request(method, _with_query(path, fields), headers)
        if "file" in fields:
            headers["Content-Type"] = "application/octet-stream"
            return Request(method, path, headers, fields["file"])
        headers["Content-Type"] = "application/json"
        return Request(method, path, headers, orjson.dumps({**fields, "key": _fresh_key()}))


def _fresh_key() -> str:
    return secrets.token_urlsafe(16)


def _pairs(fields: Fields) -> list[tuple[str, Any]]:
    return [
        (name, json.dumps(one) if isinstance(one, int) else one)
        for name, value in fields.items()
        for one in (value if isinstance(value, list) else [value])
    ]


def _with_query(path: str, fields: Fields) -> str:
    return f"{path}?{urlencode(_pairs(fields))}" if fields else path


def _form(fields: Fields) -> tuple[str, bytes]:
    if "file" not in fields:
        return "application/x-www-form-urlencoded", urlencode(_pairs(fields)).encode()
    upload = {**dict(_pairs(fields)), "file": io.BytesIO(fields["file"])}
    return MULTIPART_CONTENT, encode_multipart(BOUNDARY, upload)


@cache
def _client() -> Client:
    return Client(headers={"Host": HOST})


def send_in_process(request: Request) -> Reply:
    """For setting the scene, which needs no server and can be part of a transaction."""
    kind = request.headers.get("Content-Type", "")
    response = _client().generic(
        request.method, request.path, request.body, kind, headers=request.headers
    )
    headers = {name.lower(): value for name, value in response.items()}
    return Reply(response.status_code, headers, response.getvalue())


class Connection:
    """Kept alive. A reply's time runs to the last byte of its body."""

    def __init__(self, port: int) -> None:
        self._http = http.client.HTTPConnection(HOST, port, timeout=120)

    def send(self, request: Request) -> Reply:
        start = time.perf_counter()
        self._http.request(request.method, request.path, request.body or None, request.headers)
        response = self._http.getresponse()
        body = response.read()
        ms = (time.perf_counter() - start) * 1000
        headers = {name.lower(): value for name, value in response.getheaders()}
        return Reply(response.status, headers, body, ms)

    def close(self) -> None:
        self._http.close()


class Connections:
    """One browser's, for requests that overlap. Bare, since the server shares our cores."""

    def __init__(self, port: int, timeout: float = 15) -> None:  # as the pages give htmx
        self.port, self.timeout = port, timeout
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []

    async def send(self, request: Request) -> Reply:
        """The status is 0 if no whole reply came."""
        start = time.perf_counter()
        self._idle = [one for one in self._idle if not one[0].at_eof()]
        try:
            async with asyncio.timeout(self.timeout):
                reader, writer = await self.begin(request)
                status, headers = await read_head(reader)
                body = await _read_body(reader, headers)
            if headers.get("connection") != "close":
                self._idle.append((reader, writer))
        except (OSError, EOFError):
            status, headers, body = 0, {}, b""
        return Reply(status, headers, body, (time.perf_counter() - start) * 1000)

    async def begin(self, request: Request) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        stream = self._idle.pop() if self._idle else await asyncio.open_connection(HOST, self.port)
        own = {"Host": f"{HOST}:{self.port}", "Content-Length": len(request.body)}
        lines = "".join(
            f"{name}: {value}\r\n" for name, value in {**own, **request.headers}.items()
        )
        head = f"{request.method} {request.path} HTTP/1.1\r\n{lines}\r\n"
        stream[1].writelines([head.encode(), request.body])
        return stream

    def close(self) -> None:
        for _, writer in self._idle:
            writer.close()


async def read_head(reader: asyncio.StreamReader) -> tuple[int, dict[str, str]]:
    status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").strip().split("\r\n")
    parts = (line.partition(": ") for line in lines)
    return int(status.split()[1]), {name.lower(): value for name, _, value in parts}


async def _read_body(reader: asyncio.StreamReader, headers: Mapping[str, str]) -> bytes:
    if headers.get("transfer-encoding") != "chunked":
        return await reader.readexactly(int(headers.get("content-length", 0)))
    chunks = []
    while size := int(await reader.readuntil(b"\r\n"), 16):
        chunks.append((await reader.readexactly(size + 2))[:-2])
    await reader.readexactly(2)
    return b"".join(chunks)
