"""What is true of every character that play can reach. A file that comes in must agree."""

from collections.abc import Iterator, Sequence

from rules.body.timers import running
from rules.core import limits
from rules.core.character import Character
from rules.core.menu import MenuItem
from rules.core.rows import NamedRow
from rules.core.words import folded


def contradictions(one: Character) -> Iterator[str]:
    at_zero = one.dead or one.dying
    truths = {
        "HEA is above its maximum": one.hea <= one.hea_max,
        "Ki is above its maximum": one.ki <= one.ki_max,
        "the dead and the dying have 0 HEA": not (at_zero and one.hea),
        "a character is dead, dying, in a coma or knocked out, and never two of these": (
            one.dead + one.dying + one.in_coma + bool(one.knockout_hours) <= 1
        ),
        "a coma goes with HEA below 10": (
            at_zero or one.in_coma == (one.hea < limits.KNOCKOUT_HEA)
        ),
        "intoxication goes with its hours": bool(one.intoxication) == bool(one.intoxication_hours),
        "water has no effect on land": bool(one.water or not (one.water_drag or one.water_cover)),
        "attack wounds exceed the HEA that is missing": (
            one.attack_wounds <= max(0, one.hea_max - one.hea)
        ),
        "a Tolerance die has 2 or more sides": all(item.tolerance_sides != 1 for item in one.items),
        "only the last hospital stay can be under way": all(
            stay.ended for stay in one.hospital_stays[:-1]
        ),
        "an effect lasts rounds only in a fight": not any(e.rounds for e in one.named_effects),
        "a stay under way has hours left": not one.stay or one.stay.hours_left > 0,
        "the dead have no timers, effects or stay": not one.dead
        or not any((one.collapse, one.named_effects, *running(one))),
    }
    yield from (truth for truth, holds in truths.items() if not holds)
    yield from _of_a_list(
        "a sheet", "favorite foods", one.favorite_foods, limits.MOST_FAVORITE_FOODS
    )
    yield from _of_a_list("a sheet", "effects", one.named_effects, limits.MOST_EFFECTS)
    yield from _of_a_list("a sheet", "items", one.items, limits.MOST_ITEMS)


def menu_contradictions(menu: Sequence[MenuItem]) -> Iterator[str]:
    if any(item.tolerance_sides == 1 for item in menu):
        yield "a Tolerance die has 2 or more sides"
    yield from _of_a_list("a menu", "dishes and drinks", menu, limits.MOST_MENU_ITEMS)


def _of_a_list(where: str, what: str, rows: Sequence[NamedRow], most: int) -> Iterator[str]:
    if len(rows) > most:
        yield f"{where} has room for {most} {what}"
    if len({folded(row.name) for row in rows}) < len(rows):
        yield f"two {what} have the same name"
