"""The journal as a spreadsheet: a row for each line, oldest first."""

from collections.abc import Iterator

from rules.core.words import moment
from sheets.access.seats import Seat
from sheets.files.text import to_csv
from sheets.journal.reading import Die, whole_journal

HEADER = (
    *("Entry", "Real time (UTC)", "Game time", "By", "Action", "Character"),
    *("What happened", "Dice", "Changes", "Undone by"),
)


def die_text(die: Die) -> str:
    whose = "GM's " if die.by == "gm" else ""
    return f"{die.reason}: {whose}1D{die.sides} = {die.face}{' (typed)' if die.typed else ''}"


def write_journal(seat: Seat) -> bytes:
    return to_csv([HEADER, *reversed(list(_rows(seat)))])


def _rows(seat: Seat) -> Iterator[tuple[object, ...]]:
    for entry in whole_journal(seat):
        at, hour = entry.at.strftime("%Y-%m-%d %H:%M:%S"), moment(entry.hour)
        for part in reversed(entry.parts):
            dice = "; ".join(map(die_text, part.dice))
            changes = "; ".join(f"{what}: {a} → {b}" for what, a, b in part.all_changes)
            yield (
                *(entry.id, at, hour, entry.author_name, entry.title, part.name),
                *(part.text, dice, changes, entry.undone_by),
            )
