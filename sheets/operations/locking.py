"""The lock that every write takes, and the signal that follows its commit."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from django.db import transaction
from django.dispatch import Signal

from rules.core.refusal import require
from sheets.access.seats import Seat, boards_that_watch
from sheets.models import Campaign, Player
from sheets.storage.statements import count_up

T = TypeVar("T")
TRIES_AHEAD = 3

# Sent after a commit that open pages, or their right to be open, may depend on.
revised = Signal()


def announce_on_commit() -> None:
    transaction.on_commit(lambda: revised.send(None))


def lock_campaigns(*campaign_ids: int) -> None:
    """Raising its revision takes the row's lock. Id order keeps two moves from deadlocking."""
    for campaign_id in sorted(set(campaign_ids)):
        count_up(Campaign, [campaign_id], "gm_revision")
    announce_on_commit()


def lock_player(player: Player) -> None:
    """For what belongs to no campaign yet. Take it before any campaign's lock."""
    Player.objects.select_for_update(no_key=True).filter(pk=player.pk).values_list("pk").first()


@contextmanager
def locked(seat: Seat, *other_campaigns: int) -> Iterator[Seat]:
    """A transaction that holds the campaign, and the seat as it is once the lock is ours."""
    with transaction.atomic():
        lock_campaigns(seat.campaign_id, *other_campaigns, *boards_that_watch(seat))
        fresh = seat.afresh()
        require(fresh.campaign_id == seat.campaign_id, "The character has just moved. Try again.")
        yield fresh


@contextmanager
def locked_after(seat: Seat, work: Callable[[Seat], T]) -> Iterator[tuple[Seat, Callable[[], T]]]:
    """As `locked`, and with a call that returns or raises what `work` does at that seat.

    `work` must only read. It is done ahead, since SQLite has one lock for all tables, and counts
    only if nothing was written at this one meanwhile. At a table that never rests, it is done late.
    """
    for _ in range(TRIES_AHEAD):
        outcome = _done_ahead(partial(work, seat))
        with locked(seat) as held:
            if held.gm_revision == seat.gm_revision + 1:
                yield held, outcome
                return
            transaction.set_rollback(True)
        seat = seat.afresh()
    with locked(seat) as held:
        yield held, partial(work, held)


def _done_ahead(work: Callable[[], T]) -> Callable[[], T]:
    try:
        result = work()
    except Exception as error:  # of any kind: it may have read half of another's write
        errors = [error]
    else:
        return lambda: result

    def fail() -> T:
        raise errors.pop()  # if it were still held, it would keep all its dice alive in a cycle

    return fail
