"""Days of routine, retold in a few lines for each character, with their dice folded away."""

from collections.abc import Iterable, Iterator

from rules.core.events import FALLS, Event, Kind
from rules.core.scene import Scene
from rules.core.words import HOURS_IN_A_DAY

NOTABLE = FALLS | {
    *(Kind.ACCOUNT, Kind.PASSED_OVER, Kind.HURT, Kind.SURVIVED, Kind.OUT_OF_COMA, Kind.WOKE),
    *(Kind.SCARRED, Kind.ADMITTED, Kind.DISCHARGED),
}


def keep_the_notable(scene: Scene, since: int) -> list[Event]:
    """Take back what was told `since`, and return those events that an account must not drop."""
    kept = []
    for event in scene.take_back(since):
        if not event.character_id or event.kind in NOTABLE:
            kept.append(event)
        elif event.rolls:
            scene.hourly_rolls[event.character_id] += event.rolls
    return kept


def by_day(events: Iterable[Event]) -> list[Event]:
    """Each with its day. Where one character's days go alike, they share a line."""
    lines: list[tuple[int, Event]] = []
    newest: dict[int | None, int] = {}
    for event in events:
        place = newest.get(event.character_id)
        if place is not None and _same_again(lines[place][1], event):
            lines[place] = lines[place][0], event
        else:
            newest[event.character_id] = len(lines)
            lines.append((_day(event), event))
    return list(_dated(lines))


def _same_again(earlier: Event, event: Event) -> bool:
    return (earlier.text, earlier.hea) == (event.text, event.hea) and not event.rolls


def _day(event: Event) -> int:
    return event.hour // HOURS_IN_A_DAY + 1


def _dated(lines: Iterable[tuple[int, Event]]) -> Iterator[Event]:
    """A character's day is named once, however much happened on it."""
    named: dict[int, str] = {}
    for first, event in lines:
        days = f"Day {first}" if first == _day(event) else f"Days {first}–{_day(event)}"
        if event.character_id and named.get(event.character_id) != days:
            named[event.character_id] = days
            event = event._replace(text=f"{days}: {event.text}")
        yield event
