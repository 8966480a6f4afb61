"""A campaign with its players and their characters."""

from dataclasses import dataclass, replace
from itertools import cycle
from typing import Any

from benchmarks.seeding.people import Person, sign_up
from rules.core.belongings import FavoriteFood, Item, NamedEffect
from rules.core.character import Character
from rules.core.limits import ATTRIBUTES
from sheets.access.seats import seat_at_campaign
from sheets.operations import campaigns, creating
from sheets.operations.tap import Tap

CAMPAIGN_NAME, HERO_NAME = "The Road to Edo", "Akira"
NAMES = (HERO_NAME, "Hanako", "Goro", "Yuki", "Benkei", "Tomoe")
STAT_BLOCK: dict[str, Any] = {"hea_max": 110, **{f"base_{key}": 4 for key in ATTRIBUTES}}
USUAL_ITEMS = 10
KIT = (
    Item(name="Katana", kind="weapon", attack_points=6, weight=15),
    Item(name="Breastplate", kind="armor", rating=2, worn=True, weight=30),
    Item(name="Crane kick", kind="technique", attack_points=8, ki_cost=3),
    Item(name="Rice cake", kind="dish", hea=3, quantity=3, weight=1),
    Item(name="Rope", quantity=2, weight=5),
)


@dataclass(frozen=True)
class Party:
    campaign: int
    invite: str
    gm: Person
    players: dict[int, Person]  # by their character's id


def a_character(name: str, items: int = USUAL_ITEMS) -> Character:
    """Hurt, and with money, so that every kind of recovery has something to do."""
    odds_and_ends = (
        Item(name=f"Keepsake {number}", weight=1, note=f"Found on day {number} of the march.")
        for number in range(len(KIT), items)
    )
    return Character(
        name=name,
        hea=70,
        ki=24,
        ki_max=24,
        hansatsu=500,
        group="Takashiro",
        belt="Green",
        favorite_foods=(FavoriteFood(slot=1, name="Mochi", number=5, price=2),),
        named_effects=(NamedEffect(slot=1, name="Blessing", change_str=1),),
        items=tuple(replace(one, slot=n) for n, one in enumerate((*KIT, *odds_and_ends), 1)),
        **STAT_BLOCK,
    )


def gather_party(gm: Person, size: int, hero_items: int = USUAL_ITEMS) -> Party:
    campaign = campaigns.found(gm.account, Tap(), CAMPAIGN_NAME)
    invite = campaigns.invite(seat_at_campaign(gm.account, campaign), Tap()).code
    players = {}
    for place, name in zip(range(size), cycle(NAMES)):
        player = sign_up(f"player{campaign}-{place}")
        campaigns.accept(player.account, invite)
        sheet = a_character(f"{name} {place}") if place else a_character(name, hero_items)
        players[creating.create_character(player.account, Tap(), sheet, campaign)] = player
    return Party(campaign, invite, gm, players)


def play_alone(player: Person, items: int) -> Party:
    character = creating.create_character(player.account, Tap(), a_character(HERO_NAME, items))
    return Party(player.account.memberships.get().campaign_id, "", player, {character: player})
