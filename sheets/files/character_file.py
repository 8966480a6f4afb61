"""A whole character as versioned JSON, out and in."""

import base64
import json
from dataclasses import dataclass, replace
from typing import Any

from rules.core import limits
from rules.core.character import Character
from rules.core.table import Table
from rules.sheet.consistency import contradictions, menu_contradictions
from sheets.access.seats import Seat
from sheets.files import history
from sheets.files.formats import A_CHARACTER
from sheets.files.json_text import read_object
from sheets.files.portrait import read_exported_portrait
from sheets.files.records import checked, read_record, write_record
from sheets.files.text import bad_file, read_text, require_legible
from sheets.forms.fields import TextField, switch
from sheets.forms.numbers import WholeField
from sheets.forms.sheet import with_flat_base
from sheets.forms.table import HOUSE_RULES
from sheets.journal.reading import newest_first
from sheets.limits import NOTE_TEXT
from sheets.operations import portraits
from sheets.operations.notes import readable_notes
from sheets.operations.tables import NEW_TABLE
from sheets.storage.shapes import CHARACTER, TABLE

# These say where a character is, and not who they are.
OF_THE_TABLE = (
    *("downtime_hours", "fight_damage", "withheld_foods"),
    *("npc", "ally", "hidden", "reacts", "reaction_modifier", "reward_experience", "reward_ki"),
)
KEYS = (*(key for key in CHARACTER.column_of if key not in OF_THE_TABLE), *CHARACTER.lists)
TABLE_KEYS = ("weather", "safe", "market", *HOUSE_RULES, "menu", "ladder")


@dataclass(frozen=True)
class CharacterFile:
    character: Character
    home: Table
    was_an_npc: bool
    notes: dict[str, str]
    portrait: bytes
    history: list[history.Past]


def write_character(seat: Seat, *, private: bool) -> str:
    """Only what this member may see. The GM's notes stay with the campaign."""
    seat = seat.loaded(with_menu=seat.solo)
    one = seat.character
    beyond_a_fight = tuple(effect for effect in one.named_effects if not effect.rounds)
    state = write_record(CHARACTER, replace(one, named_effects=beyond_a_fight), KEYS)
    state["base"] = {key: state.pop(f"base_{key}") for key in limits.ATTRIBUTES}
    kinds = ("shared", "private") if private else ("shared",)
    lines, whole = history.write_history(newest_first(seat), seat.campaign_id)
    document = {
        **A_CHARACTER.heading(),
        "hour": seat.table.hour - one.downtime_hours,
        "character": state,
        "npc": one.npc,
        "table": write_record(TABLE, seat.table, TABLE_KEYS) if seat.solo else None,
        "notes": {
            kind: text for kind, (text, _) in readable_notes(seat).items() if text and kind in kinds
        },
        "portrait": base64.b64encode(portraits.read_portrait(seat)).decode(),
        "history_is_whole": whole,
        "history": [],
    }
    # One entry to a line reads better than thirty lines to an entry.
    head = json.dumps(document, indent=2, ensure_ascii=False).removesuffix("]\n}")
    return head + ",".join(f"\n    {line}" for line in lines) + "\n  ]\n}\n"


def read_character(raw: bytes) -> CharacterFile:
    """All of it, or `Invalid` with the cause."""
    text = read_text(raw)
    document = _lower_keys(read_object(text.content, "file"))
    version = A_CHARACTER.version_of(document)
    if text.assumed:
        require_legible(text.content, "Save it as UTF-8.")
    if version < 2:  # it said nothing of its table, or of being an NPC
        document = {"table": None, "npc": False, **document}
    for part in ("hour", "character", "npc", "table", "notes", "portrait", "history"):
        if part not in document:
            raise bad_file(f"The file has no “{part}”.")
    note = TextField(max_length=NOTE_TEXT, required=False, initial="")
    fields = {"hour": WholeField(limits.GAME_HOUR), "npc": switch("NPC")}
    head = checked("The file", fields, {name: document[name] for name in fields})
    return CharacterFile(
        character=_read_state(document["character"], version),
        home=replace(_read_table(document["table"], version), hour=head["hour"]),
        was_an_npc=head["npc"],
        notes=checked("Notes", {"shared": note, "private": note}, document["notes"], whole=False),
        portrait=read_exported_portrait(document["portrait"], "The portrait in this file"),
        history=history.read_history(document["history"], version),
    )


def _read_state(state: Any, version: int) -> Character:
    if not isinstance(state, dict):
        raise bad_file("“character” must be an object.")
    character: Character = read_record(
        "The character", CHARACTER, with_flat_base(state), KEYS, version
    )
    if problems := list(contradictions(character)):
        raise bad_file(f"Play cannot reach this character's state: {'; '.join(problems)}.")
    return character


def _read_table(state: Any, version: int) -> Table:
    if state is None:
        return NEW_TABLE
    table: Table = read_record("The table", TABLE, state, TABLE_KEYS, version)
    if problems := list(menu_contradictions(table.menu)):
        raise bad_file(f"Play cannot reach this menu: {'; '.join(problems)}.")
    return table


def _lower_keys(value: Any, depth: int = 4) -> Any:
    """All but those of the history, which is long and sees to its own."""
    if depth and isinstance(value, dict):
        lowered = {key.strip().lower(): inner for key, inner in value.items()}
        return {k: v if k == "history" else _lower_keys(v, depth - 1) for k, v in lowered.items()}
    if depth and isinstance(value, list):
        return [_lower_keys(inner, depth) if isinstance(inner, dict) else inner for inner in value]
    return value
