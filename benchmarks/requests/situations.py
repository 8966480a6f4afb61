"""What has to have happened before a row's request makes sense."""

import io
from dataclasses import replace
from functools import cache
from typing import Any

from PIL import Image

from benchmarks.report import expect
from benchmarks.requests.row import Situation
from benchmarks.seeding.party import STAT_BLOCK, a_character
from benchmarks.seeding.world import USUAL, World
from nvs_site.accounts.models import Link
from rules.core.menu import STARTER_MENU
from sheets.access.seats import seat_at_sheet
from sheets.files.character_file import write_character
from sheets.files.menu_csv import write_menu
from sheets.models import Campaign, Character, Player
from sheets.operations import creating
from sheets.operations.tap import Tap


def hero_did(action: str, /, *faces: int, **fields: Any) -> Situation:
    return lambda world: world.gm.on_sheet(world.character_id, action, *faces, **fields)


def party_did(action: str, /, *faces: int, **fields: Any) -> Situation:
    return lambda world: [world.gm.on_sheet(one, action, *faces, **fields) for one in world.party]


def gm_did(action: str, /, **fields: Any) -> Situation:
    return lambda world: world.gm.at_table(world.campaign_id, action, **fields)


def just_hurt(world: World) -> None:
    world.entry_id = world.player.on_sheet(world.character_id, "damage", amount=5)


def bandits(world: World) -> None:
    """Enough of them to fill a fight, with the first six of the party."""
    count = world.size.fighters - USUAL.party
    gm_did("add_npcs", name="Bandit", count=count, hidden=True, **STAT_BLOCK)(world)
    world.npcs = list(Character.objects.filter(npc=True).values_list("pk", flat=True))


def at_a_bandits_sheet(world: World) -> None:
    bandits(world)
    world.character_id = world.npcs[0]


def fighters(world: World) -> list[int]:
    return [*world.party[: USUAL.party], *world.npcs]


def fight(world: World) -> None:
    """It is the hero's turn."""
    bandits(world)
    gm_did("start_fight", characters=fighters(world))(world)
    heros_turn = Campaign.objects.filter(pk=world.campaign_id, fight_turn=world.character_id)
    for _ in fighters(world):
        if not heros_turn.exists():
            gm_did("end_turn")(world)
    expect(heros_turn.exists(), "The hero's turn never came.")


def a_bandit(world: World) -> int:
    return world.npcs[0]


def a_bandit_fled(world: World) -> None:
    world.gm.on_sheet(a_bandit(world), "leave_fight")


def chilled(world: World) -> None:
    """Everyone has failed an hour's roll in the cold."""
    gm_did("weather", weather="cold")(world)
    world.gm.at_table(world.campaign_id, "advance", *[2] * len(world.party), hours=1)


def laid_low(world: World) -> None:
    """Everyone has a hangover, a coma and the longest hospital stay ahead of them."""
    party_did("drink", 1, 2, 4, name="Sake")(world)
    for character, hea in Character.objects.values_list("pk", "hea"):
        world.gm.on_sheet(character, "damage", amount=hea - 1, attack=False)
    party_did("admit", 12)(world)


def someone_waits_to_join(world: World) -> None:
    """At a strict table, a character who has played elsewhere needs the GM's word."""
    gm_did("house_rules", strict=True)(world)
    newcomer = creating.create_character(world.player.account, Tap(), a_character("Newcomer"))
    world.player.on_sheet(newcomer, "rest")
    world.player.on_sheet(newcomer, "move", campaign=world.campaign_id)


def the_one_waiting(world: World) -> int:
    return Character.objects.get(waiting_for=world.campaign_id).pk


def own_dice(world: World) -> None:
    Player.objects.filter(pk=world.player_id).update(rolls_own_dice=True)


def sign_up_link(world: World) -> None:
    world.code = Link.issue(Link.Purpose.SIGNUP).split("/")[-2]


def reset_link(world: World) -> None:
    world.code = Link.issue(Link.Purpose.RESET, world.player.account).split("/")[-2]


def has_a_portrait(world: World) -> None:
    hero_did("portrait", file=photo(world))(world)


def everyone(world: World) -> list[int]:
    return world.party


def teammate(world: World) -> int:
    return world.party[1]


def teammates_player(world: World) -> int | None:
    return Character.objects.get(pk=teammate(world)).player_id


def photo(world: World) -> bytes:
    return _phone_photo()


@cache
def _phone_photo() -> bytes:
    file = io.BytesIO()
    Image.effect_noise((1000, 750), 40).resize((4000, 3000)).convert("RGB").save(file, "JPEG")
    return file.getvalue()


def character_file(world: World) -> bytes:
    seat = seat_at_sheet(world.player.account, world.character_id)
    return write_character(seat.loaded()).encode()


def menu_file(world: World) -> bytes:
    """Every name is new to the menu, so that every row is written."""
    menu = [replace(one, name=f"House {one.name}") for one in STARTER_MENU]
    return write_menu(menu)
