"""The manual's own nginx configuration, with only its ports and certificate changed."""

import os
import re
import shutil
import socket
import ssl
import subprocess

import pytest

from sheets.limits import UPLOAD_BYTES
from tests.hosting.browser import Browser, hears_past, revision_from
from tests.hosting.needs import need, need_linux
from tests.hosting.table import Table, wait_until
from tests.server import ROOT, free_port

NAME = "sheets.example.org"
AROUND_THE_MANUALS = """
daemon off; master_process off; pid nginx.pid; error_log nginx.log; events {}
http {
    access_log nginx.log;
    client_body_temp_path scratch; proxy_temp_path scratch; fastcgi_temp_path scratch;
    uwsgi_temp_path scratch; scgi_temp_path scratch;
    %s
}
"""


class Nginx:
    def __init__(self, folder):
        need_linux()
        found = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
        self.program = need(found, "Install nginx: apt install nginx")
        need(shutil.which("openssl"), "Install OpenSSL: apt install openssl")
        self.folder, self.port = folder, free_port()
        self.url = f"https://{NAME}:{self.port}"
        self.log = folder / "nginx.log"
        certify = (
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
            f" -subj /CN={NAME} -addext subjectAltName=DNS:{NAME}"
            " -keyout privkey.pem -out fullchain.pem"
        )
        subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
        self.tls = ssl.create_default_context(cafile=folder / "fullchain.pem")

    def start(self, server):
        self.server = server
        manual = (ROOT / "docs" / "hosting.md").read_text("utf-8")
        text = re.search(r"```nginx\n(.+?)```", manual, re.DOTALL)[1]
        for theirs, ours in {
            "127.0.0.1:8000": f"127.0.0.1:{server.port}",
            "listen 80;": f"listen 127.0.0.1:{free_port()};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "listen [::]": "# ",
            f"/etc/letsencrypt/live/{NAME}": str(self.folder),
        }.items():
            assert theirs in text
            text = text.replace(theirs, ours)
        (self.folder / "nginx.conf").write_text(AROUND_THE_MANUALS % text)
        with self.log.open("ab") as log:
            command = [self.program, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]
            self.process = subprocess.Popen(command, stderr=log)
        wait_until(self._listens)

    def _listens(self):
        assert self.process.poll() is None, self.log.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def browser(self, source="127.0.0.1"):
        return Browser(self, self.url, tls=self.tls, source=source)


@pytest.fixture(scope="module")
def nginx(sites, tmp_path_factory):
    proxy = Nginx(tmp_path_factory.mktemp("nginx"))
    with sites() as make:
        proxy.start(make(NVS_PUBLIC_URL=proxy.url).start())
        yield proxy
        proxy.process.terminate()
        proxy.process.wait()


@pytest.fixture
def table(nginx, seed):
    return Table(nginx.server, seed.token)


def test_signing_in_gives_secure_cookies(nginx):
    browser = nginx.browser().sign_in("gm")
    assert browser.cookies["sessionid"]["secure"]
    assert browser.cookies["csrftoken"]["secure"]
    assert "max-age" in browser.get("/account/").headers["Strict-Transport-Security"]


def test_an_invited_player_is_pushed_the_gms_action(nginx, table):
    link = table.invite()["url"]
    assert link.startswith(f"{nginx.url}/join/")
    gm, ann = nginx.browser().sign_in("gm"), nginx.browser().sign_up(link, "ann")
    with ann.watch(table.id) as watching:
        before = revision_from(watching)
        assert gm.post(f"/characters/{table.sheet}/do/damage/", amount=1).status == 302
        assert hears_past(watching, before)
    assert len(table.blows_at(nginx.server)) == 1
    assert link.split("/")[-2] not in nginx.log.read_text()


def test_the_throttle_follows_the_true_address_whatever_a_client_claims(nginx):
    guesses = [nginx.browser("127.0.0.2").try_password("gm", "a guess").status for _ in range(9)]
    assert guesses == [200] * 8 + [429]
    assert nginx.browser("127.0.0.3").try_password("gm").status == 302


def test_an_upload_just_too_large_is_refused_in_the_sites_own_words(nginx):
    reply = nginx.browser().sign_in("gm").post("/characters/import/", file="x" * UPLOAD_BYTES)
    assert (reply.status, "limit of 10 MB" in reply.text) == (413, True)


def test_plain_http_is_sent_to_the_public_address(nginx):
    reply = nginx.server.request("GET", "/rules/", headers={"X-Forwarded-Proto": "http"})
    assert (reply.status, reply.headers["Location"]) == (301, f"{nginx.url}/rules/")
