"""An encounter's forecast, for the page and the API."""

import random
import time
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from rules.core.character import Character
from rules.odds import battle
from sheets.access.seats import Seat
from sheets.operations.encounters import Encounter, creatures_of
from sheets.operations.npcs import as_an_npc

# It stops at the first of these pairs of runs and seconds that it has reached.
ENOUGH = ((1_000, 0.0), (200, 1.0), (1, 5.0))


class Forecast(NamedTuple):
    runs: int
    wins: float
    falls: float
    dies: float
    rounds: float
    margin: float  # of each chance, at most, 19 times in 20
    tactics: str = battle.TACTICS


def forecast(seat: Seat, encounter: Encounter, characters: list[Character]) -> Forecast:
    cast = [as_an_npc(one) for one, count in creatures_of(seat, encounter) for _ in range(count)]
    chance, began, played = random.Random(), time.monotonic(), []
    for run in battle.runs(seat.table, characters, cast, lambda sides: chance.randrange(sides) + 1):
        played.append(run)
        spent = time.monotonic() - began
        if any(len(played) >= runs and spent >= seconds for runs, seconds in ENOUGH):
            break
    wins, falls, dies, rounds = (round(fmean(column), 3) for column in zip(*played, strict=True))
    return Forecast(len(played), wins, falls, dies, rounds, round(0.98 / sqrt(len(played)), 3))
