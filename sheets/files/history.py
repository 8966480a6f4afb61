"""A character's journal, as it stands in their file."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction

from rules.core import character as rules
from rules.core.events import Kind
from rules.core.limits import CHARACTER, GAME_HOUR, Range
from sheets.files.text import bad_file
from sheets.forms.numbers import read_number
from sheets.journal.reading import Report, with_its_dice
from sheets.journal.stored import NewEntry, NewLine, as_json
from sheets.limits import HISTORY_ENTRIES, MB, NOTE_TEXT, SHORT_TEXT
from sheets.models import Character, Entry, Line
from sheets.operations.sweeping import let_others_write
from sheets.storage import shapes
from sheets.storage.statements import as_stored, insert

# With the rest of the file, this stays below what an import takes.
HISTORY_BYTES = 7 * MB
TOLD_DICE = 24
ENTRIES_AT_ONCE = 2_000
KINDS = {kind.value for kind in Kind}
RANGES = {key: Character.RANGES.get(name) for key, name in shapes.CHARACTER.column_of.items()}
OF_AN_ENTRY = ("author_name", "title", "hour", "at", "undone_by")
OF_A_LINE = ("events", "changes", "hourly_rolls", "hourly_count", "trail")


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
        told = {
            "at": entry.at.isoformat(timespec="seconds"),
            "hour": entry.hour,
            "by": entry.author_name,
            "title": entry.title,
            "text": part.text,
            "kinds": [kind for _, _, kind in part.events if kind],
            "dice": [die[1:] for die in part.dice],
            "changes": {key: change for key, change in part.changes.items() if key in RANGES},
            # Another table's hours are on another clock.
            "chart": (part.trail or []) if entry.campaign_id == campaign_id else [],
            "undone_by": entry.undone_by,
        }
        line = as_json(told)
        room -= len(line.encode())
        if room < 0 or len(lines) == HISTORY_ENTRIES:
            return lines[::-1], False
        lines.append(line)
    return lines[::-1], True


def read_history(history: Any, version: int) -> list[Past]:
    if not isinstance(history, list) or len(history) > HISTORY_ENTRIES:
        raise bad_file(f"“history” must be a list of up to {HISTORY_ENTRIES:,} entries.")
    read = []
    for number, told in enumerate(history, 1):
        try:
            if "at" not in told:
                told = _lowered(told)
            read.append(_read_entry(told if version > 1 else _from_version_1(told)))
        except (KeyError, TypeError, ValueError, AttributeError, OverflowError, ValidationError):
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


def _lowered(told: dict[str, Any]) -> dict[str, Any]:
    return {
        key.strip().lower(): _lowered(value) if isinstance(value, dict) else value
        for key, value in told.items()
    }


def _from_version_1(told: dict[str, Any]) -> dict[str, Any]:
    """It had no kinds, and no chart but its changes of HEA."""
    hea = told["changes"].get("hea")
    return {"kinds": [], "chart": [[told["hour"], hea[1]]] if hea else [], **told}


def _read_entry(told: dict[str, Any]) -> Past:
    dice, chart = [], []
    changes: dict[str, tuple[object, object]] = {}
    for order, (sides, face, typed, by, why) in enumerate(told["dice"]):
        most = _whole(sides, (2, 100))
        dice.append(
            [
                order,
                most,
                _whole(face, (1, most)),
                _flag(typed),
                _text(by, 6),
                _text(why, SHORT_TEXT),
            ]
        )
    for key, (before, after) in told["changes"].items():
        if span := RANGES[key]:
            changes[key] = _whole(before, span), _whole(after, span)
        else:
            changes[key] = _word(before), _word(after)
    for hour, hea in told["chart"]:
        chart.append([_whole(hour, GAME_HOUR), _whole(hea, CHARACTER["hea"])])
    if type(told["kinds"]) is not list or not KINDS.issuperset(told["kinds"]):
        raise ValueError(told["kinds"])
    folded_away = dice if len(dice) > TOLD_DICE else []
    # The words are kept in one piece, so every kind but the first is an event without any.
    text, kinds = _text(told["text"], MB), told["kinds"]
    events = [[text, [] if folded_away else dice, kinds[0] if kinds else ""]]
    if len(kinds) > 1:
        events += [["", [], kind] for kind in list(dict.fromkeys(kinds))[1:]]
    at = datetime.fromisoformat(told["at"])
    return Past(
        (
            _text(told["by"], 150),
            _text(told["title"], SHORT_TEXT),
            _whole(told["hour"], GAME_HOUR),
            as_stored(at if at.tzinfo else at.replace(tzinfo=UTC)),
            _text(told["undone_by"], 150),
        ),
        (
            as_json(events),
            as_json(changes) if changes else "{}",
            as_json(folded_away) if folded_away else "[]",
            len(folded_away),
            as_json(chart) if chart else None,
        ),
    )


def _word(value: Any) -> bool | str:
    return value if isinstance(value, bool) else _text(value, NOTE_TEXT)


def _flag(value: Any) -> bool:
    if type(value) is not bool:
        raise ValueError(value)
    return value


def _whole(value: Any, span: Range) -> int:
    low, high = span
    if type(value) is int and low <= value <= high:
        return value
    number = read_number(value)
    if number is None or not low <= number <= high or number % 1:
        raise ValueError(value)
    return int(number)


def _text(value: Any, longest: int) -> str:
    if not isinstance(value, str) or len(value) > longest:
        raise ValueError(value)
    return value
