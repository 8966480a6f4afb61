"""A request to do something, as it comes from a page or from the API."""

import hashlib
import json
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar

from django.db import IntegrityError, transaction
from django.utils import timezone

from rules.core.dice import BadDice, Dice, Question, RollNeeded, SomeoneElses, fair_die
from rules.core.limits import MOST_DICE
from rules.core.refusal import Refused, require
from rules.sharing import pool as pooling
from rules.sharing.pool import Asking, Pool
from sheets.access.seats import Seat, permit
from sheets.errors import DieWanted, Invalid, StaleDice
from sheets.models import Player, Receipt
from sheets.operations.locking import lock_player
from sheets.storage import statements
from sheets.storage.prepared import prepared

T = TypeVar("T")
KEY_IN_USE = "That key was already used for something else."
# From an errand that does its work a little at a time, and is to be called again.
MORE_TO_DO = -1


def short_hash(value: object) -> str:
    def plain(blob: bytes) -> str:
        return hashlib.sha256(blob).hexdigest()

    return plain(json.dumps(value, sort_keys=True, default=plain).encode())[:32]


def questions_hash(questions: Iterable[Question]) -> str:
    # Without the id, which a character who is still being rolled up does not keep.
    return short_hash([(one.sides, one.by, one.name, one.reason) for one in questions])


@dataclass(frozen=True)
class Tap:
    action: str = ""
    data: Mapping[str, Any] = field(default_factory=dict)  # an uploaded file is its bytes
    key: str = ""
    faces: Sequence[int] = ()
    app_rolls: bool = True  # whatever is needed beyond `faces`
    asked: str = ""  # from a page: the hash of the questions that `faces` answer
    asking: Callable[[], Asking] | None = None  # looked up only if a die is rolled
    pool: Pool | None = None  # in place of all those, for an action that has been waiting

    def __post_init__(self) -> None:
        if len(self.faces) > MOST_DICE:
            raise Invalid({"dice": [f"An action takes up to {MOST_DICE:,} dice."]})

    def permit_dice(self, seat: Seat) -> None:
        typed = self.faces or not self.app_rolls
        permit(seat.trusted or not typed, "At this table only the GM types dice.")

    def play(self, attempt: Callable[[Dice], T]) -> T:
        """Raises `Unanswered` if dice are wanted of others. `attempt` may be made several times."""
        pool, asking = self.pool, self.asking and cache(self.asking)
        if not pool:
            with self.rolling(asking and (lambda die: asking().of(die))) as dice:
                try:
                    return attempt(dice)
                except SomeoneElses:
                    assert asking
                    pool = Pool(secrets.token_hex(16), asking(), not self.app_rolls, self.faces)
                    dice.faces = ()  # they are the pool's now, and so not left over
        try:
            return pooling.play(pool, attempt)
        except BadDice as bad:
            raise Invalid({"dice": [str(bad)]}) from None

    @contextmanager
    def rolling(self, anothers: Callable[[Question], object] | None = None) -> Iterator[Dice]:
        dice = Dice(self.faces, fair_die if self.app_rolls else None, anothers)
        try:
            yield dice
            dice.finish()
        except RollNeeded as need:
            self._check_answers(dice)
            raise DieWanted(need, dice.rolls) from None
        except BadDice as bad:
            self._check_answers(dice, fit=False)
            raise Invalid({"dice": [str(bad)]}) from None
        self._check_answers(dice)

    def _check_answers(self, dice: Dice, *, fit: bool = True) -> None:
        if not self.asked:
            return
        answered = (roll.question for roll in dice.rolls[: len(self.faces)])
        if not fit or questions_hash(answered) != self.asked:
            raise StaleDice("The sheet changed while you were rolling, so these dice start afresh.")

    def is_a_repeat(self, player: Player, target: object) -> bool:
        return bool(self.key and self._earlier(player, target))

    def _fingerprint(self, target: object) -> str:
        return short_hash([self.action, target, self.data, list(self.faces)])

    def _earlier(self, player: Player, target: object) -> list[int | None]:
        """What this key gave, if it has been used."""
        found = _receipt(player.pk, self.key)
        require(all(one == self._fingerprint(target) for one, _ in found), KEY_IN_USE)
        return [None if result is None else int(result) for _, result in found]

    def once(self, player: Player, target: object, do: Callable[[], int | None]) -> int | None:
        """Run `do`, unless this key already has. Call it under a lock."""
        if not self.key:
            return do()
        for result in self._earlier(player, target):
            return result
        result = do()
        if result == MORE_TO_DO:
            return result
        now = statements.as_stored(timezone.now())
        receipt = player.pk, self.key, self._fingerprint(target), result, now
        try:
            statements.insert(
                Receipt, ("player", "key", "fingerprint", "result", "made_at"), [receipt]
            )
        except IntegrityError:  # the same key, racing under another campaign's lock
            raise Refused(KEY_IN_USE) from None
        return result

    @transaction.atomic
    def once_on_the_account(
        self, player: Player, target: object, do: Callable[[], int | None]
    ) -> int:
        """`once`, under the player's lock, for what belongs to no campaign yet."""
        lock_player(player)
        return self.once(player, target, do) or 0


@prepared
def _receipt(player_id: int, key: str) -> Any:
    return Receipt.objects.filter(player=player_id, key=key).values_list("fingerprint", "result")
