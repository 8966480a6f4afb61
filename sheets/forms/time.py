"""The forms of what takes hours or days: skips, camps, journeys, recovery and downtime."""

from typing import Any

from django import forms

from rules.core import limits
from rules.core.trip import EATERS, HOSPITAL, REST, Camping, Trip
from rules.time.camp import hours_until_daybreak
from rules.time.recovering import USUAL_ALLOWANCE, WAYS
from sheets.forms.base import Form, PricedForm, Section
from sheets.forms.fields import LineField, WordField, switch
from sheets.forms.numbers import WholeField
from sheets.forms.pickers import who_field
from sheets.journal.recalling import downtime_doings
from sheets.limits import SHORT_TEXT

SOME_HOURS = (1, limits.LONGEST_SKIP)


class HoursForm(Form):
    hours = WholeField(SOME_HOURS, label="Hours", help_text="24 to a day, and 168 to a week.")


class DowntimeForm(HoursForm):
    haven = switch("In a safe place, with a market", help_text="So that players can rest and eat.")

    def prepare(self) -> None:
        if not self.is_bound:
            self.initial["haven"] = True


class SpendDowntimeForm(HoursForm):
    doing = LineField(
        label="Doing what",
        max_length=SHORT_TEXT,
        required=False,
        initial="",
        help_text="Training, a visit, a day's work. The whole table can read it.",
    )
    field_order = ("doing", "hours")


class EndDowntimeForm(Form):
    rest = switch("Whoever is hurt spends them resting")

    def prepare(self) -> None:
        self.doings = downtime_doings(self.seat)
        if not self.is_bound:
            self.initial["rest"] = True

    def arguments(self) -> dict[str, Any]:
        return self.values() | {"doings": self.doings}


class CampingForm(Form):
    sheltered = switch("Shelter in camp", Camping().sheltered)
    rest = switch("A rest in camp", Camping().rest)
    eat = WordField(
        label="Who eats, from their own pack",
        choices=EATERS.items(),
        initial=Camping().eat,
        widget=forms.RadioSelect,
    )

    def prepare(self) -> None:
        self.fields["characters"] = who_field(self.seat)
        self.order_fields(["days", "march", "sheltered", "rest", "eat", "hours"])
        if not self.is_bound:  # as they were last time
            self.initial = self.seat.table.camping._asdict() | dict(self.initial)

    def arguments(self) -> dict[str, Any]:
        values = self.values()
        camping = Camping(*(values.pop(name) for name in Camping._fields))
        return values | {"camping": camping}


class CampForm(CampingForm):
    hours = WholeField(
        SOME_HOURS, label="Hours", help_text="Unless you change them, the camp ends at 06:00."
    )

    def prepare(self) -> None:
        super().prepare()
        self.fields["hours"].initial = hours_until_daybreak(self.seat.table)


class JourneyForm(CampingForm):
    days = WholeField(limits.JOURNEY_DAYS, label="Days")
    march = WholeField(limits.MARCH_HOURS, label="Hours of march a day", initial=Trip.march)
    sections = (
        Section(("days", "march")),
        Section(
            ("sheltered", "rest", "eat", "characters"),
            "stack",
            "Change the camps, or who goes",
            folded=True,
        ),
    )

    def prepare(self) -> None:
        super().prepare()
        if not self.is_bound:
            self.initial = {"days": 1, "march": self.seat.table.march, **self.initial}


class WayForm(PricedForm):
    way = WordField(label="How", choices=WAYS.items(), initial=REST, widget=forms.RadioSelect)

    def prepare(self) -> None:
        self.note_prices({"A day in hospital": self.seat.table.hospital_fee})

    def charged(self, values: dict[str, Any]) -> list[str]:
        return list(self.prices) if values["way"] == HOSPITAL else []


class RecoverForm(WayForm):
    hours = WholeField(SOME_HOURS, label="At most, in hours", initial=USUAL_ALLOWANCE)

    def prepare(self) -> None:
        super().prepare()
        self.fields["characters"] = who_field(self.seat)
