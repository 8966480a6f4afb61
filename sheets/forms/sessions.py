"""The forms of sessions and of the story's lines."""

from typing import Any

from django import forms

from rules.core import limits
from rules.core.scene import refusal_of
from rules.time.downtime import require_an_end
from sheets.forms.base import Form, Section
from sheets.forms.dice import secret_switch
from sheets.forms.fields import LineField, WordField, switch
from sheets.forms.numbers import WholeField
from sheets.forms.pickers import who_field
from sheets.limits import LARGEST_ID, STORY_TEXT
from sheets.operations import sessions


def story_field(**options: Any) -> LineField:
    return LineField(label="What happened", max_length=STORY_TEXT, **options)


def amount(label: str, span: limits.Range, **options: Any) -> WholeField:
    return WholeField(span, label=label, initial=0, required=False, **options)


class StoryForm(Form):
    text = story_field()
    secret = secret_switch()

    def prepare(self) -> None:
        if not self.seat.is_gm or self.seat.solo:
            self.reserve_for_gm("secret")


class AboutAnEntry(Form):
    entry = WholeField((1, LARGEST_ID), label="Entry", widget=forms.HiddenInput)

    def arguments(self) -> dict[str, Any]:
        values = self.values()
        return values | {"entry": sessions.entry_at(self.seat, values["entry"])}


class EditStoryForm(AboutAnEntry):
    text = story_field(required=False, help_text="Empty it to remove the line for good.")

    def prepare(self) -> None:
        self.fields["text"].required = self.is_bound and "text" not in self.sent
        if not self.is_bound and self.wanted("entry").isdecimal():
            entry = sessions.entry_at(self.seat, min(int(self.wanted("entry")[:18]), LARGEST_ID))
            self.initial["text"] = sessions.story_in(entry)


class TitleForm(Form):
    title = LineField(
        label="Title, if you like", max_length=limits.NAME_LENGTH, required=False, initial=""
    )


class StartSessionForm(TitleForm):
    end_downtime = switch(
        "End the downtime first",
        help_text="Unspent hours play out, and whoever is hurt spends them resting.",
    )

    def prepare(self) -> None:
        table = self.seat.table
        if not self.is_bound:
            self.initial["end_downtime"] = not refusal_of(table, lambda _: require_an_end(table))
        if not table.downtime:
            self.fields["end_downtime"].widget = forms.HiddenInput()


class EndSessionForm(TitleForm):
    experience = amount("Experience for each", limits.TALLY)
    ki = amount("Ki for each", limits.CHARACTER["ki"])
    hansatsu = amount("Hansatsu for each", limits.TALLY)
    hours = amount(
        "Hours of downtime", limits.TIMER, help_text="A week is 168, in a safe place with a market."
    )
    sections = (
        Section(("experience", "ki", "hansatsu", "hours")),
        Section(("characters",), "stack", "Change who gets the awards", folded=True),
    )

    def prepare(self) -> None:
        who = self.fields["characters"] = who_field(self.seat)
        who.required, who.initial = False, [one.id for one in self.seat.table.party if not one.npc]
        if not self.is_bound and (session := sessions.under_way(self.seat)):
            self.initial["title"] = session.title


class AboutASession(TitleForm):
    def add_session_field(self, *others: tuple[str, str], **options: Any) -> None:
        self.known = {str(one.number): one for one in reversed(sessions.sessions_of(self.seat))}
        field = forms.TypedChoiceField(
            label="Session",
            choices=[*((key, one.name) for key, one in self.known.items()), *others],
            coerce=self.known.get,
            empty_value=None,
            **options,
        )
        self.fields = {"session": field, **self.fields}


class MarkSessionForm(AboutAnEntry, AboutASession):
    edge = WordField(
        label="With this entry it",
        choices=[("start", "Begins"), ("end", "Ends")],
        initial="start",
        widget=forms.RadioSelect,
    )

    def prepare(self) -> None:
        self.add_session_field(("", "One that was never started"), required=False)
        self.order_fields(["session", "edge"])
        if not self.is_bound:
            self.initial["session"] = next(iter(self.known), "")


class EditSessionForm(AboutASession):
    remove = switch("It was no session: forget it", help_text="Its entries stay in the journal.")

    def prepare(self) -> None:
        self.add_session_field(**({"widget": forms.HiddenInput} if self.wanted("session") else {}))
        if session := self.known.get(self.wanted("session")):
            self.fields["title"].initial = session.title
