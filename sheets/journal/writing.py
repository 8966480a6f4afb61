"""Saving what a rule did, together with its journal entry."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils import timezone

from rules.core.character import Character
from rules.core.dice import Dice
from rules.core.events import Event, Kind, Readers
from rules.core.scene import Scene, TableRule
from rules.core.words import listing
from sheets.access.seats import Seat
from sheets.journal import outbox, stored
from sheets.journal.obstacles import sheets_held_up_by
from sheets.journal.stored import (
    CHARACTER,
    FIGHT,
    TRIP,
    NewEntry,
    NewLine,
    as_json,
    stored_events,
    stored_rolls,
    subject_of,
)
from sheets.storage import saving, shapes
from sheets.storage.revisions import revise_for_players, revise_sheets
from sheets.storage.saving import Changes
from sheets.storage.statements import as_stored
from sheets.storage.unloaded import at_hand

GM, PLAYERS = Readers.GM.value, Readers.PLAYERS.value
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


def commit_rule(
    seat: Seat, heading: Heading, rule: TableRule, *args: Any, dice: Dice | None = None, **more: Any
) -> int:
    """For an errand, which plays its rules under the lock."""
    scene = Scene(seat.table, dice or Dice())
    scene.step(rule, *args, **more)
    return commit(seat, scene, heading)


def commit(seat: Seat, scene: Scene, heading: Heading) -> int:
    """Write the difference between the scene's table before and now. Returns the entry's id."""
    characters = {one.id: one for one in at_hand(scene.table)}
    changes = {
        key: saving.diff(shapes.CHARACTER, scene.before.characters[key], character)
        for key, character in characters.items()
    }
    table_changes = saving.diff(shapes.TABLE, scene.before, scene.table)
    saving.save(shapes.CHARACTER, changes)
    added = {
        key.partition(".")[0] for one in changes.values() for key in one if one[key][0] is None
    }
    saving.require_room_for_rows(seat.campaign_id, added)
    saving.save(shapes.TABLE, {seat.campaign_id: table_changes})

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
    lines = sorted(lines or [NewLine()], key=lambda line: place.get(line.character, len(events)))
    touched = {line.character for line in lines if line.character}
    every_sheet = any(not line.character and line.readers != GM for line in lines)
    shows = every_sheet or any(
        not (characters[key].hidden and scene.before.characters[key].hidden) for key in touched
    )
    if shows:
        revise_for_players(seat.campaign_id, every_sheet=every_sheet)
    own = characters.get(seat.character_id or 0)
    entry = NewEntry(
        campaign=seat.campaign_id,
        revision=seat.revision + shows,
        at=as_stored(timezone.now()),
        author=seat.player.pk,
        author_name=seat.player.username,
        action=heading.action,
        topic=heading.topic,
        title=scene.title or heading.title,
        hour=scene.hour_of(own) if own else scene.hour,
        rolled=bool(scene.dice.rolls),
        fatal=any(event.kind is Kind.DIED for event in scene.events),
        final=heading.final,
    )
    [entry_id] = stored.insert([entry], [lines])
    revise_sheets(touched | sheets_held_up_by(entry_id) if shows and not every_sheet else touched)
    outbox.post_news_of(seat, scene, entry_id)
    return entry_id


def _table_lines(changes: Changes, events: list[Event], touched_fight: bool) -> Iterator[NewLine]:
    by_subject: dict[str, Changes] = {FIGHT: {}} if touched_fight else {}
    for key, change in changes.items():
        by_subject.setdefault(subject_of(key), {})[key] = change
    if TRIP in by_subject:  # those who set out may include a hidden NPC
        yield NewLine(subject=TRIP, changes=as_json(by_subject.pop(TRIP)), readers=GM)
    for subject, part in (by_subject or ({"": {}} if events else {})).items():
        line = NewLine(
            subject=subject, changes=as_json(part), events=as_json(stored_events(events))
        )
        seen = [event for event in events if event.readers is Readers.ALL]
        # A fight's counts would give away an NPC's STA and DEF.
        if subject == FIGHT or seen != events:
            if subject or seen:
                yield NewLine(subject=subject, events=as_json(stored_events(seen)), readers=PLAYERS)
            line = line._replace(readers=GM)
        yield line
        events = []


def _character_lines(
    scene: Scene, now: Character, changes: Changes, events: list[Event], final: bool
) -> Iterator[NewLine]:
    """One line for all, or one for the GM and another for the players."""
    was, hourly = scene.before.characters[now.id], scene.hourly_rolls.get(now.id, ())
    trail = [[scene.hour_of(now), now.hea]] if final else _trail(was, events)
    line = NewLine(
        character=now.id,
        player=now.player_id,
        name=now.name,
        subject=CHARACTER if changes or now.id in scene.touched else "",
        events=as_json(stored_events(one for one in events if one.readers is not Readers.PLAYERS)),
        changes=as_json(changes),
        hourly_rolls=as_json(stored_rolls(sorted(hourly))),
        hourly_count=len(hourly),
        trail=as_json(trail) if trail else None,
    )
    if not now.npc and all(event.readers is Readers.ALL for event in events):
        yield line
        return
    yield line._replace(readers=GM)
    seen = stored_events(event for event in events if event.readers is not Readers.GM)
    if not now.npc:
        yield line._replace(readers=PLAYERS, subject="", events=as_json(seen), trail=None)
    elif not now.hidden and (seen := seen + _new_condition(was, now)):
        yield NewLine(now.id, name=now.name, readers=PLAYERS, events=as_json(seen))


def _new_condition(was: Character, now: Character) -> list[Any]:
    if was.conditions == now.conditions:
        return []
    state = listing(c.replace("_", " ") for c in now.conditions) if now.conditions else "clear"
    new = (IN_PLAIN_SIGHT.get(one) for one in now.conditions if one not in was.conditions)
    return [[f"Condition: {state}.", [], next(filter(None, new), Kind.OTHER).value]]


def _trail(was: Character, events: list[Event]) -> list[list[int]]:
    points, hea = [], was.hea
    for event in events:
        if event.character_id and event.hea != hea:
            hea = event.hea
            points.append([event.hour, hea])
    return points
