"""A whole club at play: a steady load against its budgets, and then a rising one."""

import asyncio
import gc
import math
import random
import resource
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import TypeVar

import uvloop
from django.db import connection
from django.urls import reverse

from benchmarks.client import Fields
from benchmarks.open_page import OpenPage, Tally
from benchmarks.options import Options
from benchmarks.report import Figure, Table, expect, percentile, progress
from benchmarks.scratch import Site
from benchmarks.seeding import World, describe_club, seed_club
from benchmarks.server import Server
from sheets.models import Entry, Receipt

DELAY_BUDGET_MS, MEMORY_BUDGET_MB = 150, 150
RISING_RATES = (25, 50, 75, 100, 130, 160, 200, 250)
STEADY_S, STEP_S, CATCH_UP_S = 60, 15, 20
# None of these can be refused, however often one character does it.
ACTIONS: tuple[tuple[str, Fields], ...] = (
    ("attribute_test", {"attribute": "str"}),
    ("gain", {"amount": 5, "reason": "A wager"}),
    ("damage", {"amount": 1, "attack": False}),
    ("heal", {"amount": 1}),
    ("drink", {"name": "Matcha", "free": True}),
    ("enter_water", {"fast": True}),
    ("give_money", {"amount": 1}),
)
T = TypeVar("T")


async def at_random(rate: int, seconds: float, tap: Callable[[float], Awaitable[T]]) -> list[T]:
    """Taps wait neither for one another nor for a slow server. Each is told when it was due."""
    start, taps = time.monotonic(), []
    for due in sorted(start + random.uniform(0, seconds) for _ in range(int(rate * seconds))):
        await asyncio.sleep(due - time.monotonic())
        taps.append(asyncio.ensure_future(tap(due)))
    return await asyncio.gather(*taps)


def _entries_of(keys: list[str]) -> dict[str, int]:
    with closing(connection):
        latest = Receipt.objects.order_by("-pk").values_list("key", "result")[: 2 * len(keys)]
        return {key: result or 0 for key, result in latest}


class Crowd:
    """Every player with their sheet open, and every GM with their board."""

    def __init__(self, server: Server, club: list[World]) -> None:
        self.club, self.tally = club, Tally()
        page = partial(OpenPage, server, tally=self.tally)
        self.boards = {
            one.campaign_id: page(reverse("board", args=[one.campaign_id]), one.gm) for one in club
        }
        self.sheets = {
            character: page(reverse("sheet", args=[character]), player)
            for world in club
            for character, player in world.players.items()
        }

    async def open(self) -> list[asyncio.Task[None]]:
        progress(f"Opening {len(self.sheets):,} sheets and {len(self.boards):,} boards")
        return [await page.open() for page in (*self.sheets.values(), *self.boards.values())]

    async def play(self, rate: int, seconds: int) -> tuple[int, dict[str, Figure]]:
        """How many taps were answered, and the figures."""
        progress(f"Playing {rate} actions a second for {seconds} s")
        self.tally.refetches = self.tally.needless = 0
        self.tally.errors.clear()
        done = [tap for tap in await at_random(rate, seconds, self._tap) if tap[0]]
        entries = await asyncio.to_thread(_entries_of, [key for key, _, _ in done])
        for _ in range(CATCH_UP_S * 5):
            await asyncio.sleep(0.2)
            delays = [
                (page.first_showed(entries[key]) - due) * 1000
                for key, due, concerned in done
                for page in concerned
            ]
            if math.inf not in delays:
                break
        errors = self.tally.errors
        return len(done), {
            "Errors": Figure(errors.total(), budget=0, aside=", ".join(errors)),
            "Lost pushes": Figure(delays.count(math.inf), budget=0),
            "Median delay": Figure(percentile(delays, 50), " ms"),
            "95th percentile": Figure(percentile(delays, 95), " ms", DELAY_BUDGET_MS),
            "Refetches": Figure(self.tally.refetches),
            "Refetches that changed nothing": Figure(self.tally.needless),
        }

    async def _tap(self, due: float) -> tuple[str, float, list[OpenPage]]:
        """The tap's key, when it was due, and the other pages that must come to show it."""
        world, (action, fields) = random.choice(self.club), random.choice(ACTIONS)
        doer, teammate = random.sample(world.party, 2)
        concerned = [self.boards[world.campaign_id]]
        if action == "give_money":
            fields, concerned = {**fields, "to": teammate}, [*concerned, self.sheets[teammate]]
        return await self.sheets[doer].tap(action, fields), due, concerned


def measure(site: Site, options: Options) -> Iterator[Table]:
    steady, rising = Table("Steady load"), Table("Rising load")
    if not (options.wants(steady.title) or options.wants(rising.title)):
        return
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))  # the server inherits it
    club = site.seed(f"club-{options.campaigns}", partial(seed_club, options.campaigns))
    site.settle()
    random.seed(0)
    with (
        Server(site, options.workers or 2) as server,
        asyncio.Runner(loop_factory=uvloop.new_event_loop) as runner,
    ):

        def play(rate: int, seconds: int) -> dict[str, Figure]:
            entries = Entry.objects.count()
            answered, figures = runner.run(crowd.play(rate, seconds))
            saved = Entry.objects.count() - entries
            astray = max(answered - saved, saved - rate * seconds, 0)
            return {"Lost or doubled actions": Figure(astray, budget=0), **figures}

        crowd = Crowd(server, club)
        following, workers = runner.run(crowd.open()), server.worker_ids()
        gc.freeze()  # or our own pauses to walk all those sockets would count against the server
        if options.wants(steady.title):
            figures = play(options.rate, seconds := options.seconds or STEADY_S)
            figures["A worker's peak memory"] = Figure(
                server.peak_megabytes(), " MB", MEMORY_BUDGET_MB
            )
            steady.rows = {name: {"Measured": figure} for name, figure in figures.items()}
            steady.about = (
                f"{describe_club(options.campaigns)}, and {len(following):,} pages open. "
                f"{options.rate} actions a second for {seconds} s, on {server.workers} workers."
            )
        for rate in RISING_RATES if options.wants(rising.title) else ():
            figures = play(rate, seconds := min(options.seconds or STEP_S, STEP_S))
            for column, figure in figures.items():  # it is meant to break, so misses no budget
                rising.add(f"{rate} a second", column, replace(figure, budget=None))
            broken = [name.lower() for name, figure in figures.items() if figure.over]
            verdict = f"breaks on {'; '.join(broken)}" if broken else "still holds"
            rising.about = f"{seconds} s at each rate. At {rate} actions a second, it {verdict}."
            if broken:
                break
        expect(server.worker_ids() == workers, f"A worker died:\n{server.last_words()}")
    yield from (steady, rising)
