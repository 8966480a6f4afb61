"""The forms for notes."""

from collections.abc import Mapping
from typing import Any

from django import forms

from rules.core.words import folded
from sheets.access.seats import permit
from sheets.errors import Conflict
from sheets.forms.base import Form
from sheets.forms.fields import TextField, WordField
from sheets.forms.numbers import WholeField
from sheets.limits import LARGEST_ID, NOTE_TEXT
from sheets.models import OwnNote
from sheets.operations.notes import NOTE_TITLES, Saved, may_write, read_note


class TextForm(Form):
    """Text that is saved only over the version that its writer read."""

    version = WholeField((0, LARGEST_ID), label="Version", initial=0, widget=forms.HiddenInput)
    text = TextField(max_length=NOTE_TEXT, required=False, widget=forms.Textarea({"rows": 10}))
    theirs: str | None = None

    def begin_from(self, saved: Saved, kind: str) -> None:
        self.saved, self.fields["text"].label = saved, NOTE_TITLES[kind]
        if not self.is_bound:
            self.initial.update(saved._asdict())

    def clean_text(self) -> Any:
        if "text" not in self.sent:
            raise forms.ValidationError("Send the text, which may be empty.")
        return self.cleaned_data["text"]

    def arguments(self) -> dict[str, Any]:
        values = self.values()
        if values.pop("version") != self.saved.version and values["text"] != self.saved.text:
            # Having seen both texts, the writer may save over this version.
            self.theirs = self.saved.text
            self.data = {**self.data, "version": self.saved.version}
            self.add_error(None, "These notes were changed elsewhere. Merge the two, then save.")
            raise Conflict.from_form(self)
        return values


class NoteForm(TextForm):
    kind = WordField(label="Kind", choices=NOTE_TITLES, widget=forms.HiddenInput)

    def prepare(self) -> None:
        kind = folded(self.wanted("kind", "shared" if self.seat.character_id else "gm"))
        self.initial["kind"] = kind
        if kind in NOTE_TITLES:
            saved = read_note(self.seat, kind)
            permit(may_write(self.seat, kind, saved), "Those notes are not yours to write.")
            self.begin_from(saved, kind)


class OwnNoteForm(TextForm):
    def __init__(self, note: OwnNote, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data)
        self.begin_from(Saved(note.text, note.version), note.kind)
