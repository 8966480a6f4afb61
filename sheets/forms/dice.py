"""The forms of a plain roll, a called test, and a reply to an action that waits."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from rules.core import limits
from rules.core.words import LABELS
from rules.sheet.plain_rolls import Formula, read_formula
from sheets.forms.base import Form, Section
from sheets.forms.fields import LineField, OneOfField, WordField, switch
from sheets.forms.numbers import WholeField
from sheets.forms.pickers import character_choices, party_first, who_field
from sheets.forms.play import AttributeTestForm
from sheets.limits import LARGEST_ID, SHORT_TEXT


def secret_switch() -> forms.BooleanField:
    return switch("Secret: players get nothing of it")


class CanBeSecret(Form):
    secret = secret_switch()

    @classmethod
    def is_secret(cls, data: Mapping[str, Any]) -> bool:
        return bool(cls.base_fields["secret"].to_python(data.get("secret")))


class FormulaField(LineField):
    def clean(self, value: Any) -> Formula:
        try:
            return read_formula(super().clean(value))
        except ValueError as problem:
            raise ValidationError(str(problem)) from None


class RollForm(Form):
    formula = FormulaField(label="Or a formula", max_length=40, help_text="Such as 2D6+1.")
    reason = LineField(label="What for", max_length=SHORT_TEXT, required=False, initial="")
    sections = (Section(("formula", "reason")),)


class TableRollForm(CanBeSecret, RollForm):
    pass


class CalledTestForm(CanBeSecret, AttributeTestForm):
    beat = WholeField((-99, 9_999), label="A number to beat", required=False)
    their_attribute = WordField(
        label="The NPC tests",
        choices=[("", "The same"), *((key, LABELS[key]) for key in limits.ATTRIBUTES)],
        required=False,
    )
    sections = (
        Section(
            ("beat", "modifier", "against", "their_attribute"),
            legend="Something to beat, or a modifier",
            folded=True,
        ),
    )

    def prepare(self) -> None:
        npcs = [one for one in self.seat.table.characters.values() if one.npc]
        against = self.fields["against"] = OneOfField(npcs, "Or an NPC to beat", required=False)
        able = party_first(one for one in npcs if one.awake and not one.archived)
        against.widget.choices = [("", "Nobody"), *character_choices(self.seat, able)]
        self.fields["characters"] = who_field(self.seat)
        self.fields["attribute"].widget = forms.HiddenInput()  # its dialog has a button for each
        self.order_fields(["characters", "secret"])


class ReplyForm(Form):
    character = WholeField((0, LARGEST_ID), label="Character", required=False)
    face = WholeField((-LARGEST_ID, LARGEST_ID), label="Face", required=False)
    die = LineField(max_length=16, required=False, initial="")
    roll_rest = switch("Roll the rest")
    cancel = switch("Cancel")

    def clean(self) -> None:
        said = self.cleaned_data
        a_die = said.get("character") is not None
        if a_die + said["roll_rest"] + said["cancel"] != 1 or (said.get("face") and not a_die):
            self.add_error("character", "Send a character, or roll_rest, or cancel.")
