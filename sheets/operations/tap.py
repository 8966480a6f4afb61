"""A request to do something, as it comes from a page or from the API."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.db import IntegrityError
from django.utils import timezone

from rules.core.dice import BadDice, Dice, Question, RollNeeded, fair_die
from rules.core.limits import MOST_DICE
from rules.core.refusal import Refused, require
from sheets.access.seats import Seat, permit
from sheets.errors import DieWanted, Invalid, StaleDice
from sheets.models import Player, Receipt
from sheets.storage import statements
from sheets.storage.prepared import prepared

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

    def permit_dice(self, seat: Seat) -> None:
        typed = self.faces or not self.app_rolls
        permit(seat.trusted or not typed, "At this table only the GM types dice.")

    @contextmanager
    def rolling(self) -> Iterator[Dice]:
        if len(self.faces) > MOST_DICE:
            raise Invalid({"dice": [f"An action takes up to {MOST_DICE:,} dice."]})
        dice = Dice(self.faces, fair_die if self.app_rolls else None)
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

    def once(self, player: Player, target: object, do: Callable[[], int | None]) -> int | None:
        """Run `do`, unless this key already has. Call it under a lock."""
        if not self.key:
            return do()
        fingerprint = short_hash([self.action, target, self.data, list(self.faces)])
        for earlier, result in _receipt(player.pk, self.key):
            require(earlier == fingerprint, KEY_IN_USE)
            return None if result is None else int(result)
        result = do()
        if result == MORE_TO_DO:
            return result
        receipt = player.pk, self.key, fingerprint, result, statements.as_stored(timezone.now())
        try:
            statements.insert(
                Receipt, ("player", "key", "fingerprint", "result", "made_at"), [receipt]
            )
        except IntegrityError:  # the same key, racing under another campaign's lock
            raise Refused(KEY_IN_USE) from None
        return result


@prepared
def _receipt(player_id: int, key: str) -> Any:
    return Receipt.objects.filter(player=player_id, key=key).values_list("fingerprint", "result")
