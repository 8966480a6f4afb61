"""Typing in a character, and correcting one."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from rules.core import limits
from rules.core.character import Character
from rules.core.ladder import BELTS
from rules.sheet import creation
from rules.sheet.consistency import contradictions
from sheets import models
from sheets.errors import Invalid
from sheets.forms.base import Form, Section
from sheets.forms.fields import fields_of
from sheets.forms.lists import FavoriteColumns
from sheets.forms.numbers import WholeField
from sheets.forms.widgets import FoodRows
from sheets.limits import LARGEST_ID
from sheets.storage.creatures import REWARD
from sheets.storage.shapes import CHARACTER

BASE = tuple(f"base_{key}" for key in limits.ATTRIBUTES)
VITALS = ("hea", "hea_max", "ki", "ki_max", "hansatsu")
MAXIMUMS_FIRST = ("hea_max", "hea", "ki_max", "ki", "hansatsu")
TALLIES = ("experience", "fame", "infamy")
STORY = ("group", "discipline", "belt", "first_quirk", "second_quirk", "abilities")
AS_AN_NPC = ("ally", "reacts", "reaction_modifier")
SECTIONS = (
    Section(VITALS),
    Section(BASE, "four", "Attributes"),
    Section(REWARD),
    Section(STORY, "stack", "Group, belt, quirks and abilities", folded=True),
    Section((*TALLIES, "scars"), "pair", "Experience, fame and scars", folded=True),
)


def with_flat_base(data: Mapping[str, Any]) -> dict[str, Any]:
    """JSON has the attributes in one object, and a form has a field for each."""
    flat = dict(data)
    base = flat.pop("base", {})
    if not isinstance(base, dict) or not set(base) <= set(limits.ATTRIBUTES):
        raise Invalid({"base": [f"Use an object with the keys {', '.join(limits.ATTRIBUTES)}."]})
    return flat | {f"base_{key}": value for key, value in base.items()}


def character_fields(*names: str) -> dict[str, forms.Field]:
    return fields_of(models.Character, *names, group=creation.GROUPS, belt=BELTS)


def check_maximums(form: Form, values: dict[str, Any], current: Character | None = None) -> None:
    for name in ("hea", "ki"):
        most = values.get(f"{name}_max", getattr(current, f"{name}_max", None))
        if most is not None and (values.get(name) or 0) > most:
            form.add_error(name, f"This cannot be above its maximum, {most:,}.")


class FavoriteFoodsField(forms.Field):
    widget = FoodRows

    def clean(self, value: Any) -> tuple[Any, ...]:
        rows = [] if value is None else value
        if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
            raise ValidationError("Use a list of objects with a name, a number and a price.")
        foods = []
        for slot, row in enumerate(rows[: limits.MOST_FAVORITE_FOODS + 1], 1):
            try:
                form = FavoriteColumns({key: cell for key, cell in row.items() if cell != ""})
                foods.append(replace(form.arguments()["food"], slot=slot))
            except Invalid as invalid:
                raise ValidationError(f"Food {slot}. {invalid.message}") from None
        sheet = replace(creation.blank(""), favorite_foods=tuple(foods))
        for problem in contradictions(sheet):
            raise ValidationError(f"{problem.capitalize()}.")
        return tuple(foods)


class CampaignField(WholeField):
    """An id, or nothing for playing alone."""

    def __init__(self) -> None:
        super().__init__(
            (1, LARGEST_ID), label="Campaign", required=False, widget=forms.HiddenInput
        )


class WhereForm(Form):
    campaign = CampaignField()


class RollUpForm(WhereForm):
    def prepare(self) -> None:
        self.fields |= character_fields("name")

    def arguments(self) -> dict[str, Any]:
        values = self.values()
        blank = creation.blank(values["name"])
        return {"character": blank, "campaign_id": values["campaign"], "birth": creation.roll_up}


class PaperSheetForm(Form):
    sections = (Section(MAXIMUMS_FIRST), *SECTIONS[1:])

    def prepare(self) -> None:
        self.fields |= character_fields("name", *MAXIMUMS_FIRST, *BASE)
        for name in ("hea", "ki"):
            self.fields[name].required, self.fields[name].initial = False, None
            self.fields[name].label = f"{self.fields[name].label} now"
            self.fields[name].widget.attrs["placeholder"] = "The maximum"
        self.fields["favorite_foods"] = FavoriteFoodsField(label="Favorite foods", required=False)
        self.fields |= character_fields(*STORY, *TALLIES, "scars")
        self.fields["campaign"] = CampaignField()

    def clean(self) -> None:
        check_maximums(self, self.cleaned_data)

    def arguments(self) -> dict[str, Any]:
        values = self.values()
        for name in ("hea", "ki"):
            if values[name] is None:
                values[name] = values[f"{name}_max"]
        campaign_id, foods = values.pop("campaign"), values.pop("favorite_foods")
        return {
            "character": Character(favorite_foods=foods, **CHARACTER.by_column(values)),
            "campaign_id": campaign_id,
        }


class PaperSheetOrNpcForm(PaperSheetForm):
    """The API makes NPCs with the same call as players' characters."""

    def prepare(self) -> None:
        super().prepare()
        self.fields |= character_fields("npc", "hidden", *AS_AN_NPC)

    def clean(self) -> None:
        super().clean()
        if not self.cleaned_data.get("npc"):
            for name in ("hidden", *AS_AN_NPC):
                if self.cleaned_data.get(name) != self.fields[name].initial:
                    self.add_error(name, "This is for NPCs only.")
        elif not self.cleaned_data.get("campaign"):
            self.add_error("campaign", "An NPC needs a campaign.")


class EditForm(Form):
    sections = SECTIONS
    trusted_fields = (*VITALS, *BASE, *TALLIES, "scars")
    only_changes = True

    def prepare(self) -> None:
        character = self.seat.character
        as_an_npc = (*AS_AN_NPC, *REWARD) if character.npc else ()
        self.fields |= character_fields(
            "name", *VITALS, *BASE, *as_an_npc, *STORY, *TALLIES, "scars"
        )
        self.initial.update(CHARACTER.by_key(character))

    def clean(self) -> None:
        check_maximums(self, self.counted(), self.seat.character)

    def arguments(self) -> dict[str, Any]:
        return CHARACTER.by_column(self.values())
