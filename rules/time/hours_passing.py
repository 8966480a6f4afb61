"""What the passing of hours does to characters."""

import heapq

from rules.body.timers import count_down, running
from rules.body.weather import collapse, endure_an_hour, felled, odds_and_evens, toll
from rules.core.character import Character
from rules.core.frozen import replace
from rules.core.limits import LONGEST_SKIP
from rules.core.scene import Scene


def hours_to_next_timer(character: Character) -> int:
    return min((timer.hours for timer in running(character)), default=LONGEST_SKIP)


def hours_to_next_change(character: Character, weather: str) -> int:
    """Until the next hour in which a timer ends or the weather has a say."""
    if not character.collapse and (character.weather_loss or character.exposed_to(weather)):
        return 1
    return hours_to_next_timer(character)


def live_through(character: Character, scene: Scene, hours: int, weather: str) -> Character:
    """Timers, then the coma, then the weather. Only the last of the hours may be eventful."""
    # Read first: the hour in which a stay ends counts as spent in hospital.
    outdoors = character.exposed_to(weather)
    return feel_weather(count_down(character, scene, hours), scene, weather, outdoors)


def feel_weather(character: Character, scene: Scene, weather: str, outdoors: bool) -> Character:
    if character.collapse:
        return character
    if outdoors:
        return endure_an_hour(character, scene, weather)
    return replace(character, weather_loss=0) if character.weather_loss else character


class _Passage:
    """One character's way through the hours.

    Until a timer ends, an hour in the weather changes nothing but the STA lost. That is kept here,
    and the character is brought up to date only when something happens.
    """

    def __init__(self, character: Character, hour: int, weather: str) -> None:
        self.weather = weather
        self._become(character, hour)

    def _become(self, character: Character, hour: int) -> None:
        self.character, self.as_of, self.loss = character, hour, character.weather_loss
        self.next_hour = hour + hours_to_next_change(character, self.weather)
        self.rolls_until = 0
        if character.exposed_to(self.weather) and not character.collapse:
            self.rolls_until = hour + hours_to_next_timer(character)

    def at(self, scene: Scene) -> Character:
        """At an hour in which no timer ends."""
        if scene.hour == self.as_of:
            return self.character
        character = replace(self.character, weather_loss=self.loss)
        return count_down(character, scene, scene.hour - self.as_of)

    def play(self, scene: Scene) -> bool:
        """Play `next_hour`. Returns whether it brought a collapse."""
        was = self.character
        if scene.hour < self.rolls_until:
            passed = odds_and_evens(was, scene)
            self.loss, collapses = toll(scene.table, was.stamina, self.loss, passed)
            if not collapses:
                self.next_hour += 1
                return False
            now = collapse(self.at(scene), scene, self.weather)
        else:
            behind = replace(was, weather_loss=self.loss)
            now = live_through(behind, scene, scene.hour - self.as_of, self.weather)
        self._become(now, scene.hour)
        return felled(was, now)


def play_hours(
    characters: list[Character], scene: Scene, start: int, end: int, weather: str
) -> tuple[list[Character], int]:
    """Play up to `end`, or to the end of the first hour in which anyone collapses.

    Each character jumps straight to their next eventful hour. The queue is ordered by hour and
    then by sheet, so the dice fall exactly as they would hour by hour.
    """
    passages = [_Passage(character, start, weather) for character in characters]
    queue = sorted((passage.next_hour, place) for place, passage in enumerate(passages))
    while queue and queue[0][0] <= end:
        scene.hour, place = queue[0]
        if passages[place].play(scene):
            end = scene.hour
        heapq.heapreplace(queue, (passages[place].next_hour, place))
    scene.hour = end
    scene.touched.update(character.id for character in characters)
    return [passage.at(scene) for passage in passages], end
