"""A notice in words. It is read from the journal as it stands now, and as a player reads it."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from rules.core.events import Kind
from rules.core.words import listing
from sheets.access.seats import Seat, seat_at_campaign
from sheets.journal import reading
from sheets.journal.outbox import Topic
from sheets.journal.reading import Part, Report
from sheets.models import Membership, Notice
from sheets.operations.sessions import sessions_of, story_in
from sheets.telling.chronicle import chapter

Lines = list[str]  # a heading, and then paragraphs
LONGEST = 40_000
TRIAL = "This is a trial. The campaign's news will come here."


def in_words(notice: Notice) -> str:
    """Its first line is a heading. It is empty if there is no longer anything to tell."""
    for member in Membership.objects.filter(campaign=notice.webhook_id)[:1]:
        seat = replace(seat_at_campaign(member.player, notice.webhook_id), is_gm=False)
        if lines := _lines(seat, Topic(notice.topic), notice.about):
            text = " · ".join(filter(None, [seat.campaign_name, lines[0]]))
            text = "\n".join([text, *lines[1:]])
            return text if len(text) <= LONGEST else f"{text[:LONGEST]}…\nThe rest is on the site."
    return ""


def _lines(seat: Seat, topic: Topic, about: int) -> Lines:
    if topic is Topic.TRIAL:
        return ["", TRIAL]
    if topic is Topic.RECAPS:
        for session in sessions_of(seat):
            if session.id == about:
                return [session.name, *chapter(seat, session).paragraphs]
        return []
    for entry in reading.reports_of(seat, [about]):
        if not entry.undone_by:
            return _TELLERS[topic](entry)
    return []


def _befallen(entry: Report, kind: Kind) -> list[Part]:
    return [part for part in entry.parts if any(kind == one for *_, one in part.events)]


def _deaths(entry: Report, *, of_npcs: bool) -> Lines:
    """A player reads no changes of an NPC's."""
    dead = [part.name for part in _befallen(entry, Kind.DIED) if of_npcs != bool(part.changes)]
    return ["", f"{listing(dead)} died."] if dead else []


def _promotions(entry: Report) -> Lines:
    return [entry.title, *(f"{part.name}: {part.text}" for part in _befallen(entry, Kind.PROMOTED))]


def _whole(entry: Report) -> Lines:
    alike = defaultdict[str, list[str]](list)
    for part in entry.told:
        alike[part.text] += [part.name] * bool(part.name)
    told = (f"{', '.join(names)}: {text}" if names else text for text, names in alike.items())
    return [entry.title, *told]


_TELLERS: dict[Topic, Callable[[Report], Lines]] = {
    Topic.STORY: lambda entry: [f"Told by {entry.author_name}", story_in(entry)],
    Topic.DEATHS: lambda entry: _deaths(entry, of_npcs=False),
    Topic.NPC_DEATHS: lambda entry: _deaths(entry, of_npcs=True),
    Topic.PROMOTIONS: _promotions,
    Topic.SESSIONS: lambda entry: [entry.title, "The session begins."],
    Topic.DOWNTIME: _whole,
    Topic.DOINGS: _whole,
}
