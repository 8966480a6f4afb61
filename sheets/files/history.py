"""A character's journal, as it stands in their file."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

import msgspec
from django.core.exceptions import ValidationError
from django.db import transaction

from rules.core import character as rules
from rules.core.events import Kind
from sheets.files import told
from sheets.files.text import bad_file
from sheets.forms.numbers import read_number
from sheets.journal.reading import Report, with_its_dice
from sheets.journal.stored import NewEntry, NewLine, as_json
from sheets.limits import HISTORY_ENTRIES, MB
from sheets.models import Entry, Line
from sheets.operations.sweeping import let_others_write
from sheets.storage.shapes import CHARACTER
from sheets.storage.statements import as_stored, insert

# With the rest of the file, this stays below what an import takes.
HISTORY_BYTES = 7 * MB
TOLD_DICE = 24
ENTRIES_AT_ONCE = 2_000
OF_AN_ENTRY = ("author_name", "title", "hour", "at", "undone_by")
OF_A_LINE = ("events", "changes", "hourly_rolls", "hourly_count", "trail")


class Told(msgspec.Struct, gc=False):
    """An entry, as the file has it."""

    at: datetime
    hour: told.Hour
    by: told.Username
    title: told.Short
    text: told.Words
    kinds: list[Kind]
    dice: list[told.Die]
    changes: told.OF_A_CHARACTER.values  # type: ignore[name-defined]
    chart: list[told.Point]
    undone_by: told.Username


class Past(NamedTuple):
    """An entry that has been read, and waits to know whose it is."""

    entry: tuple[Any, ...]  # by `OF_AN_ENTRY`
    line: tuple[Any, ...]  # by `OF_A_LINE`


def write_history(newest_first: Iterable[Report], campaign_id: int) -> tuple[list[str], bool]:
    """A JSON object for each entry that fits, oldest first, and whether that is all of them."""
    lines: list[str] = []
    room = HISTORY_BYTES
    for entry in newest_first:
        part = with_its_dice(*entry.parts)
        written = {
            "at": entry.at.isoformat(timespec="seconds"),
            "hour": entry.hour,
            "by": entry.author_name,
            "title": entry.title,
            "text": part.text,
            "kinds": [kind for _, _, kind in part.events if kind],
            "dice": [die[1:] for die in part.dice],
            "changes": {k: v for k, v in part.changes.items() if k in CHARACTER.column_of},
            # Another table's hours are on another clock.
            "chart": (part.trail or []) if entry.campaign_id == campaign_id else [],
            "undone_by": entry.undone_by,
        }
        line = as_json(written)
        room -= len(line.encode())
        if room < 0 or len(lines) == HISTORY_ENTRIES:
            return lines[::-1], False
        lines.append(line)
    return lines[::-1], True


def read_history(history: Any, version: int) -> list[Past]:
    if not isinstance(history, list) or len(history) > HISTORY_ENTRIES:
        raise bad_file(f"“history” must be a list of up to {HISTORY_ENTRIES:,} entries.")
    read = []
    for number, given in enumerate(history, 1):
        try:
            read.append(_as_past(_checked(given, version)))
        except (*told.DAMAGE, KeyError, TypeError, AttributeError, ValidationError):
            raise bad_file(f"Entry {number} of the history is damaged.") from None
    return read


def keep_history(one: rules.Character, campaign_id: int, history: list[Past]) -> None:
    """It can be read, but not undone. Each batch is committed by itself."""
    entry = NewEntry(campaign_id, 0, None, "", "import", "party", "", 0, "", final=True)
    line = NewLine(one.id, one.player_id, one.name)
    of_all_entries = {k: v for k, v in entry._asdict().items() if k not in OF_AN_ENTRY}
    of_all_lines = {k: v for k, v in line._asdict().items() if k not in OF_A_LINE}
    for start in range(0, len(history), ENTRIES_AT_ONCE):
        if start:
            let_others_write()
        entries, lines = zip(*history[start : start + ENTRIES_AT_ONCE], strict=True)
        with transaction.atomic():
            ids = insert(Entry, OF_AN_ENTRY, entries, alike=of_all_entries)
            rows = [(key, *own) for key, own in zip(ids, lines, strict=True)]
            insert(Line, ("entry", *OF_A_LINE), rows, alike=of_all_lines)


def _checked(given: Any, version: int) -> Told:
    with suppress(msgspec.ValidationError, KeyError):
        entry = msgspec.convert(given if version > 1 else _from_version_1(given), Told)
        if len(entry.changes) == len(given["changes"]):  # it passes over keys that it does not know
            return entry
    given = _as_in_a_form(given)
    return msgspec.convert(given if version > 1 else _from_version_1(given), Told)


def _as_in_a_form(given: dict[str, Any]) -> dict[str, Any]:
    """One that was edited by hand, with its keys in any case and its numbers spelled any way."""

    def lowered(values: dict[str, Any]) -> dict[str, Any]:
        return {key.strip().lower(): value for key, value in values.items()}

    def numbers(values: Iterable[Any]) -> list[Any]:
        read = ((value, read_number(value)) for value in values)
        return [value if number is None or number % 1 else int(number) for value, number in read]

    given = lowered(given)
    given["at"] = datetime.fromisoformat(given["at"])
    [given["hour"]] = numbers([given["hour"]])
    given["dice"] = [numbers(die[:2]) + die[2:] for die in given["dice"]]
    given["changes"] = {
        key: numbers(pair) if CHARACTER.column_of[key] in CHARACTER.model.RANGES else pair
        for key, pair in lowered(given["changes"]).items()
    }
    return given | {key: list(map(numbers, given[key])) for key in given.keys() & {"chart"}}


def _from_version_1(given: dict[str, Any]) -> dict[str, Any]:
    """It had no kinds, and no chart but its changes of HEA."""
    hea = given["changes"].get("hea")
    return {"kinds": [], "chart": [[given["hour"], hea[1]]] if hea else [], **given}


def _as_past(entry: Told) -> Past:
    told.require_faces(entry.dice)
    dice = [(order, *die) for order, die in enumerate(entry.dice)] if entry.dice else []
    folded_away, kinds = dice if len(dice) > TOLD_DICE else [], entry.kinds
    # The words are kept in one piece, so every kind but the first is an event without any.
    events = [[entry.text, [] if folded_away else dice, kinds[0] if kinds else ""]]
    if len(kinds) > 1:
        events += [["", [], kind] for kind in list(dict.fromkeys(kinds))[1:]]
    return Past(
        (entry.by, entry.title, entry.hour, as_stored(told.in_utc(entry.at)), entry.undone_by),
        (
            as_json(events),
            as_json(entry.changes),
            as_json(folded_away) if folded_away else "[]",
            len(folded_away),
            as_json(entry.chart) if entry.chart else None,
        ),
    )
