"""The one table of timers. The clock, the timeline, corrections, death and the database read it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.body.hospital import discharge, update_stay
from rules.body.recovery import coma_day
from rules.core.character import Character
from rules.core.events import Kind
from rules.core.frozen import replace
from rules.core.limits import TIMER, Range
from rules.core.scene import Scene
from rules.core.words import HOURS_IN_A_DAY

Ending = Callable[[Character, Scene], Character]


class Countdown(NamedTuple):
    hours: int
    what: str  # follows the character's name
    timer: "Timer"


@dataclass(frozen=True)
class Timer:
    """Hours that a character keeps in `field`."""

    key: str  # its name in the API
    name: str
    coming: str  # on the timeline
    ending: Ending
    field: str = ""
    takes_along: tuple[str, ...] = ()  # numbers that are 0 once it is
    span: Range = TIMER

    def left(self, character: Character) -> int:
        return int(getattr(character, self.field))

    def wound_to(self, character: Character, hours: int) -> Character:
        numbers: dict[str, Any] = {} if hours else dict.fromkeys(self.takes_along, 0)
        numbers[self.field] = hours
        return replace(character, **numbers)

    def set(self, character: Character, scene: Scene, hours: int) -> Character:
        character = self.wound_to(character, hours)
        return character if hours else self.ending(character, scene)

    def countdowns(self, character: Character) -> Iterator[Countdown]:
        if hours := self.left(character):
            yield Countdown(hours, self.coming, self)

    def run_down(self, character: Character, scene: Scene, hours: int) -> Character:
        left = self.left(character)
        return self.set(character, scene, left - hours) if left else character

    def stopped_by_death(self, character: Character) -> Character:
        return self.wound_to(character, 0)


class StayTimer(Timer):
    """Its hours are on the hospital stay under way."""

    def left(self, character: Character) -> int:
        return stay.hours_left if (stay := character.stay) else 0

    def wound_to(self, character: Character, hours: int) -> Character:
        return update_stay(character, hours_left=hours)

    def stopped_by_death(self, character: Character) -> Character:
        return update_stay(character, ended="died") if character.stay else character


class EffectTimers(Timer):
    """Each named effect has hours of its own, and is re-timed by editing it."""

    def countdowns(self, character: Character) -> Iterator[Countdown]:
        for effect in character.named_effects:
            if effect.hours:
                yield Countdown(effect.hours, f"{self.coming} {effect.name}", self)

    def run_down(self, character: Character, scene: Scene, hours: int) -> Character:
        if not character.named_effects:
            return character
        lasting = []
        for effect in character.named_effects:
            if effect.hours == hours:
                scene.tell(character, f"{effect.name} ends.")
            else:
                lasting.append(replace(effect, hours=max(0, effect.hours - hours)))
        return replace(character, named_effects=tuple(lasting))

    def stopped_by_death(self, character: Character) -> Character:
        return replace(character, named_effects=())


def saying(text: str, kind: Kind = Kind.OTHER) -> Ending:
    return lambda character, scene: scene.tell(character, text, kind)


# fmt: off
# In the order in which they go down within an hour.
TIMERS = (
    Timer("intoxication", "Alcohol", "sobers up", saying("Sobers up.", Kind.SOBERED),
          "intoxication_hours", takes_along=("intoxication",)),
    KNOCKOUT := Timer("knockout", "Knockout", "wakes", saying("Wakes up.", Kind.WOKE),
                      "knockout_hours"),
    EffectTimers("", "Effects", "is free of", saying("")),
    REST_WAIT := Timer("rest_wait", "Wait for a rest", "can rest again", saying("Can rest again."),
                       "rest_wait_hours"),
    STAY := StayTimer("hospital", "Hospital stay", "leaves hospital", discharge),
    COMA := Timer("coma_day", "Next HEA in the coma", "regains some HEA", coma_day,
                  "coma_hours", span=(0, HOURS_IN_A_DAY)),
)
# fmt: on
BY_KEY = {timer.key: timer for timer in TIMERS if timer.key}
FIELD_RANGES = {timer.field: timer.span for timer in TIMERS if timer.field}


def running(character: Character) -> Iterator[Countdown]:
    for timer in TIMERS:
        yield from timer.countdowns(character)


def count_down(character: Character, scene: Scene, hours: int) -> Character:
    """No further than the first of them to end."""
    for timer in TIMERS:
        character = timer.run_down(character, scene, hours)
    return character
