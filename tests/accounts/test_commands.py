import io
import re

import pytest
from django.core.management import CommandError, call_command

from sheets.models import Player
from tests.accounts.visitors import Visitor, signed_in
from tests.people import PASSWORD

pytestmark = pytest.mark.django_db


def run(*arguments):
    call_command(*arguments, stdout=(printed := io.StringIO()))
    return printed.getvalue()


@pytest.fixture
def typing(monkeypatch):
    def at_the_prompt(*answers):
        left = list(answers)
        monkeypatch.setattr("sys.stdin.isatty", lambda: True, raising=False)
        monkeypatch.setattr("nvs_site.management.commands.adduser.getpass", lambda _: left.pop(0))

    return at_the_prompt


@pytest.mark.parametrize("options", [[], ["--admin"]])
def test_adduser_takes_the_password_from_the_environment(monkeypatch, options):
    monkeypatch.setenv("NVS_PASSWORD", PASSWORD)
    assert run("adduser", "Ren", *options) == "Made the account Ren.\n"
    assert Player.objects.get().is_superuser == bool(options)
    assert Visitor().sign_in("ren").status_code == 302


def test_adduser_asks_twice_at_a_terminal(typing):
    typing(PASSWORD, "a slip of the thumb", PASSWORD, PASSWORD)
    with pytest.raises(CommandError, match="match"):
        run("adduser", "Ren")
    run("adduser", "Ren")
    assert Visitor().sign_in("ren").status_code == 302


@pytest.mark.parametrize(
    ("name", "password", "message"),
    [
        ("MIKA", PASSWORD, "That name is taken"),
        ("two words", PASSWORD, "no spaces"),
        ("ren", "short", "too short"),
        ("ren", "", "Set NVS_PASSWORD"),
    ],
)
def test_adduser_says_what_is_wrong(mika, monkeypatch, name, password, message):
    monkeypatch.setenv("NVS_PASSWORD", password)
    monkeypatch.setattr("sys.stdin", io.StringIO())
    with pytest.raises(CommandError, match=message):
        run("adduser", name)
    assert Player.objects.count() == 1


def test_token_prints_a_working_token_and_nothing_else(mika):
    [mika.token] = run("token", "mIKA").splitlines()
    assert mika.get("characters").status_code == 200


def test_resetlink_prints_a_working_link_at_the_public_address(mika, settings):
    settings.SHARED_URL = "https://sheets.example.org"
    link, visitor = run("resetlink", "mika").strip(), Visitor()
    assert link.startswith("https://sheets.example.org/link/")
    visitor.reset(link)
    assert signed_in(visitor)


@pytest.mark.parametrize("command", ["token", "resetlink"])
def test_an_unknown_or_disabled_account_gets_nothing(mika, command):
    with pytest.raises(CommandError, match="There is no account ren"):
        run(command, "ren")
    Player.objects.update(is_active=False)
    with pytest.raises(CommandError, match="is disabled"):
        run(command, "mika")


def test_each_demo_has_an_account_and_a_password_of_its_own():
    demos = [re.search(r"open (.+)\nUsername: (.+)\nPassword: (.+)", run("demo")) for _ in "12"]
    assert demos[0][3] != demos[1][3]
    for board, name, password in (demo.groups() for demo in demos):
        visitor = Visitor()
        visitor.sign_in(name, password)
        assert "The Road to Edo" in visitor.get(board).text
    assert not Player.objects.filter(is_superuser=True).exists()
