"""The heaviest requests that one account can send. A feature that can be made heavy adds a line."""

import io
import json
import math
import random
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from PIL import Image

from benchmarks import situations as when
from benchmarks.client import PASSWORD, Fields
from benchmarks.evenings import ITS_DIALOG, ODDS, five_are_ambushed
from benchmarks.filling import menu_file
from benchmarks.moving import EXPORT, IMPORT, exported
from benchmarks.row import A_DIALOG, Row
from benchmarks.rows import CSV
from benchmarks.seeding import SHEET, USUAL, Size, World
from benchmarks.server import ROOT
from benchmarks.situations import Situation
from benchmarks.uses import Use
from rules.core.limits import JOURNEY_DAYS, LONGEST_SKIP, MOST_EFFECTS
from sheets.limits import HISTORY_ENTRIES, PORTRAIT_PIXELS, RECAP_ENTRIES, UPLOAD_BYTES
from sheets.models import Character, Entry, GameSession, Item
from sheets.operations.bestiary import MOST_CREATURES

AN_EXPORT = ROOT / "tests/released/0.1.0/character.json"  # which every release imports


class Heavy(NamedTuple):
    name: str  # with a place for the amount
    row: Callable[[int], Row]  # of that amount
    amount: int = 0  # if a bound refuses it, the most that is allowed is measured as well
    given: Situation = when.as_seeded
    size: Size = USUAL
    once: bool = False  # it uses its table up, so the account has one for each request


def act(subject: str, action: str, **fields: Any) -> Row:
    return Use(subject, action, fields, "gm").call()


def skip(hours: int) -> Row:
    return act("campaign", "advance", hours=hours)


def npcs_in_the_cold(count: int) -> Situation:
    return when.after(
        lambda world: world.at_table("shelter", characters=world.party, sheltered=True),
        lambda world: when.bandits(world, count, hidden=False, base_sta=999),
        when.gm_did("weather", weather="cold"),
    )


def a_long_skip(world: World) -> None:
    npcs_in_the_cold(27)(world)
    world.entry_id = world.at_table("advance", hours=720)["entry"]["id"]


def full_of_effects(world: World) -> None:
    when.party_did("edit", base_sta=999)(world)
    for number in range(1, MOST_EFFECTS):
        effect = {"name": f"Curse {number}", "hours": LONGEST_SKIP - number, "change_car": 1}
        world.at_table("add_effect", characters=world.party, **effect)
    world.at_table("weather", weather="cold")


def a_great_fight(world: World) -> None:
    when.fight(world)
    Item.objects.bulk_create(
        Item(character_id=npc, slot=slot, name=f"Arrow {slot}")
        for npc in world.npcs
        for slot in range(1, 21)
    )


def characters_of_their_own(world: World) -> None:
    for _ in range(200 - Character.objects.filter(player=world.gm.id).count()):
        world.gm.post("characters", name="Kenji", **SHEET)


def tied_drink(pairs: int) -> Row:
    return act("sheet", "drink", name="Moonshine", free=True, dice=[1, 1] * pairs + [6, 1])


def short_rows(rows: int) -> Row:
    def file(world: World) -> bytes:  # with new prices, so that there is something to save
        return menu_file(min(rows, 1000), random.randrange(9999)) + b"a\n" * (rows - 1000)

    return act("campaign", "load_menu", file=file)


def portrait(kind: str) -> Callable[[int], Row]:
    @cache
    def row(side: int) -> Row:
        file = io.BytesIO()
        Image.linear_gradient("L").resize((side, side)).convert("RGB").save(file, kind, method=0)
        return act("sheet", "portrait", file=file.getvalue())

    return row


