"""A sheet's lists and writing, dealt into two columns for one side of paper.

They are dealt here because Safari prints CSS columns as one. The heights are estimates, in
millimetres: they decide where the columns part and how many rows are ruled. paper.js measures.
"""

import math
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import NamedTuple

from rules.core.belongings import PROVISIONS, Item
from rules.core.character import Character
from rules.core.menu import tolerance_text
from rules.core.words import changes_text, short_duration, signed, tenths
from sheets.pages.presenting.cards import badges

ROOM = 2 * 152
LINE, RULED_ROW, HEADING = 4.2, 5.2, 8
LETTERS_ACROSS, LETTERS_IN_A_CELL = 60, 9


class Line(NamedTuple):
    """A row of a list, or a paragraph."""

    text: str = ""
    remark: str = ""
    cells: tuple[object, ...] = ()
    quantity: int = 1
    worn: bool = False


@dataclass(frozen=True)
class Part:
    heading: str
    columns: tuple[str, ...] = ()  # after the name
    usual_lines: int = 0  # ruled to write on, as far as there is room
    lines: list[Line] = field(default_factory=list)
    is_prose: bool = False
    ruled: int = 0

    def heights(self) -> list[float]:
        """Of each line, the first with the heading."""
        across = LETTERS_ACROSS - LETTERS_IN_A_CELL * len(self.columns)
        wraps = (math.ceil(len(line.text + line.remark) / across) or 1 for line in self.lines)
        heights = [LINE * wrap + (0 if self.is_prose else 0.6) for wrap in wraps]
        heights += [RULED_ROW] * self.ruled
        return [heights[0] + HEADING, *heights[1:]] if heights else []

    def outgrows_a_column(self) -> bool:
        return sum(self.heights()) > ROOM or max(self.heights()) > ROOM / 2

    def cut(self, start: int, stop: int) -> "Part":
        lines = self.lines[start:stop]
        heading = f"{self.heading}, continued" if start else self.heading
        return replace(self, heading=heading, lines=lines, ruled=stop - start - len(lines))


class Paper(NamedTuple):
    left: list[Part]
    right: list[Part]
    below: list[Part]  # writing that is too long for a column


def lay_out(one: Character | None, notes: str) -> Paper:
    parts = _with_ruled_rows(_parts(one, notes))
    below = [part for part in parts if part.is_prose and part.outgrows_a_column()]
    if not (parts := [part for part in parts if part not in below]):
        return Paper([], [], below)

    # The columns part between two lists, or within a list if that evens them by much more.
    places = [
        (index, row) for index, part in enumerate(parts) for row in range(len(part.heights()))
    ]
    *above, total = accumulate((h for part in parts for h in part.heights()), initial=0.0)

    def taller_column(place: int) -> float:
        index, row = places[place]
        if row and row >= len(parts[index].lines):
            return math.inf
        return max(above[place], total - above[place] + HEADING * bool(row)) + HEADING * bool(row)

    index, row = places[min(range(len(places)), key=taller_column)]
    cut = parts[index]
    left = parts[:index] + ([cut.cut(0, row)] if row else [])
    return Paper(left, [cut.cut(row, len(cut.heights())), *parts[index + 1 :]], below)


def _with_ruled_rows(parts: list[Part]) -> list[Part]:
    """A row to each list in turn while there is room. A list left with no row is left out."""
    room = ROOM - sum(sum(part.heights()) for part in parts)
    for _ in range(max(part.usual_lines for part in parts)):
        for index, part in enumerate(parts):
            rows = len(part.lines) + part.ruled
            cost = RULED_ROW + (0 if rows else HEADING)
            if part.usual_lines and (rows < part.usual_lines or not part.ruled) and cost <= room:
                parts[index], room = replace(part, ruled=part.ruled + 1), room - cost
    return [part for part in parts if part.lines or part.ruled]


def _parts(one: Character | None, notes: str) -> list[Part]:
    carried = f", {tenths(one.carried)} carried" if one else ""
    parts = {
        "weapon": Part("Weapons", ("Attack Points", "Weight"), 4),
        "technique": Part("Techniques", ("STR bonus", "Ki"), 4),
        "armor": Part("Armor", ("Guards", "Rating", "Weight"), 3),
        "gear": Part(f"Gear{carried}", ("How many", "Weight"), 10),
        "provisions": Part("Food and drink", ("HEA or Tolerance", "Weight")),
        "favorites": Part("Favorite foods", ("1D6 +", "Price"), 3),
        "conditions": Part("Conditions and effects", ("Until",), 4),
        "quirks": Part("Quirks", usual_lines=2),
        "abilities": Part("Abilities", usual_lines=4, is_prose=True),
        "notes": Part("Notes", usual_lines=8, is_prose=True),
    }
    if one:
        for item in one.items:
            parts["provisions" if item.kind in PROVISIONS else item.kind].lines.append(_item(item))
        parts["favorites"].lines.extend(
            Line(food.name, cells=(food.number, food.price)) for food in one.favorite_foods
        )
        parts["conditions"].lines.extend(_conditions(one))
        parts["quirks"].lines.extend(map(Line, filter(None, (one.first_quirk, one.second_quirk))))
        parts["abilities"].lines.extend(map(Line, one.abilities.splitlines()))
        parts["notes"].lines.extend(map(Line, notes.splitlines()))
    return list(parts.values())


def _item(item: Item) -> Line:
    weight = tenths(item.weight)
    if item.kind == "gear":
        return Line(item.name, item.note, (item.quantity, weight))
    cells = {
        "weapon": (item.attack_points, weight),
        "technique": (signed(item.attack_points), item.ki_cost),
        "armor": (item.body_part, item.rating, weight),
        "dish": (f"{item.hea} HEA", weight),
        "favorite": (f"1D6 + {item.hea} HEA", weight),
        "drink": (tolerance_text(item.tolerance_sides, item.tolerance_bonus, "No alcohol"), weight),
    }[item.kind]
    return Line(item.name, item.note, cells, item.quantity, item.worn)


def _conditions(one: Character) -> list[Line]:
    lines = [
        Line(word, cells=(time,)) for kind, word, time in badges(one) if kind in one.conditions
    ]
    for effect in one.effects:
        until = short_duration(effect.hours) if effect.hours else effect.until
        lines.append(Line(effect.name, changes_text(effect.changes), (until,)))
    return lines
