"""Requests as a browser, htmx and an API client send them, and a connection to time them on."""

import gzip
import http.client
import json
import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

HOST = "127.0.0.1"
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
        content_type, body = _form({**fields, "key": _fresh_key()})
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
        return Request(method, path, headers, json.dumps({**fields, "key": _fresh_key()}).encode())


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
    boundary, body = secrets.token_hex(16), b""
    for name, value in _pairs(fields):
        filename, content = ('; filename="a"', value) if name == "file" else ("", value.encode())
        head = f'--{boundary}\r\nContent-Disposition: form-data; name="{name}"{filename}\r\n\r\n'
        body += head.encode() + content + b"\r\n"
    return f"multipart/form-data; boundary={boundary}", body + f"--{boundary}--\r\n".encode()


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
