"""Who may hold a socket on which channel. These run on the hub's one database thread."""

import asyncio
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from django.contrib import auth
from django.contrib.sessions.models import Session
from django.db.models.functions import Now
from django.http import HttpRequest

from nvs_site.accounts.sessions import SessionStore, is_live
from sheets.access.channels import Channel
from sheets.models import Campaign, Character, Membership, Player
from sheets.storage.prepared import prepared


@dataclass(frozen=True)
class Pass:
    """What a socket was let in on. It lapses when any part stops being true."""

    channel: Channel
    player_id: int
    password: str  # its hash: a new password ends the other logins
    session_key: str


class Watcher:
    """One socket. Only the newest number matters, so a slow reader builds up no queue."""

    def __init__(self, granted: Pass, number: int) -> None:
        self.granted = granted
        self.number: int | None = number  # None once its pass has lapsed
        self.news = asyncio.Event()


def admit(session_key: str, channel: Channel) -> Watcher | None:
    request = HttpRequest()
    request.session = SessionStore(session_key)
    player = auth.get_user(request)
    if not isinstance(player, Player):
        return None
    granted = Pass(channel, player.pk, player.password, session_key)
    number = numbers(channel.campaign_id, [granted]).get(granted)
    return None if number is None else Watcher(granted, number)


@prepared
def _seats(campaign_id: int) -> Any:
    seats = Membership.objects.filter(campaign=campaign_id, player__is_active=True)
    counts = (f"campaign__{name}" for name in ("gm_revision", "revision", "sheets_revision"))
    return seats.values_list("player", "player__password", "is_gm", *counts)


@prepared
def _sheets(campaign_id: int) -> Any:
    return Character.objects.filter(campaign=campaign_id).values_list("pk", "revision", "hidden")


def numbers(campaign_id: int, passes: Collection[Pass]) -> dict[Pass, int]:
    """The number that each one's channel has reached, if it is still theirs to hear."""
    seats = {(player, password): rest for player, password, *rest in _seats(campaign_id)}
    sheets = {0: (0, False)}
    if any(one.channel.character_id for one in passes):
        sheets |= {key: (revision, hidden) for key, revision, hidden in _sheets(campaign_id)}
    found = {}
    for one in passes:
        seat, sheet = seats.get((one.player_id, one.password)), sheets.get(one.channel.character_id)
        if seat and sheet and (seat[0] or not (one.channel.gm or sheet[1])):
            found[one] = one.channel.number(*[*seat[1:], sheet[0]])
    return found


@prepared
def _revisions(*, campaign_ids: frozenset[int]) -> Any:
    """The same campaigns are polled many times a second, and change far less often."""
    return Campaign.objects.filter(pk__in=campaign_ids).values_list("pk", "gm_revision")


def news(
    known: Mapping[int, int | None], watching: Mapping[int, Collection[Watcher]]
) -> tuple[dict[int, int | None], dict[Watcher, int | None]]:
    """The revisions that have moved, and each watcher's new number: None if its pass has lapsed."""
    now = dict(_revisions(campaign_ids=frozenset(watching))) if watching else {}
    moved = {key: now.get(key) for key in watching if known.get(key, -1) != now.get(key)}
    told = {}
    for key in moved:
        reached = numbers(key, [one.granted for one in watching[key]])
        for one in watching[key]:
            if (number := reached.get(one.granted)) != one.number:
                told[one] = number if is_live(one.granted.session_key) else None
    return moved, told


@prepared
def _live_sessions(*, keys: frozenset[str]) -> Any:
    return Session.objects.filter(pk__in=keys, expire_date__gt=Now()).values_list("pk")


@prepared
def _passwords(*, player_ids: frozenset[int]) -> Any:
    return Player.objects.filter(pk__in=player_ids, is_active=True).values_list("pk", "password")


def signed_out(watchers: Collection[Watcher]) -> list[Watcher]:
    """That, unlike losing a seat, writes to no campaign."""
    if not watchers:
        return []
    passes = [one.granted for one in watchers]
    live = {key for (key,) in _live_sessions(keys=frozenset(one.session_key for one in passes))}
    passwords = dict(_passwords(player_ids=frozenset(one.player_id for one in passes)))
    return [
        one
        for one in watchers
        if one.granted.session_key not in live
        or passwords.get(one.granted.player_id) != one.granted.password
    ]
