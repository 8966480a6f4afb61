"""Accounts that are already signed in, and what they do before the clock starts."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.test import Client

from benchmarks.client import Visitor
from benchmarks.scratch import PASSWORD
from sheets.access.seats import Seat, seat_at_campaign, seat_at_sheet
from sheets.actions.catalog import find_action
from sheets.actions.perform import perform
from sheets.models import Player, Token
from sheets.operations.tap import Tap


@dataclass(frozen=True)
class Person:
    account: Player
    visitor: Visitor

    def on_sheet(self, character: int, action: str, /, *faces: int, **fields: Any) -> int:
        return _play(seat_at_sheet(self.account, character), Tap(action, fields, faces=faces))

    def at_table(self, campaign: int, action: str, /, *faces: int, **fields: Any) -> int:
        return _play(seat_at_campaign(self.account, campaign), Tap(action, fields, faces=faces))


def _play(seat: Seat, tap: Tap) -> int:
    """Returns the id of the journal entry, or 0."""
    return perform(seat, find_action(seat, tap.action), tap) or 0


@cache
def _password_hash() -> str:
    return make_password(PASSWORD)  # slow by design, so everyone shares one


def sign_up(name: str, *, admin: bool = False) -> Person:
    account = Player.objects.create(username=name, password=_password_hash(), is_superuser=admin)
    browser = Client()
    browser.force_login(account)
    session = browser.cookies[settings.SESSION_COOKIE_NAME].value
    return Person(account, Visitor(session, Token.issue(account, "The benchmark")))
