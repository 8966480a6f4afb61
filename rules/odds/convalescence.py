"""What each way of getting well is likely to take, and whether the hours at hand will reach."""

from fractions import Fraction
from functools import lru_cache, partial
from math import ceil, comb
from typing import NamedTuple

from rules.body import hospital, timers
from rules.body.recovery import HEA_TO_A_PIP, REST_DIE
from rules.core.character import Character
from rules.core.frozen import replace
from rules.core.table import Table
from rules.odds.chance import outcomes


class Prospect(NamedTuple):
    hours: int  # on average
    fee: int  # on average
    reaches: Fraction  # the chance of being well within the hours


def by_rest(character: Character, table: Table, hours: int) -> Prospect:
    """It leaves out the little that a coma gives back by itself."""
    pips, first = (
        ceil((character.hea_max - character.hea) / HEA_TO_A_PIP),
        character.rest_wait_hours,
    )
    if first > hours:
        rests = 0
    else:
        rests = 1 + (hours - first) // table.rest_wait if table.rest_wait else pips
    average = first + round((_average_rests(pips) - 1) * table.rest_wait)
    return Prospect(average, 0, _chance_within(pips, min(rests, pips)))


@lru_cache(maxsize=512)
def _average_rests(pips: int) -> float:
    needed = [0.0] * REST_DIE
    for _ in range(pips):
        needed = [*needed[1:], 1 + sum(needed) / REST_DIE]
    return needed[-1]


@lru_cache(maxsize=512)
def _chance_within(pips: int, rests: int) -> Fraction:
    """That so many dice come to `pips` or more, by inclusion and exclusion."""
    tops = range(pips - 1, rests - 1, -REST_DIE)
    short = sum(
        (-1) ** over * comb(rests, over) * comb(top, rests) for over, top in enumerate(tops)
    )
    return 1 - Fraction(short, REST_DIE**rests)


def in_hospital(character: Character, table: Table, hours: int) -> Prospect:
    stays = [(replace(character, hansatsu=0), Fraction(1))]
    if not character.stay:
        stays = list(outcomes(table, partial(hospital.admit, stays[0][0]), hospital.DAYS))
    return Prospect(
        hours=round(sum(timers.STAY.left(one) * chance for one, chance in stays)),
        fee=round(sum(-one.hansatsu * chance for one, chance in stays)),
        reaches=sum(
            (chance for one, chance in stays if timers.STAY.left(one) <= hours), Fraction()
        ),
    )
