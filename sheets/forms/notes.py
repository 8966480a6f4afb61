"""The form for notes."""

from typing import Any

from django import forms

from rules.core.words import folded
from sheets.access.seats import permit
from sheets.errors import Conflict
from sheets.forms.base import Form
from sheets.forms.fields import TextField, WordField
from sheets.forms.numbers import WholeField
from sheets.limits import LARGEST_ID, NOTE_TEXT
from sheets.operations.notes import NOTE_TITLES, read_note, writable_notes


class NoteForm(Form):
    kind = WordField(label="Kind", choices=NOTE_TITLES, widget=forms.HiddenInput)
    version = WholeField((0, LARGEST_ID), label="Version", initial=0, widget=forms.HiddenInput)
    text = TextField(max_length=NOTE_TEXT, required=False, widget=forms.Textarea({"rows": 10}))
    theirs: str | None = None

    def prepare(self) -> None:
        kind = folded(self.wanted("kind", "shared" if self.seat.character_id else "gm"))
        self.initial["kind"] = kind
        self.fields["text"].label = NOTE_TITLES.get(kind, "Notes")
        if kind in NOTE_TITLES:
            permit(kind in writable_notes(self.seat), "Those notes are not yours to write.")
            self.saved_text, self.saved_version = read_note(self.seat, kind)
            if not self.is_bound:
                self.initial.update(text=self.saved_text, version=self.saved_version)

    def clean_text(self) -> Any:
        if "text" not in self.sent:
            raise forms.ValidationError("Send the text, which may be empty.")
        return self.cleaned_data["text"]

    def arguments(self) -> dict[str, Any]:
        values = self.values()
        if values.pop("version") != self.saved_version and values["text"] != self.saved_text:
            # Having seen both texts, the writer may save over this version.
            self.theirs = self.saved_text
            self.data = {**self.data, "version": self.saved_version}
            self.add_error(None, "These notes were changed elsewhere. Merge the two, then save.")
            raise Conflict.from_form(self)
        return values
