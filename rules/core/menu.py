"""Dishes and drinks, and the menu that a new table starts with."""

import re
from dataclasses import dataclass

from rules.core.frozen import replace
from rules.core.limits import TOLERANCE
from rules.core.rows import NamedRow
from rules.core.words import plain_dice, signed

MENU_KINDS = ("dish", "drink")
NO_ALCOHOL = ("", "n/a", "na", "none", "-")


@dataclass(frozen=True, kw_only=True)
class MenuItem(NamedRow):
    kind: str
    price: int = 0
    hea: int = 0
    tolerance_sides: int = 0  # 0 is a drink without alcohol
    tolerance_bonus: int = 0
    on_sale: bool = True
    sample: bool = False  # the app's own, not the book's


def tolerance_text(sides: int, bonus: int, no_alcohol: str = "N/A") -> str:
    if not sides:
        return no_alcohol
    return f"1D{sides}{signed(bonus) if bonus else ''}"


def read_tolerance(text: str) -> tuple[int, int]:
    """The die and the bonus in `1D4+1`, `d4 + 1`, `1d8−2` or `N/A`."""
    plain = plain_dice(text)
    if plain in NO_ALCOHOL:
        return 0, 0
    match = re.fullmatch(r"1?\s*d\s*(\d{1,4})\s*(?:([+-])\s*(\d{1,4}))?", plain)
    if not match:
        raise ValueError("Write one die and any bonus, such as 1D4+1, or N/A for no alcohol.")
    sides, bonus = int(match[1]), int(match[2] + match[3]) if match[2] else 0
    most_sides, most_bonus = TOLERANCE["tolerance_sides"][1], TOLERANCE["tolerance_bonus"][1]
    if not (2 <= sides <= most_sides and abs(bonus) <= most_bonus):
        raise ValueError(
            f"The die has 2 to {most_sides} sides, "
            f"and the bonus runs from −{most_bonus} to +{most_bonus}."
        )
    return sides, bonus


def _dish(name: str, hea: int, price: int) -> MenuItem:
    return MenuItem(name=name, kind="dish", hea=hea, price=price, sample=True)


def _drink(name: str, price: int, sides: int = 0, bonus: int = 0) -> MenuItem:
    return MenuItem(
        name=name, kind="drink", price=price, tolerance_sides=sides, tolerance_bonus=bonus
    )


_STARTERS = (
    _dish("Onigiri", hea=3, price=1),
    _dish("Dango", hea=3, price=1),
    _dish("Miso soup", hea=4, price=1),
    _dish("Soba", hea=6, price=2),
    _dish("Udon", hea=6, price=2),
    _dish("Grilled fish", hea=8, price=3),
    _dish("Tempura", hea=9, price=4),
    _dish("Sushi", hea=10, price=5),
    # GM book, p. 124.
    _drink("Sake", price=5, sides=4, bonus=1),
    _drink("Shochu", price=5, sides=6),
    _drink("Amazake", price=6, sides=6),
    _drink("Momoshu", price=6, sides=6),
    _drink("Awamori", price=6, sides=6, bonus=1),
    _drink("Japanese whiskey", price=5, sides=6, bonus=2),
    _drink("Umeshu", price=8, sides=8, bonus=-2),
    _drink("Yuzushu", price=7, sides=12),
    _drink("Matcha", price=5),
    _drink("Aojiru", price=3),
    _drink("Genmaicha", price=3),
    _drink("Kombucha", price=2),
    _drink("Ofukucha", price=2),
    _drink("Ryokucha", price=2),
    _drink("Sakura tea", price=2),
)
STARTER_MENU = tuple(replace(item, slot=slot) for slot, item in enumerate(_STARTERS, 1))
