"""Moving the campaign's clock."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.body.timers import Timer, running
from rules.body.weather import felled
from rules.core.character import Character
from rules.core.events import Kind
from rules.core.frozen import replace
from rules.core.limits import GAME_HOUR
from rules.core.refusal import require
from rules.core.scene import Scene
from rules.core.table import Table
from rules.core.trip import HOSPITAL, REST, SKIP
from rules.core.words import duration, signed
from rules.fights.fight import settle_turn
from rules.time.hours_passing import play_hours


class Coming(NamedTuple):
    hours: int
    character_id: int
    name: str
    what: str
    timer: Timer


def timeline(characters: Iterable[Character]) -> list[Coming]:
    """What the clock will bring, soonest first, and within an hour in the order of play."""
    coming = (
        Coming(one.hours, character.id, character.name, one.what, one.timer)
        for character in characters
        if character.on_the_clock
        for one in running(character)
    )
    return sorted(coming, key=lambda one: one.hours)


def require_nobody_dying(characters: Iterable[Character]) -> None:
    for character in characters:
        require(
            not (character.dying and character.on_the_clock),
            f"The clock stands still until {character.name} takes the Fortitude Test.",
            "A test is owed",
        )


def require_free_clock(table: Table) -> None:
    require(not table.downtime, "The clock waits until the downtime ends.", "In downtime")
    require_nobody_dying(table.characters.values())


def hour_after(table: Table, hours: int) -> int:
    require(table.hour + hours <= GAME_HOUR[1], "The calendar ends here.")
    return table.hour + hours


def advance(table: Table, scene: Scene, hours: int) -> Table:
    require_free_clock(table)
    planned = hour_after(table, hours)
    after, _ = pass_hours(table, scene, hours)
    passed = after.hour - table.hour
    scene.title = f"{duration(passed)} {'passes' if passed in (1, 24) else 'pass'}"
    tell_the_weather(table, after, scene)
    return stop_early(after, scene, SKIP, planned - after.hour)


def pass_hours(table: Table, scene: Scene, hours: int) -> tuple[Table, bool]:
    """The table after them, and whether they ended with a collapse."""
    after = _play_table(table, scene, table.hour + hours)
    collapsed = any(map(felled, table.characters.values(), after.characters.values()))
    return moved_on(after), collapsed


def moved_on(table: Table) -> Table:
    """Once the clock has moved, what had stopped early cannot be continued."""
    return replace(table, trip=SKIP, trip_hours=0)


def tell_the_weather(before: Table, after: Table, scene: Scene) -> None:
    for was, now in zip(before.characters.values(), after.characters.values(), strict=True):
        if now.weather_loss != was.weather_loss and not now.dead:
            change = signed(was.weather_loss - now.weather_loss)
            scene.tell(now, f"Weather: {change} STA, now {now.effective['sta']}.")


def stop_early(table: Table, scene: Scene, trip: str, short: int) -> Table:
    """The hours that are `short`, if any are, can be continued."""
    if not short:
        return table
    # A recovery's hours are only the most that it may take.
    by = "" if trip in (REST, HOSPITAL) else f", {duration(short)} short"
    scene.announce(f"The clock stopped early{by}: a collapse.", Kind.STOPPED_EARLY)
    return replace(table, trip=trip, trip_hours=short)


def _play_table(table: Table, scene: Scene, end: int) -> Table:
    """A fight with nobody awake goes hour by hour, so that the first to wake gets the turn."""
    while table.hour < end and _waits_for_a_waker(table):
        before = table.characters.values()
        table = settle_turn(_play_stretch(table, scene, table.hour + 1), scene)
        if any(map(felled, before, table.characters.values())):
            return table
    return _play_stretch(table, scene, end)


def _waits_for_a_waker(table: Table) -> bool:
    return not table.fight_turn and any(not table.characters[c.slot].dead for c in table.order)


def _play_stretch(table: Table, scene: Scene, end: int) -> Table:
    before = [character for character in table.characters.values() if character.on_the_clock]
    after, reached = play_hours(before, scene, table.hour, end, table.weather)
    return replace(table.with_characters(*after), hour=reached)


def advance_to_next(table: Table, scene: Scene) -> Table:
    require_free_clock(table)
    coming = timeline(table.characters.values())
    require(coming, "Nothing is waiting on the clock.")
    return advance(table, scene, coming[0].hours)


def pass_as_a_step(table: Table, scene: Scene, hours: int) -> tuple[Table, bool]:
    """`pass_hours` within a longer action. As after one by hand, a fight's turn is settled."""
    table, collapsed = pass_hours(table, scene, hours)
    return settle_turn(table, scene), collapsed
