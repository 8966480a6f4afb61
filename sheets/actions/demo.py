"""A sample campaign, made by really playing it."""

from typing import Any

from django.db import transaction

from rules.core.character import Character
from rules.core.limits import ATTRIBUTES
from sheets.access.seats import seat_at_campaign, seat_at_sheet
from sheets.actions.catalog import find_action
from sheets.actions.perform import perform
from sheets.models import Player
from sheets.operations import campaigns, creating
from sheets.operations.locking import lock_player
from sheets.operations.tap import Tap

PARTY = (
    ("Akira", 112, (5, 2, 3, 3, 2, 4, 2, 1), "Takashiro", "Green", "Katana"),
    ("Hanako", 107, (4, 4, 4, 4, 3, 2, 3, 4), "Kurai Hitokage", "Blue", "Shuriken"),
    ("Goro", 119, (8, 1, 2, 2, 4, 4, 4, 1), "Uchitori", "Orange", "Tetsubo"),
    ("Yuki", 103, (3, 3, 4, 3, 2, 3, 3, 3), "Sanzo", "Yellow", "Naginata"),
)


def make_demo(player: Player, tap: Tap) -> int:
    """Returns the campaign's id."""
    with transaction.atomic():
        lock_player(player)
        return tap.once(player, "demo", lambda: _play(player)) or 0


def _play(player: Player) -> int:
    campaign_id = campaigns.found(player, Tap(), "The Road to Edo", rest_wait=8)

    def do(who: int | None, action: str, *faces: int, **data: Any) -> None:
        seat = seat_at_sheet(player, who) if who else seat_at_campaign(player, campaign_id)
        perform(seat, find_action(seat, action), Tap(action, data, faces=faces))

    party = []
    for name, hea, values, group, belt, weapon in PARTY:
        base: dict[str, Any] = {f"base_{k}": v for k, v in zip(ATTRIBUTES, values, strict=True)}
        sheet = Character(
            name=name,
            hea=hea,
            hea_max=hea,
            ki=24,
            ki_max=24,
            hansatsu=60,
            group=group,
            belt=belt,
            **base,
        )
        party.append(creating.create_character(player, Tap(), sheet, campaign_id))
        do(party[-1], "add_favorite", name="Mochi", number=5, price=2)
        do(party[-1], "add_item", name=weapon, kind="weapon", attack_points=6, weight="1.5")
    akira, hanako, goro, yuki = party
    bandit = {f"base_{key}": 2 for key in ATTRIBUTES}
    do(None, "add_npcs", name="Bandit", hea_max=40, count=2, hidden=True, **bandit)

    do(None, "stock_up", name="Onigiri", days=3)
    do(None, "advance", hours=3)
    do(hanako, "damage", amount=18)
    do(goro, "damage", amount=64)
    do(yuki, "damage", amount=97)
    do(goro, "admit", 2)
    do(None, "advance", hours=8)
    do(hanako, "eat_favorite", 4, name="Mochi")
    do(akira, "drink", 1, 2, 3, name="Sake")
    do(akira, "drink", 2, 3, 4, name="Sake")
    return campaign_id
