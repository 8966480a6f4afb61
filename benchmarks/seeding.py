"""Filling the scratch site, through the API as real play would."""

import json
from dataclasses import dataclass, field
from functools import cache
from itertools import cycle
from typing import Any, NamedTuple

from django.contrib.auth.hashers import make_password
from django.core.management.color import no_style
from django.db import connection, transaction
from django.test import Client

from benchmarks.client import PASSWORD, Visitor, send_in_process
from benchmarks.report import expect, progress
from rules.core.limits import ATTRIBUTES
from sheets.models import Entry, Item, Line, NamedEffect, OwnNote, Player, Token

CAMPAIGN, HERO = "The Road to Edo", "Akira"
NAMES = (HERO, "Hanako", "Goro", "Yuki", "Benkei", "Tomoe")
STAT_BLOCK: dict[str, Any] = {"hea_max": 110, **{f"base_{key}": 4 for key in ATTRIBUTES}}
# Hurt, and with money, so that every kind of recovery has something to do.
SHEET = STAT_BLOCK | {"hea": 70, "ki_max": 24, "hansatsu": 500, "group": "Takashiro"}
SHEET |= {"belt": "Green", "favorite_foods": [{"name": "Mochi", "number": 5, "price": 2}]}
KIT: list[dict[str, Any]] = [
    {"name": "Katana", "kind": "weapon", "attack_points": 6, "weight": 15},
    {"name": "Breastplate", "kind": "armor", "rating": 2, "worn": True, "weight": 30},
    {"name": "Spare breastplate", "kind": "armor", "rating": 1, "worn": False, "weight": 20},
    {"name": "Crane kick", "kind": "technique", "attack_points": 8, "ki_cost": 3},
    {"name": "Rice cake", "kind": "dish", "hea": 3, "quantity": 3, "weight": 1},
    {"name": "Rope", "quantity": 2, "weight": 5},
]
PLAYERS_EACH, ENTRIES_EACH = 5, 5_000


class Size(NamedTuple):
    name: str
    party: int = 6
    entries: int = 10  # in the hero's journal
    items: int = 10  # that the hero carries
    fighters: int = 8  # where there is a fight

    def __str__(self) -> str:
        return (
            f"a party of {self.party}, a journal of {self.entries:,} entries, "
            f"{self.items} items and fights of {self.fighters}"
        )


USUAL, LONG_JOURNAL = Size("Usual"), Size("Long journal", entries=10_000)
LARGE = Size("Large", party=60, entries=10_000, items=100, fighters=20)


@dataclass(frozen=True)
class Person(Visitor):
    id: int = 0

    def post(self, path: str, /, **fields: Any) -> Any:
        reply = send_in_process(self.call("POST", f"/api/{path}", fields))
        expect(reply.status < 300, f"Setting the scene failed at {path}: {reply.text}")
        return json.loads(reply.text)


@cache
def _password_hash() -> str:
    return make_password(PASSWORD)  # slow by design, so everyone shares one


def sign_up(name: str, *, admin: bool = False) -> Person:
    account = Player.objects.create(username=name, password=_password_hash(), is_superuser=admin)
    browser = Client()
    browser.force_login(account)
    token = Token.issue(account, "The benchmark")
    return Person(browser.cookies["sessionid"].value, token, account.pk)


@dataclass
class World:
    """One table, seen from its first character: the hero. The ids are named as URLs name them."""

    size: Size
    gm: Person
    players: dict[int, Person]  # by their character's id
    campaign_id: int
    character_id: int
    code: str  # of an invite
    # What a situation may add.
    entry_id: int = 0
    creature_id: int = 0
    waiting_id: int = 0
    npcs: list[int] = field(default_factory=list)
    stranger: Visitor = field(default_factory=Visitor)
    file: bytes = b""

    @property
    def party(self) -> list[int]:
        return list(self.players)

    @property
    def player(self) -> Person:
        return self.players[self.party[0]]

    @property
    def player_id(self) -> int:
        return self.player.id

    @property
    def token_id(self) -> int:
        return Token.objects.get(player=self.player_id).pk

    @property
    def note_id(self) -> int:
        return OwnNote.objects.filter(author=self.player_id).latest("pk").pk

    def on_sheet(self, character: int, action: str, /, **fields: Any) -> Any:
        doer = self.players.get(character, self.gm)
        return doer.post(f"characters/{character}/actions", action=action, **fields)

    def at_table(self, action: str, /, **fields: Any) -> Any:
        return self.gm.post(f"campaigns/{self.campaign_id}/actions", action=action, **fields)


