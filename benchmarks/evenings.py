"""The rows of what takes many steps in one tap."""

from dataclasses import replace

from benchmarks import situations as when
from benchmarks.row import Row
from benchmarks.seeding import LONG_JOURNAL, USUAL, World
from benchmarks.uses import Use


def on_a_cold_road(world: World) -> None:
    """Hurt, stocked for a month, and too hardy for a collapse to cut the work short."""
    world.at_table("house_rules", rest_wait=8)
    world.at_table("stock_up", name="Onigiri", days=30)
    for stamina, one in enumerate(world.party, 11):
        world.on_sheet(one, "edit", base_sta=stamina)
    world.at_table("weather", weather="cold")


def about_to_freeze(world: World) -> None:
    for stamina, one in enumerate(world.party, 2):
        world.on_sheet(one, "edit", base_sta=stamina)
    world.at_table("weather", weather="cold")


def for_six(name: str, row: Row, budget: int, given: when.Situation, shows: str) -> Row:
    sizes = dict.fromkeys((USUAL, LONG_JOURNAL), budget)
    return replace(row, name=name, sizes=sizes, given=given, shows=shows)


CAMP = Use("campaign", "camp", {}, "gm")
JOURNEY = Use("campaign", "journey", {"days": 30, "eat": "all"}, "gm")
FORECAST = Row("", "api-journey-odds", "", who="gm", fields={"days": 30})
ITS_DIALOG = replace(JOURNEY.dialog(), fields={"days": 30})


def five_are_ambushed(world: World) -> None:
    when.planned(world)
    world.on_sheet(world.party[-1], "archive")


AMBUSH = {"name": "Ambush"}
ODDS = Row("", "api-encounter-odds", r'"runs": ?([2-9]\d\d|1000)', who="gm", fields=AMBUSH)

EVENINGS = [
    replace(
        ODDS,
        name="Forecast of five against six, 200 runs or more",
        given=five_are_ambushed,
        sizes={USUAL: 3_000},
        in_ms=True,
    ),
    Row("Encounters", "api-encounters", "Ambush", who="gm", given=when.planned),
    Row("Table view, in a fight", "table-view", "Bandit", who="gm", given=when.fight),
    for_six("A camp for six", CAMP.tap(), 10, on_a_cold_road, "Rests"),
    for_six("A camp for six, API", CAMP.call(), 10, on_a_cold_road, "Rests"),
    for_six("30-day journey for six", JOURNEY.tap(), 40, on_a_cold_road, "of 30 days"),
    for_six("30-day journey for six, API", JOURNEY.call(), 40, on_a_cold_road, "of 30 days"),
    for_six("30-day journey's forecast", ITS_DIALOG, 10, about_to_freeze, "%"),
    for_six("30-day journey's forecast, API", FORECAST, 10, about_to_freeze, r"\d/\d"),
]
