"""The journal as one viewer may read it. What they may not is left out in the query."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

import orjson
from django.db.models import Exists, OuterRef, Q, TextField
from django.db.models.functions import Cast

from rules.core.events import Kind, Readers
from rules.core.limits import MOST_DICE
from rules.core.words import listing
from sheets.access.seats import Seat
from sheets.journal import stored
from sheets.journal.changes import Change, every_change, headline_changes
from sheets.limits import LARGEST_ID
from sheets.models import Entry, Line
from sheets.storage.keys import VERSION
from sheets.storage.prepared import mostly_true, prepared
from sheets.storage.saving import Changes

PAGE = 50
LINES_AT_ONCE = 1_200  # more than one entry has for one reader


class Die(NamedTuple):
    order: int
    sides: int
    face: int
    typed: bool
    by: str
    reason: str


class Part(NamedTuple):
    """One line of an entry."""

    id: int
    character_id: int | None
    name: str
    subject: str
    events: list[Any]  # as `stored` has them
    changes: Changes
    hourly_count: int
    trail: list[list[int]] | None
    hourly_rolls: list[Any]  # empty until they are asked for: a long skip has thousands

    @property
    def who(self) -> int | str:
        """The character's id, or the name of one who has been deleted."""
        return self.character_id or self.name

    @property
    def text(self) -> str:
        return " ".join(text for text, _, _ in self.events if text)

    @property
    def headlines(self) -> list[Change]:
        return headline_changes(self.changes, of_a_character=bool(self.name))

    @property
    def all_changes(self) -> list[Change]:
        return list(every_change(self.changes, of_a_character=bool(self.name)))

    @property
    def dice(self) -> list[Die]:
        told = (roll for _, rolls, _ in self.events for roll in rolls)
        return sorted(map(Die._make, (*told, *self.hourly_rolls)))


@dataclass
class Report:
    """An entry, with those of its lines that the viewer may read."""

    id: int
    campaign_id: int | None
    revision: int
    version: int
    author_id: int | None
    author_name: str
    action: str
    title: str
    hour: int
    at: datetime
    rolled: bool
    fatal: bool
    final: bool
    undone_by: str
    parts: list[Part] = field(default_factory=list)
    fingerprint: int = 0  # of all that was read, so that it need not be drawn twice

    @property
    def text(self) -> str:
        told = (f"{p.name}: {p.text}" if p.name else p.text for p in self.told)
        return " ".join((f"{self.title}.", *told))

    @property
    def told(self) -> list[Part]:
        return [part for part in self.parts if part.events]

    @property
    def in_brief(self) -> list[Part]:
        """`told`, with those to whom exactly the same happened named together."""
        alike: dict[object, list[Part]] = {}
        for part in self.told:
            plain = part.name and not (part.headlines or any(rolls for _, rolls, _ in part.events))
            alike.setdefault(part.text if plain else id(part), []).append(part)
        # Events are told in the singular.
        return [
            some[0]._replace(name=f"Each of {listing(one.name for one in some)}")
            if some[1:]
            else some[0]
            for some in alike.values()
        ]

    @property
    def untold(self) -> list[str]:
        """Those for whom hours passed and nothing happened."""
        return [part.name for part in self.parts if part.name and part.subject and not part.events]

    def who(self, kinds: Collection[Kind]) -> list[str]:
        """Those to whom one of these happened."""
        return [p.name for p in self.parts if any(kind in kinds for _, _, kind in p.events)]

    @property
    def hourly_count(self) -> int:
        return sum(part.hourly_count for part in self.parts)

    @property
    def dice(self) -> list[Die]:
        return sorted(die for part in self.parts for die in part.dice)


_ENTRY_COLUMNS = [
    f"entry__{name}" for name in Report.__annotations__ if name not in ("parts", "fingerprint")
]


def readable(*, gm: bool) -> Q:
    return ~Q(readers=Readers.PLAYERS if gm else Readers.GM)


def _line_columns(path: str) -> list[Any]:
    """JSON comes as text, which orjson reads in a tenth of Django's time."""
    return [
        Cast(path + name, TextField()) if name in ("events", "changes", "trail") else path + name
        for name in Part._fields[:-1]
    ]


def _columns(lines: Any) -> Any:
    return lines.values_list(*_ENTRY_COLUMNS, *_line_columns(""))


