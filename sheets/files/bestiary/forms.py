"""The three ways into a bestiary: one creature's form, a paste and a file."""

from typing import Any

from django import forms

from rules.core.refusal import Refused
from sheets.errors import Invalid
from sheets.files.bestiary.reading import Reading
from sheets.files.bestiary.stat_blocks import BY_HAND_EXAMPLE, read_stat_blocks
from sheets.files.bestiary.table import is_a_table, read_table
from sheets.files.forms import PortraitForm
from sheets.files.portrait import read_portrait
from sheets.files.previewing import (
    NAME_THE_ENCODING,
    SPREADSHEETS,
    PreviewedForm,
    SpreadsheetForm,
    Unconfirmed,
)
from sheets.files.spreadsheet import WORKBOOKS
from sheets.files.text import bad_file, read_text, require_legible
from sheets.forms.base import Form, Section
from sheets.forms.creature import SELDOM, creature_fields, gear_problems
from sheets.forms.fields import TextField, UploadField, switch
from sheets.forms.gear_text import write_gear
from sheets.forms.sheet import BASE
from sheets.limits import SPREADSHEET_BYTES
from sheets.models import Player
from sheets.operations import bestiary
from sheets.operations.tap import Tap
from sheets.storage.creatures import REWARD, Facts, facts_of

PASTE_TEXT = 200_000
TOO_LONG = f"This is over {PASTE_TEXT:,} characters. Bring it in a part at a time."


class CreatureForm(Form):
    sections = (
        Section(("hea_max", "ki_max")),
        Section(BASE, "four", "Attributes"),
        Section(REWARD, "pair", "Reward for beating it"),
        Section(SELDOM, "stack", "Belt, abilities, Reactions and more", folded=True),
    )

    def __init__(
        self, data: Facts | None = None, known: bestiary.Listed | None = None, **options: Any
    ) -> None:
        self.known = known
        super().__init__(data, **options)

    def prepare(self) -> None:
        fields = creature_fields()
        seldom = {key: fields.pop(key) for key in SELDOM}
        picture = PortraitForm.base_fields["file"]
        fields["portrait"] = UploadField(
            "Portrait", picture.widget.attrs["accept"], help_text=picture.help_text, required=False
        )
        if self.sent.get("portrait"):  # seen only if the form comes back
            fields["portrait"].help_text = "Choose the picture again: it has not been saved."
        if self.known and self.known.portrait_tag:
            fields["no_portrait"] = switch("Remove its portrait")
        self.fields |= fields | seldom

    def clean_portrait(self) -> bytes | None:
        raw = self.cleaned_data["portrait"]
        return read_portrait(raw) if raw else None

    def clean(self) -> None:
        for key, problem in gear_problems(self.cleaned_data):
            self.add_error(key, problem)

    def save(self, player: Player, tap: Tap) -> None:
        said = self.values()
        portrait, removed = said.pop("portrait", None), said.pop("no_portrait", False)
        creature_id = self.known.id if self.known else None
        try:
            bestiary.write_creature(
                player, tap, said, portrait or (b"" if removed else None), creature_id
            )
        except (Invalid, Refused) as problem:
            self.add_error("name", problem.message)
            raise Invalid.from_form(self) from None


class EditCreatureForm(CreatureForm):
    only_changes = True

    def prepare(self) -> None:
        super().prepare()
        assert self.known
        self.initial.update(facts_of(self.known.creature))


def read_creatures(raw: bytes, encoding: str = "") -> Reading:
    """Stat blocks or a table, whichever it is. It fails only where no creature can be read."""
    if len(raw) > SPREADSHEET_BYTES or raw.startswith(WORKBOOKS):
        return read_table(raw)  # which says why not
    text = read_text(raw, encoding)
    if is_a_table(text.content):
        reading = read_table(raw, encoding)
    elif len(text.content) > PASTE_TEXT:
        raise bad_file(TOO_LONG)
    else:
        reading = read_stat_blocks(text.content)
    if not reading.creatures:
        raise bad_file("No creature could be read.", *reading.unread.lines())
    reading.encoding_assumed = text.assumed
    return reading


class ImportForm(PreviewedForm):
    source: str  # the field that holds the creatures
    read: Reading | None = None
    plan: bestiary.Plan | None = None

    def raw(self) -> bytes:
        raise NotImplementedError

    def save(self, player: Player, tap: Tap) -> bestiary.Plan:
        encoding = self.values().get("encoding", "")
        try:
            self.read = read_creatures(self.raw(), encoding)
            creatures = self.read.creatures
            if not self.whole:
                if self.read.encoding_assumed:
                    _require_sure_text(creatures)
                return bestiary.import_creatures(player, tap, creatures)
            if not self.wanted("plan_seen"):  # a first look takes no lock
                self._approve(bestiary.plan_import(player, creatures))
            return bestiary.import_creatures(player, tap, creatures, self._approve)
        except Unconfirmed:
            raise
        except Invalid as invalid:
            self.add_error(self.source, forms.ValidationError(invalid.fields["file"]))
        except Refused as refused:
            if not self.whole:
                raise
            self.add_error(self.source, refused.message)
        raise Invalid.from_form(self)

    def _approve(self, plan: bestiary.Plan) -> None:
        self.plan = plan
        # Not of the creatures themselves, which would be slow under the lock.
        sent = [self.raw(), self.cleaned_data.get("encoding")]
        self.require_seen([sent, sorted(plan.versions.items())])


def _require_sure_text(creatures: list[Facts]) -> None:
    for said in creatures:
        for value in said.values():
            text = write_gear(value) if isinstance(value, tuple) else str(value)
            require_legible(text, NAME_THE_ENCODING)


class PasteForm(ImportForm):
    source = "text"
    text = TextField(
        label="Stat blocks",
        strip=False,  # so that lines keep their numbers
        widget=forms.Textarea({"rows": 8, "placeholder": BY_HAND_EXAMPLE, "spellcheck": "false"}),
        help_text="One or many, from the books with the rest of the page, or one to a line: a "
        "name, HEA/CAR/PhB/MOV/AWA/DEF/STR/STA/STE, then /Ki and weapons if it has them.",
        error_messages={"required": "Paste or type a stat block."},
    )

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"]
        if len(text) > PASTE_TEXT:
            raise forms.ValidationError(TOO_LONG)
        return text

    def raw(self) -> bytes:
        return str(self.cleaned_data["text"]).encode()


class BestiaryFileForm(ImportForm, SpreadsheetForm):
    source = "file"
    file = UploadField(
        "Bestiary file",
        SPREADSHEETS,
        help_text="CSV, with the columns Name, HEA, CAR, PhB, MOV, AWA, DEF, STR, STA and STE. "
        "A download of the bestiary has all the other columns.",
    )

    def raw(self) -> bytes:
        return bytes(self.cleaned_data.get("file", b""))
