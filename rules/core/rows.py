"""The lists on a sheet or a table: favorite foods, stays, effects, gear, the menu."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from rules.core.frozen import replace
from rules.core.refusal import require
from rules.core.words import folded


@dataclass(frozen=True, kw_only=True)
class Row:
    """`slot` is the row's identity and place in its list. 0 means that it is in none yet."""

    slot: int = 0


@dataclass(frozen=True, kw_only=True)
class NamedRow(Row):
    name: str


R = TypeVar("R", bound=Row)
N = TypeVar("N", bound=NamedRow)


def put(rows: tuple[R, ...], row: R) -> tuple[R, ...]:
    """Replace the row in the same slot, or add a new one at the end."""
    if not row.slot:
        return (*rows, replace(row, slot=rows[-1].slot + 1 if rows else 1))
    return tuple(row if old.slot == row.slot else old for old in rows)


def without(rows: tuple[R, ...], row: R) -> tuple[R, ...]:
    return tuple(old for old in rows if old.slot != row.slot)


def named(rows: Iterable[N], name: str) -> N | None:
    wanted = folded(name)
    return next((row for row in rows if folded(row.name) == wanted), None)


def put_named(rows: tuple[N, ...], row: N, most: int, what: str) -> tuple[N, ...]:
    """`put`, for a list that has a limit and in which a name stands once."""
    twin = named(rows, row.name)
    require(not twin or twin.slot == row.slot, f"{row.name} is already among the {what}.")
    require(row.slot or len(rows) < most, f"There is room for {most} {what}. Remove one first.")
    return put(rows, row)
