"""The exact chance of collapsing in heat or cold, from the rules themselves.

Short of a collapse, the weather's dice decide nothing but the STA lost. So a character is first
carried through their timers, and a distribution over that loss then through the hours.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import fields
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.body import timers, weather
from rules.core.character import Character
from rules.core.dice import Dice
from rules.core.house_rules import HouseRules
from rules.core.scene import Scene
from rules.core.table import Table
from rules.odds.chance import outcomes
from rules.time import hours_passing

LONGEST_FORECAST = 72
Losses = dict[int | None, Fraction]  # the chance of each loss of STA; None is a collapse


class Hour(NamedTuple):
    """All that one hour's weather reads of a character, but for what it has already taken."""

    stamina: int
    outdoors: bool
    collapse: str


def collapse_chances(character: Character, table: Table, hours: int) -> list[Fraction]:
    """The chance of a new collapse by the end of each of the next `hours`."""
    if not character.on_the_clock:
        return [Fraction()] * hours
    rules = HouseRules(**{field.name: getattr(table, field.name) for field in fields(HouseRules)})
    ahead = tuple(_hours_ahead(character, table, hours))
    return list(_by_hour(rules, table.weather, ahead, character.weather_loss))


def _hours_ahead(character: Character, table: Table, hours: int) -> Iterator[Hour]:
    def hour(outdoors: bool) -> Hour:
        return Hour(character.stamina, outdoors, character.collapse)

    scene = Scene(table, Dice(roller=lambda sides: 1))  # how long a knockout lasts is no matter
    while hours:
        step = min([hours, *(timer.hours for timer in timers.running(character))])
        outdoors = character.exposed_to(table.weather)
        yield from [hour(outdoors)] * (step - 1)
        character = timers.count_down(character, scene, step)
        yield hour(outdoors)
        hours -= step


@lru_cache(maxsize=256)
def _by_hour(
    rules: HouseRules, sky: str, ahead: tuple[Hour, ...], lost: int
) -> tuple[Fraction, ...]:
    standing, collapsed, by_hour = {lost: Fraction(1)}, Fraction(), []
    for hour in ahead:
        following: Losses = defaultdict(Fraction)
        for loss, chance in standing.items():
            for result, share in _after_an_hour(rules, sky, hour, loss).items():
                following[result] += chance * share
        collapsed += following[None]
        standing = {loss: chance for loss, chance in following.items() if loss is not None}
        by_hour.append(collapsed)
    return tuple(by_hour)


@lru_cache(maxsize=4_096)
def _after_an_hour(rules: HouseRules, sky: str, hour: Hour, loss: int) -> Losses:
    anyone = Character(
        name="",
        hea=100,
        hea_max=100,
        base_sta=hour.stamina,
        weather_loss=loss,
        collapse=hour.collapse,
    )
    results: Losses = defaultdict(Fraction)
    for after, chance in outcomes(
        Table(**vars(rules)),
        lambda scene: hours_passing.feel_weather(anyone, scene, sky, hour.outdoors),
        weather.ODDS_AND_EVENS,
    ):
        results[None if weather.felled(anyone, after) else after.weather_loss] += chance
    return results
