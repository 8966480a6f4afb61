import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.core.exceptions import ImproperlyConfigured

from nvs_site.config import environment
from tests.server import ROOT, Server

READERS = {
    "NVS_HOST": lambda folder: environment.host(),
    "NVS_PORT": lambda folder: environment.whole("NVS_PORT", 8000, 65535),
    "NVS_OPEN_SIGNUP": lambda folder: environment.switch("NVS_OPEN_SIGNUP"),
    "NVS_PUBLIC_URL": lambda folder: environment.public_url(),
    "NVS_TRUSTED_PROXIES": lambda folder: environment.trusted_proxies(),
    "DATABASE_URL": environment.database,
}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("NVS_HOST", "http://0.0.0.0"),
        ("NVS_PORT", "0"),
        ("NVS_PORT", "65536"),
        ("NVS_PORT", "eighty"),
        ("NVS_OPEN_SIGNUP", "maybe"),
        ("NVS_PUBLIC_URL", "sheets.example.org"),
        ("NVS_PUBLIC_URL", "https://example.org/sheets"),
        ("NVS_PUBLIC_URL", "https://example.org?sheets"),
        ("NVS_PUBLIC_URL", "https://example.org:port"),
        ("NVS_PUBLIC_URL", "https://example..org"),
        ("NVS_PUBLIC_URL", "https://[::1"),
        ("NVS_TRUSTED_PROXIES", "10.0.0.5 10.0.0.6"),
        ("NVS_TRUSTED_PROXIES", "nginx"),
        ("DATABASE_URL", "mysql://nvs:hush@db/nvs"),
        ("DATABASE_URL", "postgres://nvs:hush@db"),
        ("DATABASE_URL", "postgres://nvs:hush@db:port/nvs"),
        ("DATABASE_URL", "sqlite://"),
    ],
)
def test_a_mistake_is_named_and_no_password_is_repeated(monkeypatch, tmp_path, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as raised:
        READERS[name](tmp_path)
    assert "hush" not in str(raised.value)


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Sheets.Example.org:443/ ", "https://sheets.example.org"),
        ("https://example.org:8443", "https://example.org:8443"),
        ("http://[2001:db8::1]:80", "http://[2001:db8::1]"),
        ("https://würfel.example", "https://xn--wrfel-kva.example"),
    ],
)
def test_the_public_address_is_spelled_as_a_browser_spells_it(monkeypatch, typed, origin):
    monkeypatch.setenv("NVS_PUBLIC_URL", typed)
    assert environment.public_url() == origin


def test_racing_starts_agree_on_one_key_even_after_a_crash_left_it_empty(tmp_path):
    (tmp_path / "secret-key").touch()
    with ThreadPoolExecutor(8) as threads:
        [key] = set(threads.map(environment.secret_key, [tmp_path] * 8))
    assert len(key) >= 50


def test_with_https_the_deploy_check_is_clean_but_for_hsts_preload_and_subdomains(tmp_path):
    real = {"DJANGO_SETTINGS_MODULE": "nvs_site.settings"}
    server = Server(tmp_path, NVS_PUBLIC_URL="https://sheets.example.org", **real)
    warnings = re.findall(r"\((\w+\.[A-Z]\d+)\)", server.run("check", "--deploy").stderr)
    assert warnings == ["security.W005", "security.W021"]


def test_the_manual_has_every_setting():
    source = "".join(file.read_text("utf-8") for file in (ROOT / "nvs_site").rglob("*.py"))
    manual = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    undocumented = {name for name in re.findall(r"\bNVS_\w+", source) if f"`{name}`" not in manual}
    assert undocumented == {"NVS_STATIC_COLLECTED"}  # which `nvs` sets for its own workers


def test_a_commit_to_sqlite_reaches_the_disk_on_macos_too(tmp_path):
    with closing(sqlite3.connect(tmp_path / "site")) as database:
        database.executescript(environment.sqlite("site")["OPTIONS"]["init_command"])
        values = [
            database.execute(f"PRAGMA {one}").fetchone() for one in ("synchronous", "fullfsync")
        ]
    assert values == [(2,), (1,)]
