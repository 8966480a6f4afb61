"""The actions that wait for dice, as one member is shown them."""

from typing import NamedTuple

from rules.sharing.pool import PLAYER
from sheets.access.seats import Seat
from sheets.operations.waiting import Die, awaited_at, dice_of, may_cancel


class Awaited(NamedTuple):
    id: int
    purpose: str
    own: Die | None  # the next that this member is to give
    players: list[Die]  # those wanted of other characters' players
    another: str  # whoever else it waits for
    may_hurry: bool
    may_cancel: bool


def awaited(seat: Seat) -> list[Awaited]:
    """Those that want a die of this member come first."""
    me, found = seat.player.pk, []
    for one in awaited_at(seat):
        dice = dice_of(one)
        own = [die for die in dice if die.is_for(me, gm=seat.is_gm)]
        others = [die for die in dice if die not in own]
        author = one.author.username if one.author else ""
        unnamed = (author if die.player else "the GM" for die in others if die.of != PLAYER)
        found.append(
            Awaited(
                *(one.pk, one.purpose, own[0] if own else None),
                players=[die for die in others if die.of == PLAYER],
                another=next(unnamed, ""),
                may_hurry=seat.is_gm or one.author_id == me,
                may_cancel=may_cancel(seat, one),
            )
        )
    return sorted(found, key=lambda one: not one.own)
