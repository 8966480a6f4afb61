"""A page of the journal, with each finished fight and each journey as one line."""

from typing import NamedTuple

from sheets.access.seats import Seat
from sheets.actions.action import FIGHT_BEGINS, FIGHT_ENDS, JOURNEY
from sheets.actions.catalog import part_of
from sheets.journal import reading
from sheets.journal.reading import Header, Report
from sheets.operations.sessions import Session, sessions_of

LINES, AT_ONCE, MOST_READ = 20, 120, 600


class Fold(NamedTuple):
    """A fight, or as much of a long one as a page reads."""

    newest: int
    hour: int
    entries: int


class Row(NamedTuple):
    heading: Session | None  # of the session that this row is the newest of, on this page
    outside: bool  # it is the first after a heading that it is not under
    what: Fold | Report
    journey: bool = False


def folded(seat: Seat, before: int) -> tuple[list[Report | Fold], int]:
    """And the `before` of the next page, if there is one."""
    runs: list[list[Header]] = []
    in_a_fight, under_way, older = False, bool(seat.table.fight_round) and not before, 0
    for read, one in enumerate(reading.headers(seat, before, AT_ONCE)):
        part = "" if one.undone_by else part_of(one.action)
        if read == MOST_READ or (len(runs) == LINES and not in_a_fight):
            older = runs[-1][-1].id
            break
        if in_a_fight:
            runs[-1].append(one)
        else:
            runs.append([one])
            in_a_fight = not (under_way or one.undone_by) and (
                part == FIGHT_ENDS or one.topic == "fight"
            )
        if part == FIGHT_BEGINS:
            in_a_fight = under_way = False
    alone = reading.reports_of(seat, [run[0].id for run in runs if len(run) == 1])
    folds = [Fold(run[0].id, run[-1].hour, len(run)) for run in runs if len(run) > 1]
    return sorted([*alone, *folds], key=_id_of, reverse=True), older


def _id_of(what: Report | Fold) -> int:
    return what.newest if isinstance(what, Fold) else what.id


def under_headings(seat: Seat, shown: list[Report | Fold]) -> list[Row]:
    sessions, rows, above = sessions_of(seat), [], None
    for what in shown:
        session = next((one for one in reversed(sessions) if one.has(_id_of(what))), None)
        journey = isinstance(what, Report) and part_of(what.action) == JOURNEY
        rows.append(
            Row(session if session != above else None, bool(above and not session), what, journey)
        )
        above = session
    return rows
