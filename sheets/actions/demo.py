"""A sample campaign, made by really playing it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from rules.core.belongings import FavoriteFood, Item
from rules.core.character import Character
from rules.core.limits import ATTRIBUTES
from sheets.access.seats import seat_at_campaign, seat_at_sheet
from sheets.actions.catalog import find_action
from sheets.actions.perform import perform
from sheets.models import Encounter, Player
from sheets.operations import campaigns, creating
from sheets.operations.tap import Tap
from sheets.storage.creatures import Creature, as_stored

PARTY = (
    ("Akira", 112, (5, 2, 3, 3, 2, 4, 2, 1), "Takashiro", "Green", "Katana"),
    ("Hanako", 107, (4, 4, 4, 4, 3, 2, 3, 4), "Kurai Hitokage", "Blue", "Shuriken"),
    ("Goro", 119, (8, 1, 2, 2, 4, 4, 4, 1), "Uchitori", "Orange", "Tetsubo"),
    ("Yuki", 103, (3, 3, 4, 3, 2, 3, 3, 3), "Sanzo", "Yellow", "Naginata"),
)
ONI = ("Shuten the Oni", 60, (1, 1, 2, 1, 1, 9, 2, 1), "Iron club", 40)
SPY = ("Spy", 50, (3, 3, 4, 4, 2, 2, 2, 5), "Tanto", 80)
THIEF = ("Thief", 40, (2, 2, 3, 2, 2, 2, 2, 3), "Knife", 6)
WHERE_TO_LOOK = "Thieves have the letter: see Encounters. Last session’s recap is under Story."
HIT = (6, 1)  # the Action and the Reaction


def make_demo(player: Player, tap: Tap) -> int:
    """Returns the campaign's id."""
    return tap.once_on_the_account(player, "demo", lambda: _play(player))


def _play(player: Player) -> int:
    game = _Game(player)
    akira, hanako, goro, yuki = (game.seat(*one) for one in PARTY)

    game.run("start_session", title="The oni at the ford")
    game.run("story", text="The daimyo sent the party to Edo with a sealed letter.")
    game.run("stock_up", name="Onigiri", days=5)
    game.run("journey", days=2, eat="all")
    game.do(hanako, "damage", amount=18)
    oni = game.add_npc(_npc(*ONI))
    game.run("start_fight", 10, 3, 8, 5, 12, characters=[akira, hanako, goro, yuki, oni])
    game.run("attack", *HIT, target=yuki, damage=97)
    game.run("attack", *HIT, target=goro, damage=64)
    game.run("attack", *HIT, target=oni, weapon="Katana", times=2)
    game.run("attack", *HIT, target=oni, weapon="Tetsubo", times=3)
    game.run("end_fight", experience=5, coin=True, clear=True)
    game.run("story", text="They carried Yuki to the inn at Hakone, where the letter went missing.")
    game.run("advance", hours=8)
    game.do(goro, "admit", 2)
    game.run("end_session")

    game.add_npc(_npc(*SPY))
    _plan_an_encounter(game.campaign_id)
    game.do(hanako, "eat_favorite", 4, name="Mochi")
    game.do(akira, "drink", 1, 2, 3, name="Sake")
    game.run("story", text=WHERE_TO_LOOK, secret=True)
    game.do(akira, "drink", 2, 3, 4, name="Sake")
    return game.campaign_id


def _attributes(values: Iterable[int]) -> dict[str, Any]:
    return {f"base_{key}": value for key, value in zip(ATTRIBUTES, values, strict=True)}


class _Game:
    """Its faces are given, so that the story comes out the same each time."""

    def __init__(self, gm: Player) -> None:
        self.gm = gm
        self.campaign_id = campaigns.found(gm, Tap(), "The Road to Edo", rest_wait=8)

    def seat(
        self, name: str, hea: int, base: Iterable[int], group: str, belt: str, weapon: str
    ) -> int:
        sheet = Character(
            name=name,
            hea=hea,
            hea_max=hea,
            ki=24,
            ki_max=24,
            hansatsu=60,
            group=group,
            belt=belt,
            favorite_foods=(FavoriteFood(slot=1, name="Mochi", number=5, price=2),),
            items=(_weapon(weapon),),
            **_attributes(base),
        )
        return creating.create_character(self.gm, Tap(), sheet, self.campaign_id)

    def add_npc(self, npc: Character) -> int:
        return creating.create_character(
            self.gm, Tap(), replace(npc, hidden=True), self.campaign_id
        )

    def run(self, action: str, *faces: int, **data: Any) -> None:
        seat = seat_at_campaign(self.gm, self.campaign_id)
        perform(seat, find_action(seat, action), Tap(action, data, faces=faces))

    def do(self, who: int, action: str, *faces: int, **data: Any) -> None:
        seat = seat_at_sheet(self.gm, who)
        perform(seat, find_action(seat, action), Tap(action, data, faces=faces))


def _weapon(name: str) -> Item:
    return Item(slot=1, name=name, kind="weapon", attack_points=6, weight=15)


def _npc(name: str, hea: int, base: Iterable[int], weapon: str, hansatsu: int) -> Character:
    gear: dict[str, Any] = {"items": (_weapon(weapon),), "hansatsu": hansatsu}
    return Character(name=name, npc=True, hea=hea, hea_max=hea, **gear, **_attributes(base))


def _plan_an_encounter(campaign_id: int) -> None:
    """With a copy of its own of the creature, so that the GM's bestiary is left as it is."""
    notes = "They have the letter, and wait in the stable yard for their buyer."
    encounter = Encounter.objects.create(campaign_id=campaign_id, name="The thieves", notes=notes)
    thief = Creature(replace(_npc(*THIEF), reward_experience=2))
    encounter.creatures.create(name=thief.npc.name, count=2, stored=as_stored(thief))
