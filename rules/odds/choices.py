"""The exact odds of what a player is about to choose, from the rules themselves."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from rules.body import alcohol, falling, food, hospital, recovery
from rules.core.character import Character
from rules.core.frozen import replace
from rules.core.needs import require_not
from rules.core.scene import Scene
from rules.core.table import Table
from rules.fights import attack
from rules.odds.chance import outcomes
from rules.time import hours_passing

Rule = Callable[[Scene], Character]


class Spread(NamedTuple):
    low: int
    high: int
    average: Fraction


class DrinkOdds(NamedTuple):
    takes_hold: Fraction
    knocks_out: Fraction


class StayOdds(NamedTuple):
    hea: int
    days: Spread
    fee: Spread


def spread(results: Iterable[tuple[int, Fraction]]) -> Spread:
    pairs = list(results)
    values = [value for value, _ in pairs]
    return Spread(min(values), max(values), sum((v * chance for v, chance in pairs), Fraction()))


def drink_odds(character: Character, table: Table, cup: Rule) -> DrinkOdds:
    takes_hold = knocks_out = Fraction()
    for after, chance in outcomes(table, cup, alcohol.TOLERANCE):
        takes_hold += chance * (after.intoxication > character.intoxication)
        knocks_out += chance * (not after.awake)
    return DrinkOdds(takes_hold, knocks_out)


def healing_odds(character: Character, table: Table, remedy: Rule) -> Spread:
    """The HEA that a meal or a rest gives, after the cap."""
    results = outcomes(table, remedy, food.FAVORITE_FOOD, recovery.REST)
    return spread((after.hea - character.hea, chance) for after, chance in results)


def stay_odds(character: Character, table: Table) -> StayOdds:
    # From an empty purse, since a debt near its limit would refuse the longer stays.
    penniless = replace(character, hansatsu=0)
    results = list(outcomes(table, partial(hospital.admit, penniless), hospital.DAYS))
    [(cured, _)] = outcomes(table, partial(hospital.discharge, results[0][0]))
    return StayOdds(
        hea=cured.hea - character.hea,
        days=spread((after.hospital_stays[-1].days, chance) for after, chance in results),
        fee=spread((-after.hansatsu, chance) for after, chance in results),
    )


def hours_to_come_round(character: Character, table: Table) -> Spread:
    """For someone in a coma who is left alone, out of the weather."""
    require_not(character, character.dead or character.dying, "past coming round")

    def wake(scene: Scene) -> int:
        sleeper, waited = character, 0
        while not sleeper.awake:
            step = hours_passing.hours_to_next_change(sleeper, "mild")
            sleeper = hours_passing.live_through(sleeper, scene, step, "mild")
            waited += step
        return waited

    return spread(outcomes(table, wake, falling.KNOCKOUT_HOURS))


def hit_chance(
    attacker: Character, table: Table, strike: attack.Strike, reacting: bool
) -> Fraction:
    if not reacting:
        return Fraction(1)
    results = outcomes(table, lambda scene: attack.exchange(attacker, scene, strike), attack.ACTION)
    return sum((chance for roll, chance in results if roll.won), Fraction())
