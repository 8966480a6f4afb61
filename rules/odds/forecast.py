"""The exact chance of collapsing in heat or cold, from the rules themselves.

Short of a collapse, the weather's dice decide nothing but the STA lost. So a character is first
carried through their timers, and a distribution over that loss then through the hours.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import fields
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import NamedTuple

from rules.body import timers, weather
from rules.core.character import Character
from rules.core.dice import Dice
from rules.core.house_rules import HouseRules
from rules.core.refusal import require
from rules.core.scene import Scene
from rules.core.table import Table
from rules.core.words import HOURS_IN_A_DAY
from rules.odds.chance import outcomes
from rules.time import hours_passing

LONGEST_FORECAST = 72
MOST_UNLIKE_DAYS = 200  # to one journey's forecast; six who camp in the open have about 30
TOO_LONG = "With so much STA, this is too long to work out. Try fewer days, or sheltered camps."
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
    ahead = tuple(_hours_ahead(character, table, hours))
    return list(_through(_rules_of(table), table.weather, ahead, character.weather_loss).by_hour)


def journey_chances(
    table: Table, characters: Iterable[Character], days: int, march: int, sheltered: bool
) -> list[Fraction]:
    """Each one's chance of a new collapse on the way, if it is continued whenever it stops."""
    rules, worked_out = _rules_of(table), dict[object, Losses]()

    def a_day(hours: tuple[Hour, ...], loss: int) -> Losses:
        if (hours, loss) not in worked_out:
            require(len(worked_out) < MOST_UNLIKE_DAYS, TOO_LONG, "Too long to work out")
            worked_out[hours, loss] = _through(rules, table.weather, hours, loss).standing
        return worked_out[hours, loss]

    def chance(one: Character) -> Fraction:
        ahead = list(_hours_ahead(one, table, days * HOURS_IN_A_DAY))
        # Whole numbers over one denominator, since fractions this long are slow to add.
        standing, whole = {one.weather_loss: 1}, 1
        for start in range(0, len(ahead), HOURS_IN_A_DAY):
            day = _in_camp(tuple(ahead[start : start + HOURS_IN_A_DAY]), march, sheltered)
            moves = {loss: a_day(day, loss) for loss in standing}
            parts = lcm(*(share.denominator for to in moves.values() for share in to.values()))
            following = Counter[int]()
            for loss, weight in standing.items():
                for result, share in moves[loss].items():
                    following[result or 0] += weight * share.numerator * parts // share.denominator
            standing, whole = following, whole * parts
        return 1 - Fraction(sum(standing.values()), whole)

    return [chance(one) if one.on_the_clock else Fraction() for one in characters]


@lru_cache(maxsize=256)
def _in_camp(day: tuple[Hour, ...], march: int, sheltered: bool) -> tuple[Hour, ...]:
    night = (hour._replace(outdoors=hour.outdoors and not sheltered) for hour in day[march:])
    return *day[:march], *night


def _rules_of(table: Table) -> HouseRules:
    return HouseRules(**{field.name: getattr(table, field.name) for field in fields(HouseRules)})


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


class Outlook(NamedTuple):
    by_hour: tuple[Fraction, ...]  # the chance of having collapsed
    standing: Losses  # at the end, for those who have not


@lru_cache(maxsize=512)
def _through(rules: HouseRules, sky: str, ahead: tuple[Hour, ...], lost: int) -> Outlook:
    standing: Losses = {lost: Fraction(1)}
    collapsed, by_hour = Fraction(), []
    for hour in ahead:
        following: Losses = defaultdict(Fraction)
        for loss, chance in standing.items():
            for result, share in _after_an_hour(rules, sky, hour, loss or 0).items():
                following[result] += chance * share
        collapsed += following[None]
        standing = {loss: chance for loss, chance in following.items() if loss is not None}
        by_hour.append(collapsed)
    return Outlook(tuple(by_hour), standing)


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