def character_file(kilobytes: int) -> Row:
    document = json.loads(AN_EXPORT.read_bytes())
    entries = min(HISTORY_ENTRIES, kilobytes * 2)
    told = document["history"][0] | {"text": "", "dice": [], "changes": {}}
    told["text"] = "x" * (kilobytes * 1000 // entries - len(json.dumps(told)) - 2)
    fields: Fields = {"file": json.dumps(document | {"history": [told] * entries}).encode()}
    return Row("", "api-import", '"name":', "POST", who="gm", fields=fields)


def journey(days: int) -> Row:
    return act("campaign", "journey", days=days)


def forecast(days: int) -> Row:
    return replace(ITS_DIALOG, fields={"days": days})


def hardy_in_the_cold(world: World) -> None:
    """Each with a STA of their own, so that no two have the same odds."""
    for place, one in enumerate(world.party):
        world.on_sheet(one, "edit", base_sta=999 - place)
    world.at_table("weather", weather="cold")


def creatures(count: int) -> Row:
    def file(world: World) -> bytes:  # with new HEA, so that there is something to save
        gear = ", ".join(f"Blade {letter} 4" for letter in "ABCDEFGHIJKL")
        block = f"{random.randrange(11, 999)}/3/1/2/2/2/3/2/1, {gear}"
        return "\n".join(f"Bandit {number} {block}" for number in range(count)).encode()

    return Row("", "api-bestiary-import", "Bandit 0", "POST", who="gm", fields={"file": file})


def in_long_sessions(world: World) -> None:
    ids = Entry.objects.filter(campaign=world.campaign_id).order_by("pk").values_list("pk")
    GameSession.objects.bulk_create(
        GameSession(campaign_id=world.campaign_id, first=first, last=first + RECAP_ENTRIES - 1)
        for (first,) in list(ids)[::RECAP_ENTRIES]
    )


SEARCH = Row("", "api-campaign-journal", '"entries"', who="gm", fields={"q": "tengu"})
CHRONICLE = Row("", "chronicle-md", "## Session 50", who="gm")
YEARS_OF_PLAY = USUAL._replace(entries=100_000)
DETAILS = Row("", "entry", A_DIALOG, htmx_page="board", who="gm")
DELETE_ACCOUNT = Row(
    "", "delete-account", "→login", "POST", who="gm", fields={"password": PASSWORD}
)
MOONSHINE = when.gm_did("add_to_menu", name="Moonshine", kind="drink", tolerance="1D6", price=1)
SIXTY = USUAL._replace(party=60)
WIDEST = {kind: math.isqrt(pixels) for kind, pixels in PORTRAIT_PIXELS.items()}

# fmt: off
HEAVY = [
    Heavy("Skip of {:,} cold hours for 60 NPCs", skip, LONGEST_SKIP, npcs_in_the_cold(60)),
    Heavy("Skip of {:,} cold hours for 27 NPCs", skip, 720, npcs_in_the_cold(27)),
    Heavy("Skip of {:,} cold hours for six with 50 effects", skip, LONGEST_SKIP, full_of_effects,
          once=True),
    Heavy("Journey of {:,} cold days for 60", journey, JOURNEY_DAYS[1], hardy_in_the_cold, SIXTY,
          once=True),
    Heavy("Forecast of {:,} cold days for 60", forecast, JOURNEY_DAYS[1], hardy_in_the_cold, SIXTY),
    Heavy("Forecast of five against six", lambda _: replace(ODDS, shows='"runs"'),
          given=five_are_ambushed),
    Heavy("Details of a skip of 720 cold hours for 27", lambda _: DETAILS, given=a_long_skip),
    Heavy("Drink with {:,} tied pairs of typed dice", tied_drink, 200_000, MOONSHINE),
    Heavy("Menu file of {:,} short rows", short_rows, 5_000_000),
    Heavy("Portrait: WebP, {:,} px square", portrait("WEBP"), 8_000),
    Heavy("Portrait: PNG, {:,} px square", portrait("PNG"), WIDEST["PNG"]),
    Heavy("Portrait: JPEG, {:,} px square", portrait("JPEG"), WIDEST["JPEG"]),
    Heavy("Import of a character, {:,} KB", character_file, UPLOAD_BYTES // 1024),
    Heavy("Bestiary of {:,} creatures with 12 weapons", creatures, MOST_CREATURES),
    Heavy("CSV of 100,000 entries", lambda _: CSV, size=YEARS_OF_PLAY),
    Heavy("Search of 100,000 entries", lambda _: SEARCH, size=YEARS_OF_PLAY),
    Heavy("Chronicle of 100,000 entries", lambda _: CHRONICLE, given=in_long_sessions,
          size=YEARS_OF_PLAY),
    Heavy("Export of a campaign of 100,000 entries", lambda _: EXPORT, size=YEARS_OF_PLAY),
    Heavy("Import of a campaign of 100,000 entries", lambda _: IMPORT, given=exported,
          size=YEARS_OF_PLAY),
    Heavy("Deleting an account of 200 characters", lambda _: DELETE_ACCOUNT,
          given=characters_of_their_own, size=USUAL._replace(party=1), once=True),
    Heavy("Deleting a campaign in a fight of 100", lambda _: act("campaign", "delete"),
          given=a_great_fight, size=USUAL._replace(party=20, fighters=100), once=True),
]
# fmt: on
