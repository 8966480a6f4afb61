"""What the passing of hours does to one character."""

from dataclasses import replace

from rules.body.timers import count_down, running
from rules.body.weather import endure_an_hour
from rules.core.character import Character
from rules.core.limits import LONGEST_SKIP
from rules.core.scene import Scene


def hours_to_next_change(character: Character, weather: str) -> int:
    """How far `live_through` may take this character in one step."""
    if not character.collapse and (character.weather_loss or character.exposed_to(weather)):
        return 1
    return min((timer.hours for timer in running(character)), default=LONGEST_SKIP)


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
