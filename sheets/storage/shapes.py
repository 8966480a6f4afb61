"""Which model and columns hold each part of the rules' state."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from rules.core import belongings, menu
from rules.core.character import Character
from rules.core.table import Combatant, Table
from sheets import models


@dataclass(frozen=True)
class RowList:
    """A tuple of rows in the rules' state, and the model that stores it."""

    model: Any
    row: Any

    @cached_property
    def columns(self) -> tuple[str, ...]:
        return tuple(field.name for field in fields(self.row))

    def build(self, values: Iterable[Any]) -> Any:
        return self.row(**dict(zip(self.columns, values, strict=True)))


@dataclass(frozen=True)
class Shape:
    """How a character, or a table, is laid out over its own row and its lists."""

    model: Any
    owner: str
    columns: tuple[str, ...]
    lists: Mapping[str, RowList]


def _shape(model: Any, state: Any, owner: str, **lists: RowList) -> Shape:
    own = (f.name for f in fields(state) if f.name not in lists and f.name != "characters")
    return Shape(model, owner, tuple(own), lists)


CHARACTER = _shape(
    models.Character,
    Character,
    "character",
    favorite_foods=RowList(models.FavoriteFood, belongings.FavoriteFood),
    hospital_stays=RowList(models.HospitalStay, belongings.HospitalStay),
    named_effects=RowList(models.NamedEffect, belongings.NamedEffect),
    items=RowList(models.Item, belongings.Item),
)
TABLE = _shape(
    models.Campaign,
    Table,
    "campaign",
    menu=RowList(models.MenuItem, menu.MenuItem),
    combatants=RowList(models.Combatant, Combatant),
)
