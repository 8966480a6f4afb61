"""The journal as a spreadsheet: a row for each line, oldest first."""

from collections.abc import Iterator
from typing import Any

from rules.core.words import moment
from sheets.access.seats import Seat
from sheets.files.text import to_csv
from sheets.journal.reading import Part, oldest_first, with_its_dice

HEADER = (
    *("Entry", "Real time (UTC)", "Game time", "By", "Action", "Character"),
    *("What happened", "Dice", "Changes", "Undone by"),
)
WHOSE = {"gm": "GM's "}


def write_journal(seat: Seat) -> Iterator[bytes]:
    """In pieces, so that it is never held whole."""
    yield to_csv([HEADER])
    for entries in oldest_first(seat):
        rows = []
        for entry in entries:
            at = entry.at.isoformat(" ")[:19]
            heading = entry.id, at, moment(entry.hour), entry.author_name, entry.title
            for part in entry.parts:
                rows.append((*heading, *_cells(part), entry.undone_by))
                if part.hourly_count > 100:
                    yield to_csv(rows, first=False)
                    rows = []
        yield to_csv(rows, first=False)


def _cells(part: Part) -> tuple[str, str, str, str]:
    """Most lines have no dice, and many no changes or no words."""
    text, changes = "", ""
    rolls = with_its_dice(part).hourly_rolls if part.hourly_count else []
    if part.events:
        text = part.text
        for _, told, _ in part.events:
            rolls += told
    if part.changes:
        changes = "; ".join([f"{what}: {was} → {now}" for what, was, now in part.all_changes])
    return part.name, text, _dice(rolls) if rolls else "", changes


def _dice(rolls: list[Any]) -> str:
    return "; ".join(
        [
            f"{why}: {WHOSE.get(by, '')}1D{sides} = {face}{' (typed)' if typed else ''}"
            for _, sides, face, typed, by, why in sorted(rolls)
        ]
    )
