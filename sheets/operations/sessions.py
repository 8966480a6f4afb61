"""Sessions, and the story's lines. Neither is any part of a sheet, so both can be put right."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rules.core.character import Character
from rules.core.dice import Dice
from rules.core.events import STORIES, Kind
from rules.core.refusal import require
from rules.core.scene import TableRule
from rules.time import downtime, sessions
from sheets import models
from sheets.access.seats import Seat, permit
from sheets.errors import NotFound
from sheets.journal import outbox, reading, searching
from sheets.journal.reading import Report
from sheets.journal.recalling import downtime_doings
from sheets.journal.writing import Heading, commit_rule
from sheets.limits import LARGEST_ID, SESSIONS_PER_CAMPAIGN
from sheets.operations.tables import require_shared
from sheets.storage.prepared import prepared
from sheets.storage.revisions import revise_for_players


class Session(NamedTuple):
    number: int
    id: int
    title: str
    first: int
    last: int | None

    @property
    def name(self) -> str:
        return f"Session {self.number}{': ' * bool(self.title)}{self.title}"

    def has(self, entry_id: int) -> bool:
        return self.first <= entry_id <= (self.last or LARGEST_ID)


@prepared
def _rows(campaign_id: int) -> Any:
    found = models.GameSession.objects.filter(campaign=campaign_id).order_by("first")
    return found.values_list(*Session._fields[1:])


def sessions_of(seat: Seat) -> list[Session]:
    """Oldest first."""
    return [Session(number, *row) for number, row in enumerate(_rows(seat.campaign_id), 1)]


def under_way(seat: Seat) -> Session | None:
    return next((one for one in sessions_of(seat)[-1:] if not one.last), None)


def require_under_way(seat: Seat) -> Session:
    session = under_way(seat)
    require(session, "No session is under way.", "No session")
    assert session
    return session


def _change(session: Session, **columns: Any) -> None:
    models.GameSession.objects.filter(pk=session.id).update(**columns)


def _create(seat: Seat, earlier: list[Session], **columns: Any) -> None:
    require_shared(seat)
    most = SESSIONS_PER_CAMPAIGN
    require(len(earlier) < most, f"A campaign has room for {most:,} sessions.")
    models.GameSession.objects.create(campaign_id=seat.campaign_id, **columns)


def _write(seat: Seat, heading: Heading, rule: TableRule, *args: Any, **more: Any) -> int:
    """With the table as it now is, since there may be several in a row."""
    return commit_rule(seat.afresh().loaded(), heading, rule, *args, **more)


def start(seat: Seat, title: str, end_downtime: bool, dice: Dice) -> int:
    """One whose end was forgotten ends here. A downtime's end is an entry of its own."""
    if end_downtime and seat.table.downtime:
        heading = Heading("end_downtime", "", "world")
        _write(seat, heading, downtime.end_downtime, True, downtime_doings(seat), dice=dice)
    earlier = sessions_of(seat)
    name = Session(len(earlier) + 1, 0, title, 0, None).name
    if forgotten := under_way(seat):
        outbox.post(seat, outbox.Topic.RECAPS, forgotten.id)
    first = _write(
        seat, Heading("start_session", name, "story", final=True), sessions.open_a_session
    )
    if forgotten:
        _change(forgotten, last=first - 1)
    _create(seat, earlier, title=title, first=first)
    return first


def end(seat: Seat, title: str, characters: Sequence[Character], hours: int, **awards: int) -> int:
    """The awards and the downtime are entries of their own, which can be undone."""
    session = require_under_way(seat)
    session = session._replace(title=title or session.title)
    if any(awards.values()):
        _write(seat, Heading("gain", "Awards", "goods"), sessions.award, characters, **awards)
    heading = Heading("end_session", f"The end of {session.name}", "story", final=True)
    last = _write(seat, heading, sessions.close_a_session)
    _change(session, title=session.title, last=last)
    outbox.post(seat, outbox.Topic.RECAPS, session.id)
    if hours:
        _write(seat, Heading("grant_downtime", "", "world"), downtime.grant_downtime, hours, True)
    return last


def mark(seat: Seat, entry: Report, edge: str, session: Session | None, title: str) -> None:
    """It begins or ends with this entry, and its neighbours give way. With none, one is made."""
    known = sessions_of(seat)
    if not session:
        require(edge == "start", "A new session needs its start first. Choose where it began.")
        around = next((one for one in known if one.has(entry.id)), None)
        require(not around or around.first < entry.id, "A session begins here already.")
        later = [one.first - 1 for one in known if one.first > entry.id]
        if around:
            _change(around, last=entry.id - 1)
        last = around.last if around else min(later, default=None)
        _create(seat, known, title=title, first=entry.id, last=last)
        return
    first = entry.id if edge == "start" else session.first
    last = entry.id if edge == "end" else session.last
    require(first <= (last or LARGEST_ID), f"{session.name} would end before it begins.")
    for other in known[max(0, session.number - 2) : session.number + 1]:
        if other.number < session.number and (other.last or 0) >= first:
            require(other.first < first, f"That would leave nothing of {other.name}.")
            _change(other, last=first - 1)
        elif other.number > session.number and last and other.first <= last:
            require(last < (other.last or LARGEST_ID), f"That would leave nothing of {other.name}.")
            _change(other, first=last + 1)
    _change(session, first=first, last=last, title=title or session.title)


def edit(seat: Seat, session: Session, title: str, remove: bool) -> None:
    """Its entries stay, whatever becomes of it."""
    if remove:
        models.GameSession.objects.filter(pk=session.id).delete()
    else:
        _change(session, title=title)


def entry_at(seat: Seat, entry_id: int) -> Report:
    for found in reading.reports_of(seat, [entry_id]):
        return found
    raise NotFound("That entry is not in this campaign's journal.")


def story_in(entry: Report) -> str:
    told = (text for part in entry.parts for text, _, kind in part.events if kind in STORIES)
    return next(told, "")


def rewrite_story(seat: Seat, entry: Report, text: str) -> None:
    """Its author corrects it. With no text it is removed, which the GM can do too."""
    require(story_in(entry), "Only a line of the story can be corrected.")
    own = entry.author_id == seat.player.pk
    permit(own or (seat.is_gm and not text), "Only its author can correct a line of the story.")
    kind = Kind.SECRET if entry.who([Kind.SECRET]) else Kind.STORY
    if kind is Kind.STORY:
        revise_for_players(seat.campaign_id, every_sheet=True)
    if not text:
        models.Entry.objects.filter(pk=entry.id).delete()
        return
    models.Line.objects.filter(entry=entry.id).update(events=[[text, [], kind.value]])
    if models.Words.objects.filter(entry=entry.id).exists():
        searching.write_words(seat, [entry.id])
