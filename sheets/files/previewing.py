"""An import whose dialog first shows what it would do. The API imports at once."""

import base64

from sheets.errors import Invalid
from sheets.files.text import ENCODINGS
from sheets.forms.base import Form
from sheets.forms.fields import WordField
from sheets.limits import SPREADSHEET_BYTES
from sheets.operations.tap import short_hash

SPREADSHEETS = ".csv,.tsv,.txt,text/csv"
NAME_THE_ENCODING = "Name its encoding in the query: add encoding=shift_jis, for instance."


class Unconfirmed(Invalid):
    """Nothing is wrong. The form comes back with what it would do, for a second tap."""

    status = 200


class PreviewedForm(Form):
    kept_file = ""
    plan_hash = ""
    plan_moved = False  # the second tap would have done something that was not shown

    def require_seen(self, plan: object) -> None:
        self.plan_hash, seen = short_hash(plan), self.wanted("plan_seen")
        if seen != self.plan_hash:
            self.plan_moved = bool(seen)
            raise Unconfirmed({}, self)


class SpreadsheetForm(PreviewedForm):
    """A browser cannot be handed its `file` back, so the dialog carries it from tap to tap."""

    encoding = WordField(
        label="Encoding",
        required=False,
        choices=[("", "Unicode or Western"), *((key, one.label) for key, one in ENCODINGS.items())],
        error_messages={"invalid_choice": f"Use one of: {', '.join(ENCODINGS)}."},
    )
    field_order = ("file", "encoding")

    def prepare(self) -> None:
        if self.whole and not self.sent.get("file"):
            try:
                self.data = {**self.sent, "file": base64.b64decode(self.wanted("kept_file"))}
            except ValueError:
                self.data = {**self.sent, "file": b""}

    def clean(self) -> None:
        if self.whole and 0 < len(raw := self.cleaned_data.get("file", b"")) <= SPREADSHEET_BYTES:
            self.kept_file = base64.b64encode(raw).decode()
            self["file"].help_text = "Your file is kept. Choose one only to use another."
