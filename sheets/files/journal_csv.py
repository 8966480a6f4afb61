"""The journal as a spreadsheet: a row for each line, oldest first."""

from collections.abc import Iterator
from typing import Any

import orjson

from rules.core.words import moment
from sheets.access.seats import Seat
from sheets.files.text import to_csv
from sheets.journal import stored
from sheets.journal.changes import every_change
from sheets.journal.reading import hourly_rolls_of, lines_oldest_first
from sheets.storage.keys import VERSION
from sheets.storage.saving import Changes

HEADER = (
    *("Entry", "Real time (UTC)", "Game time", "By", "Action", "Character"),
    *("What happened", "Dice", "Changes", "Undone by"),
)
WHOSE = {"gm": "GM's "}


def write_journal(seat: Seat) -> Iterator[bytes]:
    """In pieces, so that it is never held whole."""
    yield to_csv([HEADER])
    for lines in lines_oldest_first(seat, bare=True):
        rows = []
        for key, version, hour, by, title, undone_by, line, name, hourly, at, told, moved in lines:
            events, changes = orjson.loads(told), orjson.loads(moved)
            if version < VERSION:
                events, changes = stored.upgraded(version, events, changes)
            cells = _cells(events, changes, hourly_rolls_of(line) if hourly else [], bool(name))
            rows.append((key, at[:19], moment(hour), by, title, name, *cells, undone_by))
            if hourly > 100:
                yield to_csv(rows, first=False)
                rows = []
        yield to_csv(rows, first=False)


def _cells(
    events: list[Any], changes: Changes, rolls: list[Any], of_a_character: bool
) -> tuple[str, str, str]:
    """Most lines have no dice, and many no changes or no words."""
    words, moved = [], []
    for text, its_rolls, _ in events:
        rolls += its_rolls
        if text:
            words.append(text)
    if changes:
        for what, was, now in every_change(changes, of_a_character=of_a_character):
            moved.append(f"{what}: {was} → {now}")
    return " ".join(words), _dice(rolls) if rolls else "", "; ".join(moved)


def _dice(rolls: list[Any]) -> str:
    return "; ".join(
        [
            f"{why}: {WHOSE.get(by, '')}1D{sides} = {face}{' (typed)' if typed else ''}"
            for _, sides, face, typed, by, why in sorted(rolls)
        ]
    )
