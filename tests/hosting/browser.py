"""What a browser sends, without the browser: cookies, the CSRF token, Origin and the socket."""

import http.client
import re
import socket
from http.cookies import SimpleCookie
from itertools import count
from urllib.parse import urlencode, urlsplit

from websockets.sync.client import connect

from tests.server import PASSWORD

PATIENCE_S = 30
_visitors = count(1)


class Browser:
    """It takes itself to be at `origin`, but only ever connects to `server`'s loopback port."""

    def __init__(self, server, origin=None, *, tls=None, source="127.0.0.1"):
        self.port, self.origin = server.port, origin or server.url
        self.tls, self.source = tls, source
        self.cookies = SimpleCookie()
        # An address of its own, so that no test is throttled for another's sign-ups.
        self.claimed_address = f"2001:db8:{next(_visitors):x}::1"

    def at(self, server):
        """The same browser, sent by a load balancer to another host."""
        elsewhere = Browser(server)
        elsewhere.cookies = self.cookies
        return elsewhere

    def get(self, address):
        return self._send("GET", address)

    def post(self, address, **fields):
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "Origin": self.origin,
            "X-CSRFToken": self.cookies["csrftoken"].value,
        }
        return self._send("POST", address, urlencode(fields), headers)

    def submit(self, address, **fields):
        self.get(address)
        return self.post(address, **fields)

    def try_password(self, name, password=PASSWORD):
        return self.submit("/accounts/login/", username=name, password=password)

    def sign_in(self, name):
        assert self.try_password(name).status == 302
        return self

    def sign_up(self, link, name):
        response = self.submit(link, username=name, password1=PASSWORD, password2=PASSWORD)
        assert response.status == 302, response.text
        return self

    def secret_from(self, address, **fields):
        """The token or link that a dialog shows once."""
        return re.search(r'class="secret">([^<]+)<', self.post(address, **fields).text)[1]

    def watch(self, campaign, origin=...):
        return connect(
            f"ws://{urlsplit(self.origin).netloc}/live/{campaign}",
            sock=self._connect(),
            origin=self.origin if origin is ... else origin,
            additional_headers={"Cookie": self._cookie_header()},
            open_timeout=PATIENCE_S,
        )

    def _connect(self):
        plain = socket.create_connection(("127.0.0.1", self.port), PATIENCE_S, (self.source, 0))
        name = urlsplit(self.origin).hostname
        return self.tls.wrap_socket(plain, server_hostname=name) if self.tls else plain

    def _cookie_header(self):
        return "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items())

    def _send(self, method, address, body=None, headers=None):
        usual = {
            "Host": urlsplit(self.origin).netloc,
            "Cookie": self._cookie_header(),
            "X-Forwarded-For": self.claimed_address,
        }
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        with self._connect() as connection.sock:
            path = address.removeprefix(self.origin)
            connection.request(method, path, body, usual | (headers or {}))
            response = connection.getresponse()
            response.text = response.read().decode(errors="replace")
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return response


def revision_from(watching):
    return int(watching.recv(PATIENCE_S).removeprefix("revision "))


def hears_past(watching, revision):
    """Heartbeats repeat the last revision, so a few of those may come first."""
    return any(revision_from(watching) > revision for _ in range(10))


def assets_of(page):
    return re.findall(r'(?:href|src)="(/static/[^"]+)"', page.text)
