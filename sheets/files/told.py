"""What a file may say in a journal's line. Anything that passes can be shown, searched and retold.

Form fields would take too long over a whole journal, so msgspec is given the same ranges.
"""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal, TypedDict

import msgspec
from django.db import models
from msgspec import Meta

from rules.core import limits
from rules.sheet.plain_rolls import MOST_SIDES
from sheets.files.text import bad_file
from sheets.limits import LARGEST_ID, MB, NOTE_TEXT, SHORT_TEXT
from sheets.storage import shapes
from sheets.storage.keys import upgraded
from sheets.storage.saving import Changes


def within(span: limits.Range) -> Meta:
    return Meta(ge=span[0], le=span[1])


Id = Annotated[int, within((1, LARGEST_ID))]
Count = Annotated[int, within((0, LARGEST_ID))]
Hour = Annotated[int, within(limits.GAME_HOUR)]
Name = Annotated[str, Meta(max_length=limits.NAME_LENGTH)]
Username = Annotated[str, Meta(max_length=150)]
Short = Annotated[str, Meta(max_length=SHORT_TEXT)]
Words = Annotated[str, Meta(max_length=MB)]
Code = Annotated[str, Meta(max_length=40)]
Point = tuple[Hour, Annotated[int, within(limits.CHARACTER["hea"])]]  # of the chart
Sides = Annotated[int, within((2, MOST_SIDES))]
Face = Annotated[int, within((1, MOST_SIDES))]
Roller = Annotated[str, Meta(max_length=6)]
Die = tuple[Sides, Face, bool, Roller, Short]
Roll = tuple[Count, Sides, Face, bool, Roller, Short]


def require_faces(dice: list[Die] | list[Roll]) -> None:
    for die in dice:
        if die[-4] > die[-5]:
            raise ValueError(f"A die of {die[-5]} sides shows {die[-4]}")


def in_utc(at: datetime) -> datetime:
    """It overflows at either end of the calendar."""
    return at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC)


# What checking an entry can raise.
DAMAGE = (msgspec.ValidationError, ValueError, OverflowError)


def damaged(which: str, error: Exception) -> Exception:
    return bad_file(f"{which} is damaged. {str(error)[:SHORT_TEXT]}.")


def _type_of(shape: shapes.Shape, key: str) -> Any:
    column = shape.model._meta.get_field(shape.column_of[key])
    if isinstance(column, models.BooleanField):
        return bool
    if isinstance(column, models.IntegerField):
        return Annotated[int, within(shape.model.RANGES.get(column.name, (0, LARGEST_ID)))]
    if column.choices:
        return Literal[*(value for value, _ in column.choices), *[""] * column.blank]
    return Annotated[str, Meta(max_length=column.max_length or NOTE_TEXT)]


def _type_in_a_row(rows: shapes.Shape, key: str) -> Any:
    """The journal calls a row by its name, or a step by its belt."""
    kind = _type_of(rows, key)
    return Annotated[kind, Meta(min_length=1)] if key in ("name", "belt") else kind


def _object_of(types: dict[str, Any], *, whole: bool) -> Any:
    make: Any = TypedDict
    return make("Record", types, total=whole)


class ChangesOf:
    """Checks the changes of a character, or of the table. Each value is one that it can hold."""

    def __init__(self, shape: shapes.Shape) -> None:
        self.keys = shape.column_of.keys()
        pairs = {key: (_type_of(shape, key),) * 2 for key in self.keys}
        self.values = _object_of({key: tuple[pair] for key, pair in pairs.items()}, whole=False)  # type: ignore[valid-type]
        self.rows = {
            name: _object_of({key: _type_in_a_row(rows, key) for key in rows.column_of}, whole=True)
            for name, rows in shape.lists.items()
        }

    def checked(self, changes: dict[str, Any], version: int) -> Changes:
        read: Changes = msgspec.convert(changes, self.values, strict=False)
        if len(read) < len(changes):
            read |= {
                key: self._rows(key, pair, version)
                for key, pair in changes.items()
                if key not in read
            }
        return read

    def _rows(self, key: str, pair: Any, version: int) -> list[Any]:
        name, _, slot = key.partition(".")
        if name not in self.rows or not (slot.isascii() and slot.isdecimal() and len(slot) < 17):
            raise ValueError(f"There is no “{key[:40]}” to change")
        rows = msgspec.convert(pair, tuple[dict[str, Any] | None, dict[str, Any] | None])
        if not any(rows):
            raise ValueError(f"“{key}” changes from nothing to nothing")
        return [
            row and msgspec.convert(upgraded(name, row, version), self.rows[name], strict=False)
            for row in rows
        ]


OF_A_CHARACTER, OF_THE_TABLE = ChangesOf(shapes.CHARACTER), ChangesOf(shapes.TABLE)
