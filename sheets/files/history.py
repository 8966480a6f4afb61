"""A character's journal, as it stands in their file."""

import json
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from rules.core.limits import GAME_HOUR
from sheets.files.text import bad_file
from sheets.journal.reading import Report
from sheets.limits import ABILITIES_TEXT, HISTORY_ENTRIES, MB, SHORT_TEXT
from sheets.models import Character, Entry, Line
from sheets.storage import shapes
from sheets.storage.keys import VERSION

# With the rest of the file, this stays below what an import takes.
HISTORY_BYTES = 7 * MB
TOLD_DICE = 24


def write_history(newest_first: Iterable[Report]) -> tuple[list[str], bool]:
    """A JSON object for each entry that fits, oldest first, and whether that is all of them."""
    lines: list[str] = []
    room = HISTORY_BYTES
    for entry in newest_first:
        [part] = entry.parts
        told = {
            "at": entry.at.isoformat(timespec="seconds"),
            "hour": entry.hour,
            "by": entry.author_name,
            "title": entry.title,
            "text": part.text,
            "dice": [die[1:] for die in part.dice],
            "changes": {
                key: change
                for key, change in part.changes.items()
                if key in shapes.CHARACTER.column_of
            },
            "undone_by": entry.undone_by,
        }
        line = json.dumps(told, ensure_ascii=False)
        room -= len(line.encode())
        if room < 0 or len(lines) == HISTORY_ENTRIES:
            return lines[::-1], False
        lines.append(line)
    return lines[::-1], True


def read_history(history: Any) -> list[tuple[Entry, Line]]:
    if not isinstance(history, list) or len(history) > HISTORY_ENTRIES:
        raise bad_file(f"“history” must be a list of up to {HISTORY_ENTRIES:,} entries.")
    read = []
    for number, told in enumerate(history, 1):
        try:
            read.append(_read_entry(told))
        except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
            raise bad_file(f"Entry {number} of the history is damaged.") from None
    return read


def _read_entry(told: dict[str, Any]) -> tuple[Entry, Line]:
    at = datetime.fromisoformat(told["at"])
    entry = Entry(
        at=(at if at.tzinfo else at.replace(tzinfo=UTC)).astimezone(UTC),
        hour=_whole(told["hour"], *GAME_HOUR),
        author_name=_text(told["by"], 150),
        title=_text(told["title"], SHORT_TEXT),
        undone_by=_text(told["undone_by"], 150),
        revision=0,
        version=VERSION,
        action="import",
        topic="party",
        final=True,
    )
    dice = [
        [
            order,
            _whole(sides, 2, 100),
            _whole(face, 1, _number(sides)),
            typed is True,
            _text(by, 6),
            _text(why, 80),
        ]
        for order, (sides, face, typed, by, why) in enumerate(told["dice"])
    ]
    changes = {
        key: [_value(key, before), _value(key, after)]
        for key, (before, after) in told["changes"].items()
    }
    folded_away = dice if len(dice) > TOLD_DICE else []
    line = Line(
        events=[[_text(told["text"], MB // 16), [] if folded_away else dice, ""]],
        changes=changes,
        hourly_rolls=folded_away,
        hourly_count=len(folded_away),
    )
    return entry, line


def _value(column: str, value: Any) -> int | str:
    if column not in shapes.CHARACTER.column_of:
        raise KeyError(column)
    if span := Character.RANGES.get(shapes.CHARACTER.column_of[column]):
        return _whole(value, *span)
    return value if isinstance(value, bool) else _text(value, ABILITIES_TEXT)


def _whole(value: Any, low: int, high: int) -> int:
    number = _number(value)
    if not low <= number <= high:
        raise ValueError(value)
    return number


def _number(value: Any) -> int:
    """As a form reads one: 5, 5.0 or "5"."""
    return int(str(value).removesuffix(".0"))


def _text(value: Any, longest: int) -> str:
    if not isinstance(value, str) or len(value) > longest:
        raise ValueError(value)
    return value
