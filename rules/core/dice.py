"""The source of every roll: faces typed at the table first, then the app's own."""

import secrets
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.core.limits import MOST_DICE, MOST_TIES
from rules.core.refusal import Refused
from rules.core.words import count, moment


class Question(NamedTuple):
    """A die that a rule wants rolled."""

    sides: int
    by: str  # "player" or "gm"
    character_id: int
    name: str
    reason: str
    hour: int | None = None  # if the action has moved the clock
    opposing: bool = False  # the GM's side of a roll against the character
    again: bool = False  # after a tie
    telling: bool = False  # that it is rolled at all says something of an NPC's numbers

    @property
    def context(self) -> str:
        """What tells it from a die that would otherwise be asked for in the same words."""
        parts = (
            "" if self.hour is None else moment(self.hour),
            "The side against them" * self.opposing,
            "Again, after a tie" * self.again,
        )
        return " · ".join(filter(None, parts))


class Roll(NamedTuple):
    order: int
    question: Question
    face: int
    typed: bool


class Side(NamedTuple):
    """One of the two who roll against each other."""

    question: Question
    bonus: int = 0


class Contest(NamedTuple):
    won: bool  # by the first side
    first: int
    second: int
    ties: int = 0  # that were rolled again

    @property
    def aside(self) -> str:
        """Why there are more than two dice."""
        return f", after {count(self.ties, 'tie')}" if self.ties else ""


class RollNeeded(Exception):
    def __init__(self, question: Question) -> None:
        super().__init__(f"Roll 1D{question.sides} for {question.name}: {question.reason}.")
        self.question = question


class SomeoneElses(Exception):
    """The next die is for another person to give."""


class BadDice(Exception):
    """A typed face that its die does not have, or that no rule asked for."""


class TooManyDice(Refused):
    def __init__(self) -> None:
        super().__init__(
            f"This would roll more than {MOST_DICE:,} dice. Pass less time at once, or first "
            "shelter or hide those who are not on stage."
        )


def require_few_ties(ties: int) -> None:
    if ties >= MOST_TIES:
        raise BadDice(f"These dice tie more than {MOST_TIES} times running. Check them.")


def require_its_face(question: Question, face: int, which: str = "This die") -> None:
    if not 1 <= face <= question.sides:
        raise BadDice(
            f"{which} is 1D{question.sides} ({question.reason}), which cannot show {face}."
        )


def fair_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def first_side_wins(margin: int, tie_won: bool | None) -> bool | None:
    """The higher total wins. None means that both roll again."""
    return margin > 0 if margin else tie_won


class Dice:
    """Hands out `faces` in order. After them it uses `roller`, or raises `RollNeeded`.

    It raises `SomeoneElses` at the first die that is `anothers`.
    """

    def __init__(
        self,
        faces: Sequence[int] = (),
        roller: Callable[[int], int] | None = None,
        anothers: Callable[[Question], object] | None = None,
    ) -> None:
        self.anothers = anothers
        self.faces = faces
        self.roller = roller
        self.rolls: list[Roll] = []
        self._silent_from: int | None = None

    def fall_silent(self, after: int) -> None:
        """Past the next `after` dice, ask for none and complain of none.

        What is rolled from there depends on an NPC's numbers, and to hear of it before the action
        is saved would tell them. A typed face that fits is still used, and the app rolls the rest.
        """
        if self._silent_from is None:
            self._silent_from = len(self.rolls) + after

    def roll(self, question: Question) -> int:
        order = len(self.rolls)
        if order == MOST_DICE:
            raise TooManyDice
        silent = self._silent_from is not None and order >= self._silent_from
        face, typed = self._face(question, silent)
        self.rolls.append(Roll(order, question, face, typed))
        return face

    def _face(self, question: Question, silent: bool) -> tuple[int, bool]:
        """And whether it was typed."""
        order = len(self.rolls)
        if self.anothers and not silent and self.anothers(question):
            raise SomeoneElses
        if order < len(self.faces):
            if not silent:
                require_its_face(question, self.faces[order], f"Die {order + 1}")
            if 1 <= self.faces[order] <= question.sides:
                return self.faces[order], True
        if not (self.roller or silent):
            raise RollNeeded(question)
        return (self.roller or fair_die)(question.sides), False

    def contest(self, first: Side, second: Side, tie_won: bool | None = None) -> Contest:
        ties, questions = 0, [first.question, second.question]
        while True:
            mine, theirs = map(self.roll, questions)
            won = first_side_wins(mine + first.bonus - theirs - second.bonus, tie_won)
            if won is not None:
                return Contest(won, mine, theirs, ties)
            require_few_ties(ties)
            telling = any(one.by == "gm" and not one.opposing for one in questions)
            questions = [one._replace(again=True, telling=telling) for one in questions]
            ties += 1

    def finish(self) -> None:
        """A face left over means that the table and the rules were not rolling the same thing."""
        if self._silent_from is None and len(self.faces) > len(self.rolls):
            raise BadDice(f"This took {len(self.rolls)} of the {len(self.faces)} dice given.")
