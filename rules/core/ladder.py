"""The belts, and what each step up to one costs and brings (Player book, pp. 88 and 108)."""

from dataclasses import dataclass

from rules.core.belongings import AttributeChanges
from rules.core.rows import Row

BELTS = (
    *("White", "Yellow", "Orange", "Green", "Blue", "Purple", "Brown", "Red"),
    *(f"Black, degree {degree}" for degree in range(1, 10)),
    "Master",
)


@dataclass(frozen=True, kw_only=True)
class Step(Row, AttributeChanges):
    group: str
    belt: str
    experience: int
    hea: int = 0
    ki: int = 0


def _katsunoka(belt: str, experience: int, **gains: int) -> Step:
    return Step(group="Katsunoka", belt=belt, experience=experience, **gains)


FROM_THE_BOOK = (
    _katsunoka("White", 40, ki=10),
    _katsunoka("Yellow", 60, ki=20, hea=5, change_str=1, change_mov=1),
    _katsunoka("Orange", 67, ki=30, change_def=1, change_car=1, change_sta=1),
)
