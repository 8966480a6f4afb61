"""What the passing of hours does to one character."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rules.body.hospital import discharge, update_stay
from rules.body.recovery import coma_day
from rules.body.weather import endure_an_hour, exposed
from rules.core.character import Character
from rules.core.limits import LONGEST_SKIP
from rules.core.scene import Scene


class Timer(NamedTuple):
    hours: int
    what: str  # follows the character's name


def running(character: Character) -> Iterator[Timer]:
    if character.intoxication_hours:
        yield Timer(character.intoxication_hours, "sobers up")
    if character.knockout_hours:
        yield Timer(character.knockout_hours, "wakes")
    for effect in character.named_effects:
        if effect.hours:
            yield Timer(effect.hours, f"is free of {effect.name}")
    if character.rest_wait_hours:
        yield Timer(character.rest_wait_hours, "can rest again")
    if stay := character.stay:
        yield Timer(stay.hours_left, "leaves hospital")
    if character.coma_hours:
        yield Timer(character.coma_hours, "gains a coma day")


def hours_to_next_change(character: Character, weather: str) -> int:
    """How far `live_through` may take this character in one step."""
    if not character.collapse and (character.weather_loss or exposed(character, weather)):
        return 1
    return min((timer.hours for timer in running(character)), default=LONGEST_SKIP)


def live_through(character: Character, scene: Scene, hours: int, weather: str) -> Character:
    """Timers, then the coma, then the weather. Only the last of the hours may be eventful."""
    # Read first: the hour in which a stay ends counts as spent in hospital.
    outdoors = exposed(character, weather)
    return feel_weather(count_down(character, scene, hours), scene, weather, outdoors)


def feel_weather(character: Character, scene: Scene, weather: str, outdoors: bool) -> Character:
    if character.collapse:
        return character
    if outdoors:
        return endure_an_hour(character, scene, weather)
    return replace(character, weather_loss=0) if character.weather_loss else character


def count_down(character: Character, scene: Scene, hours: int) -> Character:
    if character.intoxication_hours:
        character = set_intoxication(character, scene, character.intoxication_hours - hours)
    if character.knockout_hours:
        character = set_knockout(character, scene, character.knockout_hours - hours)
    if character.named_effects:
        character = _wear_off(character, scene, hours)
    if character.rest_wait_hours:
        character = set_rest_wait(character, scene, character.rest_wait_hours - hours)
    if stay := character.stay:
        character = set_stay(character, scene, stay.hours_left - hours)
    if character.coma_hours:
        character = set_coma_count(character, scene, character.coma_hours - hours)
    return character


def set_intoxication(character: Character, scene: Scene, hours: int) -> Character:
    if hours:
        return replace(character, intoxication_hours=hours)
    return scene.tell(replace(character, intoxication=0, intoxication_hours=0), "Sobers up.")


def set_knockout(character: Character, scene: Scene, hours: int) -> Character:
    character = replace(character, knockout_hours=hours)
    return character if hours else scene.tell(character, "Wakes up.")


def set_rest_wait(character: Character, scene: Scene, hours: int) -> Character:
    character = replace(character, rest_wait_hours=hours)
    return character if hours else scene.tell(character, "Can rest again.")


def set_stay(character: Character, scene: Scene, hours: int) -> Character:
    return update_stay(character, hours_left=hours) if hours else discharge(character, scene)


def set_coma_count(character: Character, scene: Scene, hours: int) -> Character:
    return replace(character, coma_hours=hours) if hours else coma_day(character, scene)


def _wear_off(character: Character, scene: Scene, hours: int) -> Character:
    lasting = []
    for effect in character.named_effects:
        if effect.hours == hours:
            scene.tell(character, f"{effect.name} ends.")
        else:
            lasting.append(replace(effect, hours=effect.hours - hours) if effect.hours else effect)
    return replace(character, named_effects=tuple(lasting))
