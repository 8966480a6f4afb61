"""A whole character as versioned JSON, out and in."""

import base64
import json
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError

from rules.core import limits
from rules.core.character import Character
from rules.core.words import folded
from rules.sheet.consistency import contradictions
from sheets.access.seats import Seat
from sheets.errors import Invalid
from sheets.files import history
from sheets.files.json_text import read_object
from sheets.files.portrait import read_portrait
from sheets.files.text import bad_file, decode
from sheets.forms.base import Form
from sheets.forms.fields import TextField, fields_of
from sheets.forms.numbers import WholeField
from sheets.forms.sheet import with_flat_base
from sheets.journal.reading import whole_journal
from sheets.limits import NOTE_TEXT
from sheets.models import Entry, Line
from sheets.operations import portraits
from sheets.operations.notes import readable_notes
from sheets.storage import keys, shapes

FORMAT = "nvs-character"
MOST_STAYS = 2_000
# These say where a character is, and not who they are.
OF_THE_TABLE = (
    *("downtime_hours", "fight_damage"),
    *("npc", "ally", "hidden", "reacts", "reaction_modifier"),
)
KEYS = tuple(key for key in shapes.CHARACTER.column_of if key not in OF_THE_TABLE)


@dataclass(frozen=True)
class CharacterFile:
    character: Character
    hour: int
    notes: dict[str, str]
    portrait: bytes
    history: list[tuple[Entry, Line]]


def write_character(seat: Seat) -> str:
    """Only what this member may see. The GM's notes stay with the campaign."""
    character = seat.character
    stored = shapes.CHARACTER.by_key(character)
    state = {key: stored[key] for key in KEYS if not key.startswith("base_")}
    state["base"] = character.base
    for name, rows in shapes.CHARACTER.lists.items():
        state[name] = [rows.contents(row) for row in getattr(character, name)]
    notes = readable_notes(seat)
    lines, whole = history.write_history(whole_journal(seat))
    document = {
        "format": FORMAT,
        "version": keys.VERSION,
        "hour": seat.table.hour - character.downtime_hours,
        "character": state,
        "notes": {kind: text for kind, (text, _) in notes.items() if text and kind != "gm"},
        "portrait": base64.b64encode(portraits.read_portrait(seat)).decode(),
        "history_is_whole": whole,
        "history": [],
    }
    # One entry to a line reads better than thirty lines to an entry.
    head = json.dumps(document, indent=2, ensure_ascii=False).removesuffix("]\n}")
    return head + ",".join(f"\n    {line}" for line in lines) + "\n  ]\n}\n"


def read_character(raw: bytes) -> CharacterFile:
    """All of it, or `Invalid` with the cause."""
    document = _lower_keys(read_object(decode(raw), "file"))
    if folded(str(document.get("format"))) != FORMAT:
        raise bad_file("This is not a character exported from this app.")
    version = _checked("The file", {"version": WholeField((1, 10**6))}, _only(document, "version"))
    if version["version"] > keys.VERSION:
        raise bad_file(
            f"This file is in format version {version['version']}, from a newer release. "
            f"This site reads version {keys.VERSION}: ask its host to upgrade."
        )
    for part in ("hour", "character", "notes", "portrait", "history"):
        if part not in document:
            raise bad_file(f"The file has no “{part}”.")
    note = TextField(max_length=NOTE_TEXT, required=False, initial="")
    return CharacterFile(
        character=_read_state(document["character"], version["version"]),
        notes=_checked("Notes", {"shared": note, "private": note}, document["notes"], whole=False),
        portrait=_read_portrait(document["portrait"]),
        history=history.read_history(document["history"]),
        **_checked("The file", {"hour": WholeField(limits.GAME_HOUR)}, _only(document, "hour")),
    )


def _read_state(state: Any, version: int) -> Character:
    if not isinstance(state, dict):
        raise bad_file("“character” must be an object.")
    state, lists = keys.upgraded("character", with_flat_base(state), version), {}
    for name, shape in shapes.CHARACTER.lists.items():
        rows = state.pop(name, None)
        if not isinstance(rows, list) or len(rows) > MOST_STAYS:
            raise bad_file(f"“{name}” must be a list, of no more rows than a sheet holds.")
        fields = fields_of(shape.model, *(key for key in shape.column_of if key != "slot"))
        rows = [keys.upgraded(name, row, version) if isinstance(row, dict) else row for row in rows]
        lists[name] = tuple(
            shape.state(slot=n, **shape.by_column(_checked(f"Row {n} of “{name}”", fields, row)))
            for n, row in enumerate(rows, 1)
        )
    own = _checked("The character", fields_of(shapes.CHARACTER.model, *KEYS), state)
    character: Character = shapes.CHARACTER.state(**shapes.CHARACTER.by_column(own), **lists)
    if problems := list(contradictions(character)):
        raise bad_file(f"Play cannot reach this character's state: {'; '.join(problems)}.")
    return character


def _checked(
    where: str, fields: dict[str, Any], data: Any, *, whole: bool = True
) -> dict[str, Any]:
    """By the same fields as typed input."""
    if not isinstance(data, dict):
        raise bad_file(f"{where} must be an object.")
    if whole and (missing := [name for name in fields if data.get(name) is None]):
        raise bad_file(f"{where} has no “{missing[0]}”.")

    class Checker(Form):
        def prepare(self) -> None:
            self.fields |= fields

    try:
        return Checker(data).values()
    except Invalid as invalid:
        problems = (f"{where}, “{name}”: {' '.join(why)}" for name, why in invalid.fields.items())
        raise bad_file(*problems) from None


def _read_portrait(encoded: Any) -> bytes:
    try:
        return read_portrait(base64.b64decode(encoded)) if encoded else b""
    except (ValidationError, ValueError, TypeError):
        raise bad_file("The portrait in this file is damaged.") from None


def _lower_keys(value: Any, depth: int = 4) -> Any:
    if depth and isinstance(value, dict):
        return {key.strip().lower(): _lower_keys(inner, depth - 1) for key, inner in value.items()}
    if depth and isinstance(value, list):
        return [_lower_keys(inner, depth) if isinstance(inner, dict) else inner for inner in value]
    return value


def _only(document: dict[str, Any], key: str) -> dict[str, Any]:
    return {key: document.get(key)}
