"""A roll that no rule asks for (our ruling)."""

import re
from typing import NamedTuple

from rules.core.character import Character
from rules.core.dice import Question
from rules.core.events import Kind, Readers
from rules.core.needs import require_active
from rules.core.scene import Scene
from rules.core.table import Table
from rules.core.words import plain_dice, signed

MOST_AT_ONCE, MOST_SIDES, MOST_BONUS = 20, 100, 9_999
HOW_TO_WRITE = (
    f"Write it like 2D6+1: up to {MOST_AT_ONCE} dice of 2 to {MOST_SIDES} sides, "
    f"plus or minus a number up to {MOST_BONUS:,}."
)


class Formula(NamedTuple):
    dice: int
    sides: int
    bonus: int = 0

    def __str__(self) -> str:
        return f"{self.dice}D{self.sides}{signed(self.bonus) if self.bonus else ''}"


def read_formula(text: str) -> Formula:
    plain = plain_dice(text)
    match = re.fullmatch(r"([0-9]{1,3})?\s*d\s*([0-9]{1,3})(?:\s*([+-])\s*([0-9]{1,4}))?", plain)
    if not match:
        raise ValueError(HOW_TO_WRITE)
    formula = Formula(
        int(match[1] or 1), int(match[2]), int(match[3] + match[4]) if match[3] else 0
    )
    if not (1 <= formula.dice <= MOST_AT_ONCE and 2 <= formula.sides <= MOST_SIDES):
        raise ValueError(HOW_TO_WRITE)
    return formula


def roll(character: Character, scene: Scene, formula: Formula, reason: str = "") -> Character:
    require_active(character)
    question = scene.question(character, formula.sides, reason or str(formula))
    scene.remark(character, _rolled(scene, question, formula), Kind.ROLLED)
    return character


def roll_for_the_table(
    table: Table, scene: Scene, formula: Formula, reason: str = "", secret: bool = False
) -> Table:
    question = Question(formula.sides, "gm", 0, "the table", reason or str(formula))
    text = _rolled(scene, question, formula)
    scene.show(text + " In secret." * secret, Kind.ROLLED, Readers.GM if secret else Readers.ALL)
    return table


def _rolled(scene: Scene, question: Question, formula: Formula) -> str:
    total = formula.bonus + sum(scene.dice.roll(question) for _ in range(formula.dice))
    scene.title = question.reason
    return f"Rolls {signed(total).removeprefix('+')} on {formula}."
