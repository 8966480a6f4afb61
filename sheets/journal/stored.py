"""The shape in which a line is stored, and the upgraders that bring older ones to it.

events        [[text, [roll, …], kind], …]
a roll        [order, sides, face, typed, by, reason]
changes       {key or "list.slot": [before, after]}, by `sheets.storage.keys`
hourly_rolls  [roll, …]
trail         [[hour, HEA], …] where HEA moved, for the chart
subject       "character", a part of the table, or "" for a line that blocks no undo
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import orjson

from rules.core.dice import Roll
from rules.core.events import Event, Kind, Readers
from sheets.models import Entry, Line
from sheets.storage import keys, statements
from sheets.storage.saving import Changes

CHARACTER, CLOCK, FIGHT, TRIP = "character", "clock", "fight", "trip"
TRIP_KEYS = ("trip", "trip_hours", "trip_party", "march", "camp_sheltered", "camp_eat", "camp_rest")
# Any other key of the table is a subject of its own.
_SUBJECTS = {
    "hour": CLOCK,
    "ladder": "menu",
    **dict.fromkeys(("fight_round", "fight_turn", "attacks_made", "combatants"), FIGHT),
    **dict.fromkeys(TRIP_KEYS, TRIP),
}


class NewEntry(NamedTuple):
    campaign: int
    revision: int
    author: int | None
    author_name: str
    action: str
    topic: str
    title: str
    hour: int
    at: str  # from `statements.as_stored`
    rolled: bool = False
    fatal: bool = False
    final: bool = False
    undone_by: str = ""
    version: int = keys.VERSION


class NewLine(NamedTuple):
    """Its lists and mappings are JSON already."""

    character: int | None = None
    player: int | None = None
    name: str = ""
    subject: str = ""
    readers: str = Readers.ALL.value
    events: str = "[]"
    changes: str = "{}"
    hourly_rolls: str = "[]"
    hourly_count: int = 0
    trail: str | None = None


def as_json(value: object) -> str:
    return orjson.dumps(value).decode()


def insert(entries: Sequence[NewEntry], lines: Iterable[Iterable[NewLine]]) -> list[int]:
    """Each entry with its own lines. Returns the entries' ids."""
    ids = statements.insert(Entry, NewEntry._fields, entries)
    rows = [(key, *line) for key, own in zip(ids, lines, strict=True) for line in own]
    statements.insert(Line, ("entry", *NewLine._fields), rows)
    return ids


def subject_of(key: str) -> str:
    name = key.partition(".")[0]
    return _SUBJECTS.get(name, name)


def stored_events(events: Iterable[Event]) -> list[Any]:
    return [[event.text, stored_rolls(event.rolls), event.kind.value] for event in events]


def stored_rolls(rolls: Iterable[Roll]) -> list[Any]:
    return [
        [order, question.sides, face, typed, question.by, question.reason]
        for order, question, face, typed in rolls
    ]


def upgraded(version: int, events: list[Any], changes: Changes) -> tuple[list[Any], Changes]:
    if version < 2:
        events = [[text, rolls, _kind_in_version_1(text)] for text, rolls in events]
    return events, {
        key: [row and keys.upgraded(key.partition(".")[0], row, version) for row in pair]
        if "." in key
        else pair
        for key, pair in changes.items()
    }


# Version 1 had no kinds, and a fixed set of sentences.
_FOR_A_TIME = r" for \d+ (?:hour|day)s?(?: \d+ hours?)?\."
_VERSION_1 = {
    Kind.HURT: r"Takes \d+ damage\.",
    Kind.KNOCKED_OUT: rf"(?:Knocked|Passes) out{_FOR_A_TIME}|Condition: knocked out[^.]*\.",
    Kind.COMATOSE: r"Falls into a coma\.|Condition: coma[^.]*\.",
    Kind.COLLAPSED: r"Collapses with (?:heat exhaustion|frostbite)\.",
    Kind.DYING: r"Dying: a Fortitude Test decides\.",
    Kind.DIED: r"Fortitude \d .*: dies\.|Injured again at 0 HEA, and dies\.|Condition: dead\.",
    Kind.SURVIVED: r"Fortitude \d .*: lives, in a coma\.",
    Kind.REVIVED: r"Is brought back to life\.",
    Kind.SCARRED: r"The wounds leave \d+ scars?: −\d+ PhB\.",
    Kind.ADMITTED: r"Admitted for \d+ days, at a fee of \d+ Hansatsu\.",
    Kind.DISCHARGED: r"Discharged from hospital at full health\.",
    Kind.FIGHT_ENDED: r"The fight ended in round \d+\.",
}
_SENTENCE = re.compile("|".join(f"(?P<{kind}>{text})" for kind, text in _VERSION_1.items()))


def _kind_in_version_1(text: str) -> str:
    match = _SENTENCE.fullmatch(text)
    return (match and match.lastgroup) or Kind.OTHER.value
