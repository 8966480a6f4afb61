"""A campaign's sessions with their recaps, as one member may read them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from rules.core.events import Kind, Readers
from sheets.access.seats import Seat
from sheets.journal import reading
from sheets.journal.reading import Report
from sheets.journal.recalling import doings
from sheets.limits import LARGEST_ID, RECAP_ENTRIES
from sheets.models import Character, Entry, Line
from sheets.operations.sessions import Session, sessions_of
from sheets.telling.recap import recap


class Chapter(NamedTuple):
    session: Session
    paragraphs: list[str]


class Previously(NamedTuple):
    chapter: Chapter
    meanwhile: list[tuple[str, str]]  # a name, and what they did


def _entries(seat: Seat, first: int, last: int | None) -> Iterator[Report]:
    return chain.from_iterable(reading.oldest_first(seat.at_the_table(), first, last or LARGEST_ID))


def _party_in(seat: Seat, session: Session) -> set[int | str]:
    """Whoever was a player's at the time, by `Part.who`, even if they have gone since."""
    lines = Line.objects.exclude(name="").filter(
        Q(player__isnull=False) | Q(readers=Readers.ALL),  # no NPC's line is for all
        entry__campaign=seat.campaign_id,
        entry_id__gte=session.first,
        entry_id__lte=session.last or LARGEST_ID,
    )
    return {key or name for key, name in lines.values_list("character", "name").distinct()}


def _within_reach(seat: Seat, session: Session) -> Session:
    """Its last entries, if it has very many: its end may have been forgotten for months."""
    entries = Entry.objects.filter(
        Exists(Line.objects.filter(reading.readable(gm=seat.is_gm), entry=OuterRef("pk"))),
        campaign=seat.campaign_id,
        pk__range=(session.first, session.last or LARGEST_ID),
    )
    beyond = entries.order_by("-pk").values_list("pk", flat=True)[RECAP_ENTRIES:][:1]
    return next((session._replace(first=key + 1) for key in beyond), session)


def chapter(seat: Seat, whole: Session) -> Chapter:
    session = _within_reach(seat, whole)
    # Left unread unless the session has entries from 0.1.0, which do not tell sides.
    allies = Character.objects.filter(campaign=seat.campaign_id, ally=True)
    cast = _party_in(seat, session), allies.values_list("pk", flat=True)
    told = recap(_entries(seat, session.first, session.last), *cast)
    cut = f"This tells of its last {RECAP_ENTRIES:,} entries. The GM can divide it in the journal."
    return Chapter(whole, told + [cut] * (session != whole))


def chapters(seat: Seat) -> Iterator[Chapter]:
    return (chapter(seat, session) for session in sessions_of(seat))


def previously(seat: Seat, newest_first: list[Report]) -> Previously | None:
    """While the start of a session is the latest thing that a page shows."""
    if not (newest_first and newest_first[0].who([Kind.SESSION_BEGAN])):
        return None
    latest = sessions_of(seat)[-2:]
    if len(latest) < 2 or not latest[1].has(newest_first[0].id) or latest[1].last:
        return None
    earlier, now = latest
    between = _within_reach(seat, Session(0, 0, "", (earlier.last or 0) + 1, now.first - 1))
    party, did = _party_in(seat, between), defaultdict(list)
    for entry in _entries(seat, between.first, between.last):
        own = [part.name for part in entry.parts if part.who in party]
        the_tables = any(part.subject == "downtime" for part in entry.parts)
        for name in own * (not (entry.undone_by or the_tables)):
            did[name].append(entry.title)
    return Previously(chapter(seat, earlier), [(name, doings(done)) for name, done in did.items()])


def as_markdown(seat: Seat) -> Iterator[bytes]:
    def text(words: str) -> str:
        escaped = re.sub(r"([\\`*_\[\]<>#|~&!])", r"\\\1", words)
        return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", escaped)

    yield f"# {text(seat.campaign_name)}\n".encode()
    for session, paragraphs in chapters(seat):
        yield f"\n## {text(session.name)}\n".encode()
        yield "".join(f"\n{text(paragraph)}\n" for paragraph in paragraphs).encode()
