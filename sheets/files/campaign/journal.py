"""A campaign's journal, as it stands in its file: every line, with who may read it."""

from collections.abc import Collection, Iterator, Mapping
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import Annotated, Any, Literal

import msgspec
import orjson
from django.db.models import TextField
from django.db.models.functions import Cast
from msgspec import Meta, Struct

from rules.core.events import Kind, Readers
from sheets import models
from sheets.access.seats import Seat
from sheets.files import told
from sheets.journal import stored
from sheets.journal.reading import LINES_AT_ONCE, hourly_rolls_of
from sheets.journal.topics import TOPICS
from sheets.limits import LARGEST_ID, SHORT_TEXT
from sheets.storage.prepared import prepared
from sheets.storage.saving import Changes
from sheets.storage.shapes import COMBATANTS


class Line(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    character: told.Count = 0  # none for the table, or for one who is no longer at it
    name: told.Name = ""
    played: bool = False  # by a player, at the time
    subject: told.Code = ""
    readers: Readers = Readers.ALL
    events: list[tuple[told.Words, list[told.Roll], Kind]] = []
    changes: dict[str, Any] = {}
    hourly_rolls: list[told.Roll] = []
    chart: list[told.Point] = []


class Entry(Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    id: told.Id
    at: datetime
    hour: told.Hour
    by: told.Username
    action: told.Code
    topic: Literal[*TOPICS]  # type: ignore[valid-type]
    title: told.Short
    lines: Annotated[list[Line], Meta(max_length=LINES_AT_ONCE - 1)]
    own: bool = False  # whoever made the file wrote it
    undone_by: told.Username = ""


_OF_AN_ENTRY = ("pk", "version", "author", "at", "hour", "author_name", "action", "topic", "title")
_OF_A_LINE = ("pk", "character", "name", "player", "subject", "readers", "hourly_count")


@prepared
def _lines_up_to(campaign_id: int, last: int) -> Any:
    entries = models.Entry.objects.filter(campaign=campaign_id, pk__lte=last)
    entries = entries.filter(lines__entry_id__lte=last)  # for PostgreSQL, which would not see it
    return entries.order_by("-pk", "lines__pk").values_list(
        *_OF_AN_ENTRY,
        "undone_by",
        *(f"lines__{name}" for name in _OF_A_LINE),
        *(Cast(f"lines__{name}", TextField()) for name in ("events", "changes", "trail")),
    )[:LINES_AT_ONCE]


def newest_first(seat: Seat, present: Collection[int]) -> Iterator[Entry]:
    """Only what was written at this table. The players' lines are the GM's, less the secrets."""
    last, split = LARGEST_ID, len(_OF_AN_ENTRY) + 1
    while last:
        rows = _lines_up_to(seat.campaign_id, last)
        entries = [list(lines) for _, lines in groupby(rows, itemgetter(0))]
        last = entries.pop()[0][0] if len(rows) == LINES_AT_ONCE else 0  # it may be cut short
        for rows in entries:
            key, version, author, at, hour, by, action, topic, title, undone_by = rows[0][:split]
            lines = [_line(version, present, *row[split:]) for row in rows]
            heading = at.replace(microsecond=0), hour, by, action, topic, title[:SHORT_TEXT]
            yield Entry(key, *heading, lines, author == seat.player.pk, undone_by)


def _line(version: int, present: Collection[int], key: int, *columns: Any) -> Line:
    character, name, player, subject, readers, hourly, events, changes, trail = columns
    return Line(
        character if character in present else 0,
        name,
        bool(player),
        subject,
        Readers(readers),
        *stored.upgraded(version, orjson.loads(events), orjson.loads(changes)),
        hourly_rolls_of(key) if hourly else [],
        orjson.loads(trail) if trail else [],
    )


def read_entry(data: Any, version: int, present: Collection[int]) -> Entry:
    """Raises one of `told.DAMAGE`."""
    entry = msgspec.convert(data, Entry, strict=False)
    entry.at = told.in_utc(entry.at)
    for line in entry.lines:
        if line.character and not (line.name and line.character in present):
            raise ValueError("A line is of a character who is not in the file, or has no name")
        if line.changes:
            of_whom = told.OF_A_CHARACTER if line.name else told.OF_THE_TABLE
            line.changes = of_whom.checked(line.changes, version)
        told.require_faces(line.hourly_rolls)
        for _, rolls, kind in line.events:
            told.require_faces(rolls)
            if kind is Kind.PROMOTED and "belt" not in line.changes:
                raise ValueError("A promotion changes no belt")
    for unread in (Readers.GM, Readers.PLAYERS) if len(entry.lines) > 1 else ():
        whose = [one.character for one in entry.lines if one.character and one.readers != unread]
        if len(set(whose)) < len(whose):
            raise ValueError("A character has two lines for one reader")
    return entry


def renumbered(values: dict[str, Any], ids: Mapping[int, int]) -> dict[str, Any]:
    """A table's or a combatant's values, with each character's id here. Any other id is dropped."""
    new = {key: ids.get(values[key], 0) for key in values.keys() & {"slot", "target", "fight_turn"}}
    if "trip_party" in values:
        party = (ids.get(int(key)) for key in values["trip_party"].split())
        return values | new | {"trip_party": " ".join(str(key) for key in party if key)}
    return values | new


def table_changes(changes: Changes, ids: Mapping[int, int]) -> Changes:
    """With each character's id here."""
    new: Changes = {}
    for key, pair in changes.items():
        name, _, slot = key.partition(".")
        if not slot:
            new[key] = [renumbered({key: value}, ids)[key] for value in pair]
        elif name != COMBATANTS.record:
            new[key] = pair
        elif int(slot) in ids:
            new[f"{name}.{ids[int(slot)]}"] = [row and renumbered(row, ids) for row in pair]
    return new
