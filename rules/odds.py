"""The exact odds of what a player is about to choose, from the rules themselves."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from rules import alcohol, attack, food, hospital, injury, recovery, timers, weather
from rules.chance import outcomes
from rules.character import Character
from rules.needs import require_not
from rules.scene import Scene
from rules.table import Table

LONGEST_FORECAST = 72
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
    def whole_stay(scene: Scene) -> Character:
        # From an empty purse, since a debt near its limit would refuse the longer stays.
        return hospital.discharge(hospital.admit(replace(character, hansatsu=0), scene), scene)

    results = list(outcomes(table, whole_stay, hospital.DAYS))
    return StayOdds(
        hea=results[0][0].hea - character.hea,
        days=spread((after.hospital_stays[-1].days, chance) for after, chance in results),
        fee=spread((-after.hansatsu, chance) for after, chance in results),
    )


def hours_to_come_round(character: Character, table: Table) -> Spread:
    """For someone in a coma who is left alone, out of the weather."""
    require_not(character, character.dead or character.dying, "past coming round")

    def wake(scene: Scene) -> int:
        sleeper, waited = character, 0
        while not sleeper.awake:
            step = timers.hours_to_next_change(sleeper, "mild")
            sleeper = timers.live_through(sleeper, scene, step, "mild")
            waited += step
        return waited

    return spread(outcomes(table, wake, injury.KNOCKOUT_HOURS))


def hit_chance(
    attacker: Character, table: Table, strike: attack.Strike, reacting: bool
) -> Fraction:
    results = outcomes(
        table, lambda scene: attack.lands(attacker, scene, strike, reacting), attack.ACTION
    )
    return sum((chance for hit, chance in results if hit), Fraction())


def collapse_chances(character: Character, table: Table, hours: int) -> list[Fraction]:
    """The chance of a new collapse by the end of each of the next `hours`.

    Short of a collapse, the dice decide nothing but the STA lost. So one character is carried
    through the timers, beside a distribution over that loss.
    """
    standing = {character.weather_loss: Fraction(1)} if character.on_the_clock else {}
    collapsed, by_hour = Fraction(), []
    known: dict[tuple[int, bool, str, int], dict[int | None, Fraction]] = {}
    for _ in range(hours):
        outdoors = weather.exposed(character, table.weather)
        character = _an_hour_of_timers(character, table)
        stamina = character.base_sta + sum(e.change_sta for e in character.named_effects)
        following: defaultdict[int | None, Fraction] = defaultdict(Fraction)
        for loss, chance in standing.items():
            situation = (stamina, outdoors, character.collapse, loss)
            if situation not in known:
                known[situation] = _an_hour_of_weather(character, table, outdoors, loss)
            for result, share in known[situation].items():
                following[result] += chance * share
        collapsed += following[None]
        standing = {loss: chance for loss, chance in following.items() if loss is not None}
        by_hour.append(collapsed)
    return by_hour


def _an_hour_of_timers(character: Character, table: Table) -> Character:
    [(after, _)] = outcomes(table, lambda scene: timers.count_down(character, scene, 1))
    return after


def _an_hour_of_weather(
    character: Character, table: Table, outdoors: bool, loss: int
) -> dict[int | None, Fraction]:
    """The chance of each loss of STA after the hour. None stands for a collapse."""
    before = replace(character, weather_loss=loss)
    results: defaultdict[int | None, Fraction] = defaultdict(Fraction)
    for after, chance in outcomes(
        table,
        lambda scene: timers.feel_weather(before, scene, table.weather, outdoors),
        weather.ODDS_AND_EVENS,
    ):
        results[None if weather.felled(before, after) else after.weather_loss] += chance
    return results
