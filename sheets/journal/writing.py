"""Saving what a rule did, together with its journal entry."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from rules.core.character import Character
from rules.core.events import Event, Kind, Readers
from rules.core.scene import Scene
from rules.core.words import listing
from sheets.access.seats import Seat
from sheets.journal.stored import CHARACTER, FIGHT, stored_events, stored_rolls, subject_of
from sheets.models import Entry, Line
from sheets.storage import keys, saving, shapes
from sheets.storage.saving import Changes
from sheets.storage.unloaded import at_hand

# What players see befall an NPC, by the gravest of its new conditions.
IN_PLAIN_SIGHT = {
    "dead": Kind.DIED,
    "dying": Kind.DYING,
    "coma": Kind.COMATOSE,
    "heat_exhaustion": Kind.COLLAPSED,
    "frostbite": Kind.COLLAPSED,
    "knocked_out": Kind.KNOCKED_OUT,
}


class Heading(NamedTuple):
    action: str
    title: str
    topic: str
    final: bool = False  # cannot be undone


def commit(seat: Seat, scene: Scene, heading: Heading) -> int:
    """Write the difference between the scene's table before and now. Returns the entry's id."""
    characters = {one.id: one for one in at_hand(scene.table)}
    changes = {
        key: saving.diff(shapes.CHARACTER, scene.before.characters[key], character)
        for key, character in characters.items()
    }
    table_changes = saving.diff(shapes.TABLE, scene.before, scene.table)
    saving.save(shapes.CHARACTER, changes)
    saving.save(shapes.TABLE, {seat.campaign_id: table_changes})

    own = characters.get(seat.character_id or 0)
    entry = Entry.objects.create(
        campaign_id=seat.campaign_id,
        revision=seat.revision,
        version=keys.VERSION,
        author_id=seat.player.pk,
        author_name=seat.player.username,
        action=heading.action,
        topic=heading.topic,
        title=scene.title or heading.title,
        hour=scene.hour_of(own) if own else scene.hour,
        rolled=bool(scene.dice.rolls),
        fatal=any(event.kind is Kind.DIED for event in scene.events),
        final=heading.final,
    )
    events: defaultdict[int | None, list[Event]] = defaultdict(list)
    # One who plays alone has no board, so their sheet tells the table's story too.
    alone = next(iter(characters), None) if seat.solo else None
    for event in scene.events:
        events[event.character_id or alone].append(event)

    lines = list(_table_lines(table_changes, events[None], scene.touched_fight))
    for key, character in characters.items():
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
    by_subject: dict[str, Changes] = {FIGHT: {}} if touched_fight else {}
    for key, change in changes.items():
        by_subject.setdefault(subject_of(key), {})[key] = change
    told = stored_events(events)
    for subject, part in (by_subject or ({"": {}} if events else {})).items():
        if subject == FIGHT:  # its counts would give away an NPC's STA and DEF
            yield Line(subject=subject, events=told, readers=Readers.PLAYERS)
        readers = Readers.GM if subject == FIGHT else Readers.ALL
        yield Line(subject=subject, changes=part, events=told, readers=readers)
        told = []


def _character_lines(
    scene: Scene, now: Character, changes: Changes, events: list[Event], final: bool
) -> Iterator[Line]:
    """One line for all, or one for the GM and another for the players."""
    was = scene.before.characters[now.id]
    hourly = stored_rolls(scene.hourly_rolls.get(now.id, ()))
    whose = {"character_id": now.id, "player_id": now.player_id, "name": now.name}
    numbers = {"changes": changes, "hourly_rolls": hourly, "hourly_count": len(hourly)}
    shared = not now.npc and all(event.readers is Readers.ALL for event in events)
    yield Line(
        **whose | numbers,
        subject=CHARACTER if changes or now.id in scene.touched else "",
        readers=Readers.ALL if shared else Readers.GM,
        events=stored_events(event for event in events if event.readers is not Readers.PLAYERS),
        trail=[[scene.hour_of(now), now.hea]] if final else _trail(was, events),
    )
    if shared or now.hidden:
        return
    seen = stored_events(event for event in events if event.readers is not Readers.GM)
    if not now.npc:
        yield Line(**whose | numbers, readers=Readers.PLAYERS, events=seen)
    elif seen := seen + _new_condition(was, now):
        yield Line(**whose, readers=Readers.PLAYERS, events=seen)


def _new_condition(was: Character, now: Character) -> list[Any]:
    if was.conditions == now.conditions:
        return []
    state = listing(c.replace("_", " ") for c in now.conditions) if now.conditions else "clear"
    new = (IN_PLAIN_SIGHT.get(one) for one in now.conditions if one not in was.conditions)
    return [[f"Condition: {state}.", [], next(filter(None, new), Kind.OTHER).value]]


def _trail(was: Character, events: list[Event]) -> list[list[int]] | None:
    points, hea = [], was.hea
    for event in events:
        if event.character_id and event.hea != hea:
            hea = event.hea
            points.append([event.hour, hea])
    return points or None
