"""Forms that add to, change or pick from a list: favorite foods, gear, effects and the menu."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, ClassVar, NamedTuple

from django import forms

from rules.core import limits, menu, rows
from rules.core.belongings import Item
from rules.core.words import folded, tenths
from rules.sheet.effects import PRESETS
from sheets.access.seats import Seat
from sheets.forms.base import Form, PricedForm, Section
from sheets.forms.fields import NamedRowField, ToleranceField, WordField, fields_of, switch
from sheets.forms.numbers import WeightField, WholeField
from sheets.forms.pickers import as_people_sort
from sheets.forms.play import teammate_field
from sheets.forms.widgets import SuggestingInput
from sheets.journal.recalling import gear_seen
from sheets.storage import shapes


class Listed(NamedTuple):
    """One of the lists."""

    shape: shapes.Shape
    argument: str  # by which a rule takes one of its rows
    what: str
    rows: Callable[[Seat], Sequence[rows.NamedRow]]


FAVORITES = Listed(
    shapes.FAVORITE_FOODS, "food", "favorite food", lambda seat: seat.character.favorite_foods
)
ITEMS = Listed(shapes.ITEMS, "item", "item", lambda seat: seat.character.items)
EFFECTS = Listed(
    shapes.NAMED_EFFECTS, "effect", "effect", lambda seat: seat.character.named_effects
)
MENU = Listed(shapes.MENU, "item", "dish or drink", lambda seat: seat.table.menu)


class Picking(Form):
    """Names a row."""

    listed: ClassVar[Listed]

    def prepare(self) -> None:
        hidden = {"widget": forms.HiddenInput} if self.wanted("name") else {}
        name = NamedRowField(self.listed.rows(self.seat), self.listed.what, **hidden)
        self.fields = {"name": name, **self.fields}

    @property
    def subject(self) -> str:
        return self.wanted("name", "an item")

    def arguments(self) -> dict[str, Any]:
        values = self.values()
        return {self.listed.argument: values.pop("name"), **values}


class RowForm(Form):
    """Describes a new row."""

    listed: ClassVar[Listed]

    def add_fields(self, *keys: str) -> None:
        self.fields |= fields_of(self.listed.shape.model, *keys)

    def as_typed(self, row: Any) -> dict[str, Any]:
        """A row as its fields show it."""
        return self.listed.shape.by_key(row)

    def typed(self) -> dict[str, Any]:
        """The reverse of that."""
        return self.values()

    def row(self) -> Any:
        shape = self.listed.shape
        return shape.state(**shape.by_column(self.typed()))

    def arguments(self) -> dict[str, Any]:
        return {self.listed.argument: self.row()}


class Editing(RowForm):
    """Before a row's form, it changes a row instead: `name` picks it, and `new_name` renames it."""

    only_changes = True

    def prepare(self) -> None:
        among = self.listed.rows(self.seat)
        if row := rows.named(among, self.wanted("name")):
            self.initial.update(self.as_typed(row), new_name=row.name)
        super().prepare()
        self.fields = {"new_name": self.fields.pop("name"), **self.fields} if row else {}
        self.fields["name"] = NamedRowField(among, self.listed.what, widget=forms.HiddenInput)

    def row(self) -> Any:
        typed, row = self.typed(), self.cleaned_data["name"]
        typed["name"] = typed.pop("new_name", row.name)
        return replace(row, **self.listed.shape.by_column(typed))


class FavoriteColumns(RowForm):
    listed = FAVORITES
    sections = (Section(("number", "price")),)

    def prepare(self) -> None:
        self.add_fields("name", "number", "price")


class FavoriteForm(FavoriteColumns):
    def prepare(self) -> None:
        super().prepare()
        dishes = {
            dish.name: json.dumps({"number": dish.hea, "price": dish.price})
            for dish in self.seat.table.menu
            if dish.kind == "dish"
        }
        self.fields["name"].widget = SuggestingInput(dishes)
        self.fields["name"].help_text = "Pick a dish from the menu, or type any food."
        self.add_fields("on_sale")
        if not self.seat.is_gm:
            self.reserve_for_gm("on_sale")

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"by_gm": self.seat.is_gm}


class KindedForm(RowForm):
    """A row whose `kind` decides which fields it has. One of the kinds is a drink."""

    kinds: ClassVar[dict[str, tuple[str, ...]]]

    def prepare(self) -> None:
        usual = next(iter(self.kinds))
        self.add_fields("name")
        if self.only_changes:  # a row keeps its kind
            kind = self.initial.get("kind", usual)
        else:
            kind = folded(self.wanted("kind", usual))
            self.fields["kind"] = WordField(
                label="Kind",
                choices=[(kind, kind) for kind in self.kinds],
                initial=usual,
                widget=forms.HiddenInput,
            )
        special = {"weight": WeightField, "tolerance": ToleranceField}
        for name in self.kinds.get(kind, ()):
            if name in special:
                self.fields[name] = special[name]()
            else:
                self.add_fields(name)

    def as_typed(self, row: Any) -> dict[str, Any]:
        tolerance = menu.tolerance_text(row.tolerance_sides, row.tolerance_bonus)
        return super().as_typed(row) | {"tolerance": tolerance}

    def typed(self) -> dict[str, Any]:
        values = super().typed()
        if "tolerance" in values:
            values["tolerance_sides"], values["tolerance_bonus"] = values.pop("tolerance")
        return values


