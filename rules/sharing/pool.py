"""Playing an action with dice that come from several people, in any order.

A die is known by the roll that it answers, and not by its place. The action is played afresh each
time one is given, until no roll is left unanswered.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from typing import NamedTuple, TypeVar

from rules.body.weather import ODDS_AND_EVENS
from rules.core.dice import BadDice, Dice, Question, Roll, require_its_face
from rules.core.refusal import Refused

T = TypeVar("T")
PLAYER, GM, AUTHOR = "player", "gm", "author"


class Asking(NamedTuple):
    """Who gives their own dice, other than the action's author."""

    characters: frozenset[int] = frozenset()  # their players do
    gm: bool = False

    def of(self, question: Question) -> str:
        """`PLAYER` or `GM`, or nothing if the die is left to the author."""
        if question.reason == ODDS_AND_EVENS or question.telling:
            return ""
        if question.by == GM:
            return GM * self.gm
        return PLAYER * (question.character_id in self.characters)


@dataclass(frozen=True)
class Pool:
    seed: str  # secret: the app's dice follow from it, and so stand without being kept
    asking: Asking = field(default_factory=Asking)
    author_types: bool = False  # otherwise the app rolls what is left to them
    spare: Sequence[int] = ()  # the author's faces, for their next dice in the rules' order
    given: Mapping[str, Sequence[int]] = field(default_factory=dict)  # a face, and if it was typed
    rolled: bool = False  # some die came before the first that is wanted

    def with_face(self, key: str, face: int, *, typed: bool) -> "Pool":
        return replace(self, given={**self.given, key: (face, typed)})

    def with_rolls(self, rolls: Sequence[Roll]) -> "Pool":
        """The author's typed faces among the action's first `rolls` now stand for those."""
        keys = _Keys()
        typed = {key: (r.face, True) for r in rolls if (key := keys.of(r.question)) and r.typed}
        used = len(typed.keys() - self.given.keys())
        return replace(
            self, given={**self.given, **typed}, spare=self.spare[used:], rolled=bool(rolls)
        )

    def left_to_the_app(self) -> "Pool":
        return replace(self, asking=Asking(), author_types=False)


class Wanted(NamedTuple):
    key: str
    of: str  # `PLAYER`, `GM` or `AUTHOR`
    question: Question


class Unanswered(Exception):
    def __init__(self, pool: Pool, wanted: list[Wanted]) -> None:
        self.pool, self.wanted = pool, wanted


class _Keys(Counter[str]):
    def of(self, question: Question) -> str:
        # An NPC goes by its name: one that the action itself makes has a new id each time.
        who = question.name if question.by == GM else question.character_id
        facts = who, question.by, question.sides, question.reason, question.hour, question.again
        roll = repr(facts)
        self[roll] += 1
        return blake2b(f"{roll} {self[roll]}".encode(), digest_size=8).hexdigest()


Guess = Callable[[Question, int], int]
# Between them they win and lose every contest, and both make and avoid ties.
GUESSES: tuple[Guess, ...] = (
    lambda die, number: die.sides if die.by == PLAYER else 1,
    lambda die, number: 1 if die.by == PLAYER else die.sides,
    lambda die, number: number % die.sides + 1,
    lambda die, number: die.sides - number % die.sides,
)


class _PooledDice(Dice):
    """It stops at the first die that is wanted, or with a `guess` plays on to find the others."""

    def __init__(self, pool: Pool, guess: Guess | None = None) -> None:
        super().__init__()
        self.pool, self.guess, self.keys = pool, guess, _Keys()
        self.spare = list(reversed(pool.spare))
        self.wanted: list[Wanted] = []
        self.guessed: set[Question] = set()
        self.spared: list[Question] = []  # what the spare faces went to

    def _face(self, question: Question, silent: bool) -> tuple[int, bool]:
        key = self.keys.of(question)
        if key in self.pool.given:
            face, typed = self.pool.given[key]
            return face, bool(typed)
        of = "" if silent else self.pool.asking.of(question)
        if not of and self.spare:
            face = self.spare.pop()
            self.spared += [] if silent else [question]
            if not (silent or self.guess):
                require_its_face(question, face)
            if 1 <= face <= question.sides:
                return face, True
        elif of or (self.pool.author_types and not silent):
            self.wanted.append(Wanted(key, of or AUTHOR, question))
            if not self.guess:
                raise Unanswered(self.pool, self.wanted)
            if question not in self.guessed:  # the same guess again could tie for ever
                self.guessed.add(question)
                return self.guess(question, len(self.wanted)), False
        digest = blake2b(key.encode(), key=self.pool.seed.encode(), digest_size=16).digest()
        return int.from_bytes(digest) % question.sides + 1, False

    def finish(self) -> None:
        if self.wanted:
            raise Unanswered(self.pool, self.wanted)


def play(pool: Pool, attempt: Callable[[Dice], T]) -> T:
    """What `attempt` gives, or `Unanswered` with each die that can be asked for now.

    `attempt` must leave no trace unless the `finish` of its dice returns.
    """
    dice = _PooledDice(pool)
    with suppress(Unanswered):
        return attempt(dice)
    pool = pool.with_rolls(dice.rolls)
    trials = [_played_on(pool, attempt, guess) for guess in GUESSES]
    # A mistyped face is refused now if its die is certain, and not once others have rolled.
    if len(next_spared := {tuple(trial.spared[:1]) for trial in trials}) == 1:
        for question in next_spared.pop():
            require_its_face(question, pool.spare[0])
    first, *others = map(_next_of_each, trials)
    come_what_may = [die for key, die in first.items() if all(key in some for some in others)]
    raise Unanswered(pool, come_what_may)


def _played_on(pool: Pool, attempt: Callable[[Dice], object], guess: Guess) -> _PooledDice:
    dice = _PooledDice(pool, guess)
    with suppress(Unanswered, Refused, BadDice):
        attempt(dice)
    return dice


def _next_of_each(dice: _PooledDice) -> dict[str, Wanted]:
    """One die from each, by its key. A second would give away how their first turns out."""
    firsts: dict[object, Wanted] = {}
    for die in dice.wanted:
        firsts.setdefault((die.of, die.question.character_id), die)
    return {die.key: die for die in firsts.values()}
