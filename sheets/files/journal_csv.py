"""The journal as a spreadsheet: a row for each line, oldest first."""

from collections.abc import Iterator

from rules.core.words import moment
from sheets.access.seats import Seat
from sheets.files.text import to_csv
from sheets.journal.reading import Die, Part, Report, oldest_first, with_its_dice

HEADER = (
    *("Entry", "Real time (UTC)", "Game time", "By", "Action", "Character"),
    *("What happened", "Dice", "Changes", "Undone by"),
)


def die_text(die: Die) -> str:
    whose = "GM's " if die.by == "gm" else ""
    return f"{die.reason}: {whose}1D{die.sides} = {die.face}{' (typed)' if die.typed else ''}"


def write_journal(seat: Seat) -> Iterator[bytes]:
    """In pieces, so that it is never held whole."""
    yield to_csv([HEADER])
    for entries in oldest_first(seat):
        rows = []
        for entry in entries:
            for part in entry.parts:
                rows.append(_row(entry, with_its_dice(part)))
                if part.hourly_count > 100:
                    yield to_csv(rows, first=False)
                    rows = []
        yield to_csv(rows, first=False)


def _row(entry: Report, part: Part) -> tuple[object, ...]:
    at = entry.at.isoformat(" ")[:19]
    dice = "; ".join(map(die_text, part.dice))
    changes = "; ".join(f"{what}: {before} → {after}" for what, before, after in part.all_changes)
    return (
        *(entry.id, at, moment(entry.hour), entry.author_name, entry.title, part.name),
        *(part.text, dice, changes, entry.undone_by),
    )
