"""Which model, columns and keys hold each part of the rules' state."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from rules.core import belongings, menu
from rules.core.character import Character
from rules.core.ladder import Step
from rules.core.table import Combatant, Table
from sheets import models
from sheets.storage.keys import fields_by_key

# Play changes none of these, so they are never written down.
UNRECORDED = ("id", "player_id", "played_by", "claimed_by_id", "portrait_tag")


class Shape:
    """A frozen dataclass, the model that stores it, and its lists of rows."""

    def __init__(self, record: str, state: Any, model: Any, *lists: "Shape") -> None:
        self.record, self.state, self.model = record, state, model
        self.owner: str = model._meta.model_name  # as the rows of its lists refer to it
        self.lists = {one.record: one for one in lists}
        self.columns = tuple(
            field.name for field in fields(state) if field.name not in (*self.lists, "characters")
        )
        self._empty = dict.fromkeys(self.lists, ())
        self.column_of = fields_by_key(record)
        if odd := {*self.column_of.values()} ^ ({*self.columns} - {*UNRECORDED}):
            raise ImproperlyConfigured(f"sheets/storage/keys.py and “{record}” differ on {odd}.")

    def build(self, values: Iterable[Any], **lists: Any) -> Any:
        """Around the dataclass's `__init__`, which would be most of what a load costs."""
        state = object.__new__(self.state)
        named = dict(zip(self.columns, values, strict=True), **self._empty | lists)
        object.__setattr__(state, "__dict__", named)
        return state

    def by_key(self, state: Any) -> dict[str, Any]:
        values = vars(state)
        return {key: values[column] for key, column in self.column_of.items()}

    def by_column(self, by_key: Mapping[str, Any]) -> dict[str, Any]:
        return {self.column_of[key]: value for key, value in by_key.items()}

    def contents(self, row: Any) -> dict[str, Any]:
        """A row by key, without its place in the list."""
        return {key: value for key, value in self.by_key(row).items() if key != "slot"}


FAVORITE_FOODS = Shape("favorite_foods", belongings.FavoriteFood, models.FavoriteFood)
HOSPITAL_STAYS = Shape("hospital_stays", belongings.HospitalStay, models.HospitalStay)
NAMED_EFFECTS = Shape("named_effects", belongings.NamedEffect, models.NamedEffect)
ITEMS = Shape("items", belongings.Item, models.Item)
CHARACTER = Shape(
    "character", Character, models.Character, FAVORITE_FOODS, HOSPITAL_STAYS, NAMED_EFFECTS, ITEMS
)
MENU = Shape("menu", menu.MenuItem, models.MenuItem)
LADDER = Shape("ladder", Step, models.Step)
COMBATANTS = Shape("combatants", Combatant, models.Combatant)
TABLE = Shape("table", Table, models.Campaign, MENU, LADDER, COMBATANTS)
BY_MODEL = {
    one.model: one for whole in (CHARACTER, TABLE) for one in (whole, *whole.lists.values())
}
