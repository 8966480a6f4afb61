"""A site with one table of a given size, seen from its first character: the hero."""

from dataclasses import dataclass, field
from typing import NamedTuple

from django.core.management import call_command
from django.db import transaction

from benchmarks.report import expect
from benchmarks.seeding.journal import repeat_entries
from benchmarks.seeding.party import USUAL_ITEMS, gather_party, play_alone
from benchmarks.seeding.people import Person, sign_up
from sheets.models import Line


class Size(NamedTuple):
    name: str
    party: int = 6
    entries: int = 10  # in the hero's journal
    items: int = USUAL_ITEMS  # that the hero carries
    fighters: int = 8  # in the rows that have a fight


USUAL = Size("Usual")
LARGE = Size("Large", party=60, entries=10_000, items=100, fighters=20)
LONG_JOURNAL = Size("Long journal", entries=10_000)
NOTE = "We owe the innkeeper at Hakone for the broken door. " * 10


@dataclass
class World:
    size: Size
    gm: Person
    player: Person  # the hero's
    stranger: Person
    campaign_id: int
    character_id: int  # the hero
    party: list[int]
    code: str  # of an invite
    # What a row's situation may add.
    entry_id: int = 0
    npcs: list[int] = field(default_factory=list)

    @property
    def player_id(self) -> int:
        return self.player.account.pk

    @property
    def token_id(self) -> int:
        return self.player.account.tokens.get().pk


def seed_world(size: Size) -> World:
    """Whatever the site held before is gone."""
    call_command("flush", interactive=False, verbosity=0)
    with transaction.atomic():
        gm = sign_up("gm", admin=True)
        alone = size.party == 1
        party = play_alone(gm, size.items) if alone else gather_party(gm, size.party, size.items)
        hero, player = next(iter(party.players.items()))
        stranger, everyone = sign_up("stranger"), list(party.players)
        world = World(size, gm, player, stranger, party.campaign, hero, everyone, party.invite)
        player.on_sheet(hero, "note", kind="shared", version=0, text=NOTE)
        _fill_journal(world)
    return world


def _fill_journal(world: World) -> None:
    hero, play = world.character_id, world.player.on_sheet
    first = play(hero, "damage", amount=25)
    play(hero, "eat", name="Soba")
    play(hero, "attribute_test", 4, attribute="str")
    play(hero, "rest", 3)
    world.gm.at_table(world.campaign_id, "advance", hours=8)
    play(hero, "damage", amount=5)
    play(hero, "gain", amount=20, reason="A day's wages")
    play(hero, "eat_favorite", 4, name="Mochi")
    play(hero, "drink", 1, 2, 3, name="Sake")
    journal = Line.objects.filter(character=hero)
    repeat_entries(first, world.size.entries - journal.count())
    expect(journal.count() == world.size.entries, f"The journal has {journal.count():,} entries.")
