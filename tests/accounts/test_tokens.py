from functools import partial

import pytest
from django.test import Client

from sheets.models import Token
from tests.accounts.visitors import at_once, secret_in
from tests.people import Person


def ask(person, name="Chat bot", key="first"):
    return person.tap("/account/tokens/new/", name=name, key=key, _form="1")


def status_with(token):
    return Client().get("/api/characters", headers={"Authorization": f"Bearer {token}"}).status_code


def made():
    return Token.objects.filter(name="Chat bot")


def test_a_token_works_and_is_shown_once_and_never_stored(mika):
    token = secret_in(ask(mika))
    assert status_with(token) == 200
    assert "Chat bot" in mika.page("/account/")
    assert token not in mika.page("/account/")
    assert token.removeprefix("nvs_") not in str(made().values().get())
    assert status_with(made().get().digest) == 401


def test_a_repeated_tap_makes_one_token(mika):
    ask(mika)
    assert "cannot be shown again" in ask(mika).text
    assert made().count() == 1
    ask(mika, key="second")
    assert made().count() == 2


@pytest.mark.django_db(transaction=True)
def test_a_double_tap_makes_one_token(mika):
    mika.page("/account/")
    replies = at_once(*[partial(ask, mika)] * 3)
    assert sorted(reply.status_code for reply in replies) == [200, 409, 409]
    assert made().count() == 1


@pytest.mark.parametrize("name", ["", "n" * 81, "a\0b"], ids=["empty", "long", "nul"])
def test_a_bad_name_makes_no_token(mika, name):
    assert ask(mika, name).status_code == 400
    assert mika.player.tokens.count() == 1


def test_only_its_owner_revokes_a_token(mika):
    token = secret_in(ask(mika))
    revoke = f"/account/tokens/{made().get().pk}/revoke/"
    Person("ren").tap(revoke)
    assert status_with(token) == 200
    mika.tap(revoke)
    assert (status_with(token), status_with(mika.token)) == (401, 200)


def test_the_number_of_tokens_is_limited(mika, monkeypatch):
    monkeypatch.setattr("sheets.limits.TOKENS_PER_ACCOUNT", 1)
    assert "Revoke one" in ask(mika).text
    assert not made()


def test_a_login_cookie_is_no_token(mika):
    assert mika.browser.get("/api/characters").status_code == 401
