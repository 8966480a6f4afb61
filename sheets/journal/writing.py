"""Saving what a rule did, together with its journal entry."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from rules.core.character import Character
from rules.core.dice import Roll
from rules.core.scene import Event, Scene
from rules.core.table import Table
from rules.core.words import listing
from sheets.access.seats import Seat
from sheets.models import Entry, Line
from sheets.storage import saving, shapes
from sheets.storage.saving import Changes

# Any other column of the table is a subject of its own.
SUBJECTS = {
    "hour": "clock",
    "fight_round": "fight",
    "fight_turn": "fight",
    "attacks_made": "fight",
    "combatants": "fight",
}


class Heading(NamedTuple):
    action: str
    title: str
    topic: str
    final: bool = False  # cannot be undone


def commit(seat: Seat, scene: Scene, after: Table, heading: Heading) -> int:
    before = scene.table
    changes = {
        key: saving.diff(shapes.CHARACTER, before.characters[key], character)
        for key, character in after.characters.items()
    }
    table_changes = saving.diff(shapes.TABLE, before, after)
    saving.save(shapes.CHARACTER, changes)
    saving.save(shapes.TABLE, {seat.campaign_id: table_changes})

    entry = Entry.objects.create(
        campaign_id=seat.campaign_id,
        revision=seat.revision,
        author_id=seat.player.pk,
        author_name=seat.player.username,
        action=heading.action,
        topic=heading.topic,
        title=scene.title or heading.title,
        hour=after.hour,
        rolled=bool(scene.dice.rolls),
        fatal=any(one.get("dead") == [False, True] for one in changes.values()),
        final=heading.final,
    )
    events: defaultdict[int | None, list[Event]] = defaultdict(list)
    for event in scene.events:
        # One who plays alone has no board, so their sheet tells the table's story too.
        alone = next(iter(after.characters), None) if seat.solo else None
        events[event.character_id or alone].append(event)

    lines = list(_table_lines(table_changes, events[None], scene.touched_fight))
    for key, character in after.characters.items():
        if changes[key] or events[key] or key in scene.touched or seat.solo:
            lines += _character_lines(scene, character, changes[key], events[key], heading.final)
    # In the order in which things happened, so that a cause comes before its effect.
    place = {key: number for number, (key, told) in enumerate(events.items()) if told}
    lines = sorted(lines or [Line()], key=lambda line: place.get(line.character_id, len(events)))
    for line in lines:
        line.entry_id = entry.pk
    Line.objects.bulk_create(lines)
    return entry.pk


def _table_lines(changes: Changes, events: list[Event], touched_fight: bool) -> Iterator[Line]:
    by_subject: dict[str, Changes] = {"fight": {}} if touched_fight else {}
    for key, change in changes.items():
        column = key.partition(".")[0]
        by_subject.setdefault(SUBJECTS.get(column, column), {})[key] = change
    for subject, part in (by_subject or ({"": {}} if events else {})).items():
        if subject == "fight":  # its counts would give away an NPC's STA and DEF
            yield Line(subject=subject, events=_stored(events), readers=Line.Readers.PLAYERS)
        readers = Line.Readers.GM if subject == "fight" else Line.Readers.ALL
        yield Line(subject=subject, changes=part, events=_stored(events), readers=readers)
        events = []


def _character_lines(
    scene: Scene, now: Character, changes: Changes, events: list[Event], final: bool
) -> Iterator[Line]:
    was = scene.table.characters[now.id]
    hourly = scene.hourly_rolls.get(now.id, [])
    yield Line(
        character_id=now.id,
        player_id=now.player_id,
        name=now.name,
        subject="character" if changes or now.id in scene.touched else "",
        readers=Line.Readers.GM if now.npc else Line.Readers.ALL,
        events=_stored(events),
        changes=changes,
        hourly_rolls=_stored_rolls(hourly),
        hourly_count=len(hourly),
        trail=[[scene.hour_of(now), now.hea]] if final else _trail(was, events),
    )
    if now.npc and not now.hidden and (public := _in_plain_sight(was, now, events)):
        yield Line(character_id=now.id, name=now.name, readers=Line.Readers.PLAYERS, events=public)


def _in_plain_sight(was: Character, now: Character, events: list[Event]) -> list[Any]:
    """What players can see happen to an NPC."""
    seen = _stored(event for event in events if event.public)
    if was.conditions != now.conditions:
        state = listing(c.replace("_", " ") for c in now.conditions) if now.conditions else "clear"
        seen.append([f"Condition: {state}.", []])
    return seen


def _trail(was: Character, events: list[Event]) -> list[list[int]] | None:
    points, hea = [], was.hea
    for event in events:
        if event.character_id and event.hea != hea:
            hea = event.hea
            points.append([event.hour, hea])
    return points or None


def _stored(events: Iterable[Event]) -> list[Any]:
    return [[event.text, _stored_rolls(event.rolls)] for event in events]


def _stored_rolls(rolls: Iterable[Roll]) -> list[Any]:
    return [
        [order, question.sides, face, typed, question.by, question.reason]
        for order, question, face, typed in rolls
    ]
