"""Deleting takes two steps, so that no table waits on it.

Under the lock, a table is only abandoned, which puts it and all who are at it out of everyone's
reach. Its rows are then swept away a few at a time. What a kill leaves, housekeeping finishes.
"""

import time
from collections.abc import Callable, Collection, Sequence
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Q, QuerySet

from sheets.models import Campaign, Character, Entry, Invite, Line, Membership
from sheets.operations.locking import lock_campaigns

T = TypeVar("T")
ROWS_AT_ONCE = 1_000
SHEETS_AT_ONCE = 10
PAUSE_S = 0.003


def abandon(campaign_ids: Collection[int]) -> None:
    """Any character still there is gone with it."""
    Character.objects.filter(campaign__in=campaign_ids).update(npc=True, player=None)
    Character.objects.filter(home__in=campaign_ids).update(home=None)
    Character.objects.filter(waiting_for__in=campaign_ids).update(waiting_for=None)
    Membership.objects.filter(campaign__in=campaign_ids).delete()
    Invite.objects.filter(campaign__in=campaign_ids).delete()
    Campaign.objects.filter(pk__in=campaign_ids).update(abandoned=True)


def unseated() -> QuerySet[Campaign]:
    """The private tables of imports that are under way, or were killed."""
    return Campaign.objects.filter(solo=True, abandoned=False, members=None, resident=None)


def clear_unseated(campaign_ids: Collection[int]) -> None:
    tables = unseated().filter(pk__in=campaign_ids).values_list("pk", flat=True)
    if tables.exists():
        with transaction.atomic():
            lock_campaigns(*campaign_ids)
            abandon(list(tables))
        sweep()


def let_others_write() -> None:
    """SQLite's waiting writers look every millisecond, and would never find its lock free."""
    time.sleep(PAUSE_S)


def a_few_at_a_time(things: Sequence[T], write: Callable[[T], object]) -> None:
    for start in range(0, len(things), SHEETS_AT_ONCE):
        with transaction.atomic():
            for thing in things[start : start + SHEETS_AT_ONCE]:
                write(thing)
        let_others_write()


def in_batches(
    rows: QuerySet[Any], do: Callable[[QuerySet[Any]], object], most: int = ROWS_AT_ONCE
) -> None:
    """`do` must take them out of `rows`. Each batch is found before the write lock is taken."""
    while batch := list(rows.values_list("pk", flat=True)[:most]):
        with transaction.atomic():
            do(rows.model.objects.filter(pk__in=batch))
        if len(batch) < most:
            return
        let_others_write()


def sweep() -> None:
    """A table keeps the lines that were written at it, and a character those of tables gone."""
    tables = list(Campaign.objects.filter(abandoned=True).values_list("pk", flat=True))
    if not tables:
        return
    gone = Character.objects.filter(campaign__in=tables)

    def clear_entries(entries: QuerySet[Any]) -> None:
        nobodys = Q(character=None) | Q(character__campaign__in=tables)
        Line.objects.filter(nobodys, entry__in=entries).delete()
        entries.filter(lines=None).delete()
        entries.update(campaign=None)

    def clear_lines(lines: QuerySet[Any]) -> None:
        tableless = list(lines.filter(entry__campaign=None).values_list("entry", flat=True))
        lines.filter(entry__in=tableless).delete()
        Entry.objects.filter(pk__in=tableless, lines=None).delete()
        lines.update(character=None)

    in_batches(Entry.objects.filter(campaign__in=tables), clear_entries, ROWS_AT_ONCE // 4)
    in_batches(Line.objects.filter(character__in=gone), clear_lines)
    in_batches(gone, QuerySet.delete, SHEETS_AT_ONCE)
    in_batches(Campaign.objects.filter(pk__in=tables), QuerySet.delete, SHEETS_AT_ONCE)
