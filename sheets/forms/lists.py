"""Forms that add to, change or pick from a list: favorite foods, gear, effects and the menu."""

import json
from dataclasses import replace
from typing import Any, ClassVar

from django import forms

from rules.core import belongings, limits, menu, rows
from rules.core.words import folded, tenths
from rules.sheet.effects import PRESETS
from sheets import models
from sheets.forms.base import Form, Section
from sheets.forms.fields import NamedRowField, ToleranceField, WordField, fields_of, switch
from sheets.forms.numbers import WeightField, WholeField
from sheets.forms.play import teammate_field
from sheets.forms.widgets import SuggestingInput


class RowForm(Form):
    """Describes a new row. The rule takes it as `argument`."""

    row_class: ClassVar[Any]
    argument: ClassVar[str]
    what: ClassVar[str]

    def among(self) -> tuple[Any, ...]:
        raise NotImplementedError

    def columns(self) -> dict[str, Any]:
        values = self.values()
        if "tolerance" in values:
            values["tolerance_sides"], values["tolerance_bonus"] = values.pop("tolerance")
        return values

    def arguments(self) -> dict[str, Any]:
        return {self.argument: self.row_class(**self.columns())}


def editing(adding: type[RowForm]) -> type[RowForm]:
    """The form that changes a row: `name` picks it, and `new_name` renames it."""

    class EditForm(adding):  # type: ignore[valid-type,misc]
        only_changes = True
        fields: dict[str, forms.Field]

        def prepare(self) -> None:
            if row := rows.named(self.among(), self.wanted("name")):
                self.initial |= vars(row) | {"new_name": row.name}
                if hasattr(row, "weight"):
                    self.initial["weight"] = tenths(row.weight)
                if hasattr(row, "tolerance_sides"):
                    tolerance = menu.tolerance_text(row.tolerance_sides, row.tolerance_bonus)
                    self.initial["tolerance"] = tolerance
            super().prepare()
            self.fields = {"new_name": self.fields.pop("name"), **self.fields} if row else {}
            self.fields["name"] = NamedRowField(self.among(), self.what, widget=forms.HiddenInput)

        def arguments(self) -> dict[str, Any]:
            columns, row = self.columns(), self.cleaned_data["name"]
            columns["name"] = columns.pop("new_name", row.name)
            changed = replace(row, **columns)
            if getattr(row, "sample", False) and replace(changed, on_sale=row.on_sale) != row:
                changed = replace(changed, sample=False)
            return {self.argument: changed}

    return EditForm


def picking(adding: type[RowForm], **extra: forms.Field) -> type[Form]:
    """The form that names a row, with any `extra` fields."""

    class PickForm(Form):
        def prepare(self) -> None:
            among = adding.among(self)  # type: ignore[arg-type]
            hidden = {"widget": forms.HiddenInput} if self.wanted("name") else {}
            self.fields = {"name": NamedRowField(among, adding.what, **hidden), **self.fields}

        def arguments(self) -> dict[str, Any]:
            values = self.values()
            return {adding.argument: values.pop("name"), **values}

    return type("PickForm", (PickForm,), dict(extra))


class FavoriteColumns(RowForm):
    row_class, argument, what = belongings.FavoriteFood, "food", "favorite food"
    sections = (Section(("number", "price")),)

    def prepare(self) -> None:
        self.fields |= fields_of(models.FavoriteFood, "name", "number", "price")


class FavoriteForm(FavoriteColumns):
    def among(self) -> tuple[Any, ...]:
        return self.seat.character.favorite_foods

    def prepare(self) -> None:
        super().prepare()
        dishes = {
            dish.name: json.dumps({"number": dish.hea, "price": dish.price})
            for dish in self.seat.table.menu
            if dish.kind == "dish"
        }
        self.fields["name"].widget = SuggestingInput(dishes)
        self.fields["name"].help_text = "Pick a dish from the menu, or type any food."
        self.fields |= fields_of(models.FavoriteFood, "on_sale")
        if not self.seat.is_gm:
            self.reserve_for_gm("on_sale")