def gather(gm: Person, size: Size) -> World:
    """A party of one is the GM, playing alone."""
    if size.party == 1:
        hero = _make_character(gm, HERO, size.items)
        return World(size, gm, {hero["id"]: gm}, hero["campaign"], hero["id"], "")
    campaign = gm.post("campaigns", name=CAMPAIGN)["id"]
    code, players = gm.post(f"campaigns/{campaign}/invites")["code"], {}
    for place, name in zip(range(size.party), cycle(NAMES)):
        player = sign_up(f"player{campaign}-{place}")
        player.post(f"invites/{code}/accept")
        called, items = (f"{name} {place}", USUAL.items) if place else (name, size.items)
        players[_make_character(player, called, items, campaign=campaign)["id"]] = player
    return World(size, gm, players, campaign, next(iter(players)), code)


def _make_character(player: Person, name: str, items: int, **where: int) -> Any:
    made = player.post("characters", name=name, **SHEET, **where)
    keepsakes = (
        {"name": f"Keepsake {number}", "weight": 1, "note": f"Found on day {number} of the march."}
        for number in range(len(KIT), items)
    )
    Item.objects.bulk_create(
        Item(character_id=made["id"], slot=slot, **one)
        for slot, one in enumerate((*KIT, *keepsakes), 1)
    )
    NamedEffect.objects.create(character_id=made["id"], slot=1, name="Blessing", change_str=1)
    return made


@transaction.atomic
def seed_world(size: Size, gm: Person | None = None) -> World:
    world = gather(gm or sign_up("gm", admin=True), size)
    hero, play = world.character_id, world.on_sheet
    play(hero, "note", kind="shared", version=0, text="We owe the innkeeper for the door. " * 15)
    first = play(hero, "damage", amount=25)["entry"]["id"]
    play(hero, "eat", name="Soba")
    play(hero, "attribute_test", attribute="str", dice=[4])
    play(hero, "rest", dice=[3])
    world.at_table("advance", hours=8)
    play(hero, "damage", amount=5)
    play(hero, "gain", amount=20, reason="A day's wages")
    play(hero, "eat_favorite", name="Mochi", dice=[4])
    play(hero, "drink", name="Sake", dice=[1, 2, 3])
    journal = Line.objects.filter(character=hero)
    repeat_entries(first, size.entries - journal.count())
    expect(journal.count() == size.entries, f"The journal has {journal.count():,} entries.")
    return world


def describe_club(campaigns: int) -> str:
    return (
        f"{campaigns * PLAYERS_EACH:,} players at tables of {PLAYERS_EACH}, "
        f"with {campaigns * ENTRIES_EACH:,} journal entries"
    )


@transaction.atomic
def seed_club(campaigns: int) -> list[World]:
    """Many campaigns, each with years of play behind it."""
    progress(f"Seeding {describe_club(campaigns)}")
    size = USUAL._replace(party=PLAYERS_EACH)
    club = [gather(sign_up(f"gm{number}"), size) for number in range(campaigns)]
    first = Entry.objects.latest("pk").pk + 1
    for world in club:
        for character in world.party:
            world.on_sheet(character, "damage", amount=8)
            world.on_sheet(character, "drink", name="Sake", dice=[1, 2, 3])
    repeat_entries(first, campaigns * ENTRIES_EACH - Entry.objects.count())
    return club


def repeat_entries(first: int, more: int) -> None:
    """Adds `more` entries, which repeat those from the id `first` onward, lines and all."""
    cursor = connection.cursor()
    while more > 0:  # each pass doubles what there is to copy
        played = Entry.objects.filter(pk__gte=first).order_by("pk").values_list("pk", flat=True)
        copied = min(more, played.count())
        last, shift = played[copied - 1], played.reverse()[0] - first + 1
        for meta, key in ((Entry._meta, "id"), (Line._meta, "entry_id")):
            columns = (one.column for one in meta.concrete_fields)
            rest = ", ".join(f'"{column}"' for column in columns if column not in ("id", key))
            cursor.execute(
                f"INSERT INTO {meta.db_table} ({key}, {rest}) SELECT {key} + {shift}, {rest} "
                f"FROM {meta.db_table} WHERE {key} BETWEEN {first} AND {last} ORDER BY {key}, id"
            )
        more -= copied
    for statement in connection.ops.sequence_reset_sql(no_style(), [Entry]):
        cursor.execute(statement)