SERVED = ("name", "kind", "hea", "tolerance_sides", "tolerance_bonus")
MOST_SUGGESTED = 100


class ItemForm(KindedForm):
    listed = ITEMS
    kinds = {
        "gear": ("quantity", "weight", "wards", "worn", "note"),
        "weapon": ("attack_points", "quantity", "weight", "note"),
        "technique": ("attack_points", "ki_cost", "note"),
        "armor": ("rating", "body_part", "quantity", "weight", "wards", "worn", "note"),
        "dish": ("hea", "quantity", "weight", "note"),
        "favorite": ("hea", "quantity", "weight", "note"),
        "drink": ("tolerance", "quantity", "weight", "note"),
    }
    sections = (
        Section(("quantity", "weight")),
        Section(("attack_points", "ki_cost", "rating", "body_part")),
    )

    def prepare(self) -> None:
        super().prepare()
        if "worn" in self.fields:
            self.fields["worn"].initial = True
            self.fields["wards"].help_text = "Warm or cool clothes count as shelter while worn."
        if "ki_cost" in self.fields:
            self.fields["attack_points"].label = "Bonus to STR"
        if "kind" in self.fields and (self.whole or not self.is_bound):
            self.fields["name"].widget = SuggestingInput(self.suggestions())

    def suggestions(self) -> dict[str, str]:
        """What this table has known of this kind, with the fields that it fills."""
        table, kind = self.seat.table, folded(self.wanted("kind", "gear"))
        served = (Item(**{key: getattr(one, key) for key in SERVED}) for one in table.menu)
        readable = (one for one in table.characters.values() if self.seat.is_gm or not one.npc)
        carried = (item for one in readable for item in one.items)
        known = {
            item.name: item
            for item in chain(gear_seen(self.seat), carried, served)
            if item.kind == kind
        }
        filled = set(self.fields) - {"name", "kind", "quantity", "worn"}
        return {
            name: json.dumps({k: v for k, v in self.as_typed(known[name]).items() if k in filled})
            for name in sorted(known, key=as_people_sort)[:MOST_SUGGESTED]
        }

    def as_typed(self, row: Any) -> dict[str, Any]:
        return super().as_typed(row) | {"weight": tenths(row.weight)}


class MenuItemForm(KindedForm):
    listed = MENU
    kinds = {"dish": ("hea", "price", "on_sale"), "drink": ("tolerance", "price", "on_sale")}
    sections = (Section(("hea", "tolerance", "price")),)


ATTRIBUTE_CHANGES = tuple(f"change_{key}" for key in limits.ATTRIBUTES)
FIGHT_CHANGES = ("own_actions", "own_reactions", "attackers")


class EffectForm(RowForm):
    listed = EFFECTS
    sections = (
        Section(("hours", "rounds")),
        Section(ATTRIBUTE_CHANGES, legend="Changes to attributes", folded=True),
        Section(FIGHT_CHANGES, legend="Changes in a fight", folded=True),
    )

    def prepare(self) -> None:
        changes = (*ATTRIBUTE_CHANGES, *FIGHT_CHANGES)
        self.add_fields("name", "hours", "rounds", *changes)
        in_a_dialog = self.whole or not self.is_bound
        if in_a_dialog and not (
            "rounds" in self.sent if self.whole else self.seat.table.fight_round
        ):
            del self.fields["rounds"]
        presets = {one.name: self.as_typed(one) for one in PRESETS}
        self.fields["name"].widget = SuggestingInput(
            {name: json.dumps({key: one[key] for key in changes}) for name, one in presets.items()}
        )
        self.fields["name"].help_text = "Type any name, or fill in from a preset."


class EditFavoriteForm(Editing, FavoriteForm):
    pass


class EditItemForm(Editing, ItemForm):
    pass


class EditMenuItemForm(Editing, MenuItemForm):
    pass


class EditEffectForm(Editing, EffectForm):
    pass


class PickFavoriteForm(Picking):
    listed = FAVORITES


class AboutAnItem(Picking):
    listed = ITEMS


class UseItemForm(AboutAnItem, PricedForm):
    """The one to use, which for a technique costs Ki."""

    def prepare(self) -> None:
        super().prepare()
        self.note_prices({item.name: item.ki_cost for item in self.seat.character.items})

    def charged(self, values: dict[str, Any]) -> list[str]:
        return [values["name"].name] if values["name"].ki_cost else []


class PickMenuItemForm(Picking):
    listed = MENU


class PickEffectForm(Picking):
    listed = EFFECTS


class DropItemForm(AboutAnItem):
    quantity = WholeField(
        limits.ITEM["quantity"],
        label="How many",
        required=False,
        help_text="Leave it empty to drop them all.",
    )


class WearForm(AboutAnItem):
    worn = switch("Worn", True)


class GiveItemForm(AboutAnItem):
    quantity = WholeField(limits.ITEM["quantity"], label="How many", required=False, initial=1)

    def prepare(self) -> None:
        super().prepare()
        self.fields["to"] = teammate_field(self)

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"by_gm": self.seat.is_gm}
