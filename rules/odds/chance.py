"""Runs a rule over every way that its dice can fall, in exact fractions."""

from collections.abc import Callable, Collection, Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import TypeVar

from rules.core.dice import Contest, Dice, Question, Side, first_side_wins
from rules.core.scene import Scene
from rules.core.table import Table

T = TypeVar("T")


@cache
def contest_chance(sides: int, other_sides: int, edge: int, tie_won: bool | None) -> Fraction:
    """Ties that are rolled again drop out, which leaves wins over decided rolls."""
    results = [
        first_side_wins(mine - theirs + edge, tie_won)
        for mine in range(1, sides + 1)
        for theirs in range(1, other_sides + 1)
    ]
    return Fraction(results.count(True), len(results) - results.count(None))


class _Path(Dice):
    """Follows `choices`, then takes the first way at each fork and notes the others."""

    def __init__(self, choices: Sequence[int], reasons: Collection[str]) -> None:
        super().__init__()
        self.choices = choices
        self.reasons = reasons
        self.taken: list[int] = []
        self.other_paths: list[list[int]] = []
        self.chance = Fraction(1)

    def roll(self, question: Question) -> int:
        if question.reason not in self.reasons:
            return 1
        return self._fork([Fraction(1, question.sides)] * question.sides) + 1

    def contest(self, first: Side, second: Side, tie_won: bool | None = None) -> Contest:
        if first.question.reason not in self.reasons:
            return Contest(True, 1, 1)
        edge = first.bonus - second.bonus
        win = contest_chance(first.question.sides, second.question.sides, edge, tie_won)
        return Contest(self._fork([win, 1 - win]) == 0, 1, 1)

    def _fork(self, chances: list[Fraction]) -> int:
        if len(self.taken) < len(self.choices):
            way = self.choices[len(self.taken)]
        else:
            way, *others = (way for way, chance in enumerate(chances) if chance)
            self.other_paths += [[*self.taken, other] for other in others]
        self.taken.append(way)
        self.chance *= chances[way]
        return way


def outcomes(
    table: Table, rule: Callable[[Scene], T], *reasons: str
) -> Iterator[tuple[T, Fraction]]:
    """Each result with its chance. Dice rolled for other `reasons` are not varied."""
    paths: list[list[int]] = [[]]
    while paths:
        path = _Path(paths.pop(), reasons)
        yield rule(Scene(table, path)), path.chance
        paths += path.other_paths