def _on_a_sheet(character_id: int, campaign_id: int, player_id: int, *, gm: bool) -> Any:
    """A table sees only what was written at it. The rest is its player's, as a player read it."""
    here, own = Q(entry__campaign=campaign_id), Q(player=player_id) & readable(gm=False)
    in_view = mostly_true((here & readable(gm=gm)) | (~here & own))
    return Line.objects.filter(in_view, character=character_id)


@prepared
def _sheet_lines(
    character_id: int,
    campaign_id: int,
    player_id: int,
    before: int,
    *,
    gm: bool,
    most: int,
    standing: bool,
) -> Any:
    lines = _on_a_sheet(character_id, campaign_id, player_id, gm=gm).filter(entry_id__lt=before)
    if standing:
        lines = lines.filter(mostly_true(Q(entry__undone_by="")))
    return _columns(lines.order_by("-entry_id"))[:most]


@prepared
def _campaign_lines(
    campaign_id: int,
    before: int,
    topic: str,
    character_id: int,
    *,
    gm: bool,
    by_topic: bool,
    by_character: bool,
    most: int,
    standing: bool,
) -> Any:
    lines = Line.objects.filter(readable(gm=gm))
    wanted = lines.filter(character=character_id) if by_character else lines
    entries = Entry.objects.filter(
        Exists(wanted.filter(entry=OuterRef("pk"))), campaign=campaign_id, pk__lt=before
    )
    if standing:
        entries = entries.filter(undone_by="")
    if by_topic:
        entries = entries.filter(topic=topic)
    lines = lines.filter(entry__in=entries.order_by("-pk").values("pk")[:most])
    return _columns(lines.order_by("-entry_id", "pk"))


@prepared
def _entry_lines(entry_id: int, player_id: int, *, gm: bool, member: bool) -> Any:
    mine = Q(player=player_id, character__player=player_id) & readable(gm=False)
    lines = Line.objects.filter(readable(gm=gm) if member else mine, entry=entry_id)
    return _columns(lines.order_by("pk"))


def _reports(rows: Iterable[Any]) -> list[Report]:
    split = len(_ENTRY_COLUMNS)
    reports: dict[int, Report] = {}
    for row in rows:
        entry = reports.get(row[0]) or reports.setdefault(row[0], Report(*row[:split]))
        key, character_id, name, subject, events, changes, hourly, trail = row[split:]
        events, changes = orjson.loads(events), orjson.loads(changes)
        if entry.version < VERSION:
            events, changes = stored.upgraded(entry.version, events, changes)
        trail = trail and orjson.loads(trail)
        entry.parts.append(
            Part(key, character_id, name, subject, events, changes, hourly, trail, [])
        )
        entry.fingerprint = hash((entry.fingerprint, *row))
    return list(reports.values())


def journal(
    seat: Seat,
    *,
    before: int = 0,
    most: int = PAGE,
    topic: str = "",
    character: int = 0,
    standing: bool = False,
) -> list[Report]:
    """Newest first: the sheet's own lines if the seat is at a sheet, else the campaign's."""
    before = before or LARGEST_ID
    shape = {"gm": seat.is_gm, "most": most, "standing": standing}
    if seat.character_id:
        rows = _sheet_lines(seat.character_id, seat.campaign_id, seat.player.pk, before, **shape)
    else:
        shape |= {"by_topic": bool(topic), "by_character": bool(character)}
        rows = _campaign_lines(seat.campaign_id, before, topic, character, **shape)
    return _reports(rows)


@prepared
def _lines_of(*entry_ids: int, gm: bool) -> Any:
    asked = Q(*(Q(entry=key) for key in entry_ids), _connector=Q.OR)
    return _columns(Line.objects.filter(readable(gm=gm), asked).order_by("-entry_id", "pk"))


def reports_of(seat: Seat, entry_ids: Collection[int]) -> list[Report]:
    """Of a page of the campaign's entries, those that this member may read, newest first."""
    found = _reports(_lines_of(*entry_ids, gm=seat.is_gm)) if entry_ids else []
    return [one for one in found if one.campaign_id == seat.campaign_id]


@prepared
def _hourly_rolls(line_id: int) -> Any:
    return Line.objects.filter(pk=line_id).values_list(Cast("hourly_rolls", TextField()))


class Header(NamedTuple):
    id: int
    action: str
    topic: str
    hour: int
    undone_by: str


@prepared
def _headers(campaign_id: int, before: int, *, gm: bool, most: int) -> Any:
    lines = Line.objects.filter(readable(gm=gm), entry=OuterRef("pk"))
    entries = Entry.objects.filter(Exists(lines), campaign=campaign_id, pk__lt=before)
    return entries.order_by("-pk").values_list(*Header._fields)[:most]


