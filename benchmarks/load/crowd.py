"""Every player with their sheet open, tapping at a given rate."""

import asyncio
import math
import random
import time
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import NamedTuple

from django.db import connection

from benchmarks.client import Fields
from benchmarks.load.open_sheet import OpenSheet
from benchmarks.report import expect
from benchmarks.seeding.party import Party
from benchmarks.server import Server
from sheets.models import Entry

# None of these can be refused, however often one character does it.
ACTIONS: tuple[tuple[str, Fields], ...] = (
    ("attribute_test", {"attribute": "str"}),
    ("gain", {"amount": 5, "reason": "A wager"}),
    ("heal", {"amount": 1}),
    ("drink", {"name": "Matcha", "free": True}),
    ("enter_water", {"fast": True}),
)
CATCH_UP_S = 20


class Done(NamedTuple):
    sheet: OpenSheet
    due: float
    revision: int


@dataclass(frozen=True)
class Outcome:
    errors: Counter[str]
    lost_actions: int
    lost_pushes: int
    delays_ms: list[float]  # for each action, to each other sheet at its table


class Crowd:
    def __init__(self, server: Server, parties: Sequence[Party]) -> None:
        self.errors: Counter[str] = Counter()
        self.tables = {
            party.campaign: [
                OpenSheet(server, party.campaign, character, player.visitor, self.errors)
                for character, player in party.players.items()
            ]
            for party in parties
        }
        self.sheets = [sheet for table in self.tables.values() for sheet in table]
        self._chance = random.Random(0)

    @asynccontextmanager
    async def seated(self) -> AsyncIterator[None]:
        following: list[asyncio.Task[None]] = []
        try:
            for table in self.tables.values():
                sockets = await asyncio.gather(*(sheet.open() for sheet in table))
                following += map(asyncio.create_task, map(OpenSheet.follow, table, sockets))
            expect(not self.errors, f"The sheets did not all open: {dict(self.errors)}")
            yield
        finally:
            for task in following:
                task.cancel()
            await asyncio.gather(*following, return_exceptions=True)

    async def play(self, rate: int, seconds: int) -> Outcome:
        """Taps come at random moments, and do not wait for one another or for a slow server."""
        entries = await asyncio.to_thread(_count_entries)
        start, taps = time.monotonic(), []
        for due in sorted(start + self._chance.uniform(0, seconds) for _ in range(rate * seconds)):
            await asyncio.sleep(due - time.monotonic())
            taps.append(asyncio.create_task(self._tap(due)))
        done = [one for one in await asyncio.gather(*taps) if one.revision]

        told = [
            (one, sheet)
            for one in done
            for sheet in self.tables[one.sheet.campaign]
            if sheet is not one.sheet
        ]
        for _ in range(CATCH_UP_S * 10):
            await asyncio.sleep(0.1)
            if all(min(sheet.heard, sheet.shown) >= one.revision for one, sheet in told):
                break
        saved = await asyncio.to_thread(_count_entries) - entries
        if saved > len(taps):
            self.errors["an action counted twice"] += saved - len(taps)
        errors = self.errors.copy()
        self.errors.clear()
        return Outcome(
            errors,
            lost_actions=max(0, len(done) - saved),
            lost_pushes=sum(sheet.heard < one.revision for one, sheet in told),
            delays_ms=[
                ((sheet.first_showed(one.revision) or math.inf) - one.due) * 1000
                for one, sheet in told
            ],
        )

    async def _tap(self, due: float) -> Done:
        sheet = self._chance.choice(self.sheets)
        return Done(sheet, due, await sheet.tap(*self._chance.choice(ACTIONS)))


def _count_entries() -> int:
    try:
        return Entry.objects.count()
    finally:
        connection.close()  # this thread's own
