"""Nothing here sends: only the checks are tried."""

import logging

import pytest
from django.core.exceptions import ImproperlyConfigured

from nvs_site.config.environment import webhook_prefixes
from nvs_site.config.logs import SecretlessFormatter
from sheets.access.webhook_addresses import may_call

HOOKS = "https://discord.com/api/webhooks/"


@pytest.fixture
def allows(monkeypatch):
    def check(url, setting=""):
        monkeypatch.setenv("NVS_WEBHOOK_PREFIXES", setting)
        return may_call(url, webhook_prefixes())

    return check


def test_by_default_only_discords_own_are_allowed(allows):
    good = [
        f"{HOOKS}12/a-B_c",
        f"{HOOKS}12/a?thread_id=5",
        "https://discordapp.com/api/webhooks/1/a",
    ]
    tails = [
        "../users",
        "1/../../x",
        "%2e%2e/x",
        "..\\x",
        "./a",
        "/a",
        "1/a#b",
        "1/a b",
        "1/a\n",
        "é",
    ]
    bad = [
        *(HOOKS + tail for tail in tails),
        "http://discord.com/api/webhooks/1/a",
        "https://discord.com.example/api/webhooks/1/a",
        "https://discord.com@chat.example/api/webhooks/1/a",
        "https://discord.com:8443/api/webhooks/1/a",
        "https://discord.com/api/webhooksx/1/a",
        f"https://chat.example/?{HOOKS}",
        "",
    ]
    assert list(filter(allows, good + bad)) == good


@pytest.mark.parametrize(
    ("setting", "good", "bad"),
    [
        ("https://a.example", "https://a.example/1", "https://a.example.test/1"),
        ("https://a.example", "https://a.example/1", "https://a.example@b.example/1"),
        ("http://a.example:80", "http://a.example:80/1", "http://a.example:8000/1"),
        ("http://a.example:", "http://a.example:81/1", "http://a.example:81@b.example/1"),
        ("https://a.example/x/, http://[::1]:9/", "http://[::1]:9/1", f"{HOOKS}1/a"),
    ],
)
def test_a_hosts_prefix_covers_no_other_host(allows, setting, good, bad):
    assert (allows(good, setting), allows(bad, setting)) == (True, False)


def test_a_host_can_allow_none(allows):
    assert not allows(f"{HOOKS}1/a", "none")


@pytest.mark.parametrize("setting", ["a.example", "https://", ",", "ftp://a/", "https://u@a/", "*"])
def test_a_prefix_that_cannot_be_read_stops_the_start(allows, setting):
    with pytest.raises(ImproperlyConfigured, match="NVS_WEBHOOK_PREFIXES"):
        allows("", setting)


def test_no_traceback_shows_an_address(settings):
    settings.WEBHOOK_PREFIXES = ["https://a.example/x/"]
    fault = ValueError("https://a.example/x/1/hush and /api/webhooks/1/hush")
    record = logging.makeLogRecord({"msg": "Failed", "exc_info": (ValueError, fault, None)})
    assert SecretlessFormatter().format(record).endswith("example/x/… and /api/webhooks/…")