def headers(seat: Seat, before: int, at_once: int) -> Iterator[Header]:
    """Newest first, and without their lines."""
    before = before or LARGEST_ID
    while rows := _headers(seat.campaign_id, before, gm=seat.is_gm, most=at_once):
        yield from map(Header._make, rows)
        if len(rows) < at_once:
            return
        before = rows[-1][0]


def hourly_rolls_of(line_id: int) -> list[Any]:
    return [roll for (rolls,) in _hourly_rolls(line_id) for roll in orjson.loads(rolls)]


def with_its_dice(part: Part) -> Part:
    return part._replace(hourly_rolls=hourly_rolls_of(part.id)) if part.hourly_count else part


def with_hourly_dice(reports: Iterable[Report]) -> list[Report]:
    """As many of them as have no more dice than one action can, and at least the first."""
    filled: list[Report] = []
    dice = 0
    for entry in reports:
        dice += entry.hourly_count
        if filled and dice > MOST_DICE:
            break
        entry.parts = [with_its_dice(part) for part in entry.parts]
        filled.append(entry)
    return filled


def newest_first(seat: Seat) -> Iterator[Report]:
    """All of a sheet's journal."""
    before = 0
    while reports := journal(seat, before=before, most=500):
        yield from reports
        before = reports[-1].id


def _bare_columns(entry: str, line: str) -> list[Any]:
    """Text and numbers alone, since converting a row takes as long as reading it."""
    return [
        *(entry + name for name in ("id", "version", "hour", "author_name", "title", "undone_by")),
        *(line + name for name in ("id", "name", "hourly_count")),
        *(Cast(name, TextField()) for name in (f"{entry}at", f"{line}events", f"{line}changes")),
    ]


@prepared
def _sheet_lines_from(
    character_id: int, campaign_id: int, player_id: int, first: int, *, gm: bool, bare: bool
) -> Any:
    lines = _on_a_sheet(character_id, campaign_id, player_id, gm=gm).filter(entry_id__gte=first)
    lines = lines.order_by("entry_id")[:LINES_AT_ONCE]
    return lines.values_list(*_bare_columns("entry__", "")) if bare else _columns(lines)


@prepared
def _campaign_lines_from(campaign_id: int, first: int, last: int, *, gm: bool, bare: bool) -> Any:
    """From the entries' side, so that it is read off the campaign's own index."""
    mine = (Readers.ALL, Readers.GM if gm else Readers.PLAYERS)
    stretch = Entry.objects.filter(campaign=campaign_id, pk__gte=first, pk__lte=last)
    # PostgreSQL does not carry a range across a join, and might read the lines from the first.
    entries = stretch.filter(lines__readers__in=mine, lines__entry_id__gte=first)
    own = (name.removeprefix("entry__") for name in _ENTRY_COLUMNS)
    columns = _bare_columns("", "lines__") if bare else [*own, *_line_columns("lines__")]
    return entries.order_by("pk", "lines__pk").values_list(*columns)[:LINES_AT_ONCE]


def lines_oldest_first(
    seat: Seat, first: int = 0, last: int = LARGEST_ID, *, bare: bool
) -> Iterator[list[Any]]:
    """A sheet's journal, or a stretch of a campaign's, as the rows of a few whole entries."""
    while True:
        if seat.character_id:
            whose = seat.character_id, seat.campaign_id, seat.player.pk
            rows = _sheet_lines_from(*whose, first, gm=seat.is_gm, bare=bare)
        else:
            rows = _campaign_lines_from(seat.campaign_id, first, last, gm=seat.is_gm, bare=bare)
        if len(rows) < LINES_AT_ONCE:
            yield rows
            return
        first = rows[-1][0]  # it may have been cut short
        yield [row for row in rows if row[0] != first]


def oldest_first(seat: Seat, first: int = 0, last: int = LARGEST_ID) -> Iterator[list[Report]]:
    return map(_reports, lines_oldest_first(seat, first, last, bare=False))


def report(entry_id: int, player_id: int, seat: Seat | None) -> Report | None:
    """One entry. With no seat at its campaign, a player reads their own characters' lines."""
    gm = bool(seat and seat.is_gm)
    found = _reports(_entry_lines(entry_id, player_id, gm=gm, member=seat is not None))
    return found[0] if found else None
