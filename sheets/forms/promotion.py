"""The form of a promotion."""

from typing import Any

from rules.core.ladder import BELTS, Step
from rules.core.limits import STEP
from rules.core.refusal import require
from rules.sheet.promotion import known_step, next_belt
from sheets import models
from sheets.forms.base import PricedForm, Section
from sheets.forms.fields import fields_of
from sheets.forms.lists import ATTRIBUTE_CHANGES
from sheets.storage.shapes import LADDER


class PromotionForm(PricedForm):
    """Its numbers start from the step that the table knows. Only the GM enters others."""

    def prepare(self) -> None:
        one = self.seat.character
        self.fields |= fields_of(models.Step, "belt", *STEP, belt=BELTS)
        self.fields["belt"].initial = next_belt(one)
        self.known = known_step(self.seat.table, one.group, self.wanted("belt", next_belt(one)))
        for name in STEP if self.known else ():
            self.fields[name].initial = LADDER.by_key(self.known)[name]
        if not self.seat.is_gm:
            self.reserve_for_gm("belt", *STEP)
        self.note_prices({"This belt": self.known.experience} if self.known else {})

    @property
    def sections(self) -> tuple[Section, ...]:  # type: ignore[override]
        names = ("belt", "experience", "hea", "ki")
        if self.known and self.seat.is_gm:
            return (Section((*names, *ATTRIBUTE_CHANGES), legend="Change the step", folded=True),)
        return Section(names), Section(ATTRIBUTE_CHANGES, "four", "Gains in attributes")

    def arguments(self) -> dict[str, Any]:
        values, known = self.values(), self.known
        if not self.seat.is_gm:
            require_a_known_step(known)
            return {"step": known}
        named = {"group": known.group, "belt": known.belt} if known else {}
        return {
            "step": Step(
                **{"group": self.seat.character.group, **LADDER.by_column(values), **named}
            )
        }


def require_a_known_step(step: Step | None) -> None:
    require(step, "This table does not know that step yet. The GM enters it.", "Ask the GM")