class KindedForm(RowForm):
    """A row whose `kind` decides which fields it has."""

    model: ClassVar[Any]
    kinds: ClassVar[dict[str, tuple[str, ...]]]

    def prepare(self) -> None:
        usual = next(iter(self.kinds))
        self.fields |= fields_of(self.model, "name")
        self.fields["kind"] = WordField(
            label="Kind",
            choices=[(kind, kind) for kind in self.kinds],
            initial=usual,
            widget=forms.HiddenInput,
        )
        special = {"weight": WeightField, "tolerance": ToleranceField}
        kind = folded(self.wanted("kind", usual))
        if self.only_changes:  # a row keeps its kind
            kind = self.initial.get("kind", usual)
            del self.fields["kind"]
        for name in self.kinds.get(kind, ()):
            self.fields |= (
                {name: special[name]()} if name in special else fields_of(self.model, name)
            )


class ItemForm(KindedForm):
    row_class, argument, what, model = belongings.Item, "item", "item", models.Item
    kinds = {
        "gear": ("quantity", "weight", "note"),
        "weapon": ("attack_points", "quantity", "weight", "note"),
        "technique": ("attack_points", "ki_cost", "note"),
        "armor": ("rating", "body_part", "quantity", "weight", "worn", "note"),
        "dish": ("hea", "quantity", "weight", "note"),
        "favorite": ("hea", "quantity", "weight", "note"),
        "drink": ("tolerance", "quantity", "weight", "note"),
    }
    sections = (
        Section(("quantity", "weight")),
        Section(("attack_points", "ki_cost", "rating", "body_part")),
    )

    def among(self) -> tuple[Any, ...]:
        return self.seat.character.items

    def prepare(self) -> None:
        super().prepare()
        if "worn" in self.fields:
            self.fields["worn"].initial = True


class MenuItemForm(KindedForm):
    row_class, argument, what, model = menu.MenuItem, "item", "dish or drink", models.MenuItem
    kinds = {"dish": ("hea", "price", "on_sale"), "drink": ("tolerance", "price", "on_sale")}
    sections = (Section(("hea", "tolerance", "price")),)

    def among(self) -> tuple[Any, ...]:
        return self.seat.table.menu


ATTRIBUTE_CHANGES = tuple(f"change_{key}" for key in limits.ATTRIBUTES)
FIGHT_CHANGES = ("own_actions", "own_reactions", "attackers")


class EffectForm(RowForm):
    row_class, argument, what = belongings.NamedEffect, "effect", "effect"
    sections = (
        Section(ATTRIBUTE_CHANGES, legend="Changes to attributes", folded=True),
        Section(FIGHT_CHANGES, legend="Changes in a fight", folded=True),
    )

    def among(self) -> tuple[Any, ...]:
        return self.seat.character.named_effects

    def prepare(self) -> None:
        changes = (*ATTRIBUTE_CHANGES, *FIGHT_CHANGES)
        self.fields |= fields_of(models.NamedEffect, "name", "hours", *changes)
        self.fields["name"].widget = SuggestingInput(
            {one.name: json.dumps({key: getattr(one, key) for key in changes}) for one in PRESETS}
        )
        self.fields["name"].help_text = "A preset's name brings its numbers with it."

    def arguments(self) -> dict[str, Any]:
        effect = self.row_class(**self.columns())
        preset = rows.named(PRESETS, effect.name)
        if preset and not (self.only_changes or effect.changes or effect.is_fight_condition):
            effect = replace(preset, hours=effect.hours)
        return {"effect": effect}


def _how_many(initial: int | None, help_text: str = "") -> WholeField:
    return WholeField(
        limits.ITEM["quantity"],
        label="How many",
        required=False,
        initial=initial,
        help_text=help_text,
    )


DropItemForm = picking(ItemForm, quantity=_how_many(None, "Leave it empty to drop them all."))
WearForm = picking(ItemForm, worn=switch("Worn", True))


class GiveItemForm(picking(ItemForm, quantity=_how_many(1))):  # type: ignore[misc]
    def prepare(self) -> None:
        super().prepare()
        self.fields["to"] = teammate_field(self)
