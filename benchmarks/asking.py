"""From the GM's tap that calls for a test to the question on each phone, over real sockets."""

import asyncio
import time
from collections.abc import Callable, Iterator
from functools import partial

import uvloop
from django.urls import reverse

from benchmarks.client import Connections, Request
from benchmarks.open_page import OpenPage, Tally
from benchmarks.options import Options
from benchmarks.report import Figure, Table, expect, percentile
from benchmarks.scratch import Site
from benchmarks.seeding import USUAL, World, seed_world
from benchmarks.server import Server
from sheets.models import Player, Waiting

BUDGET_MS, CALLS, SECONDS, PATIENCE_S = 100, 40, 20, 10
PAUSE_S = 0.1  # between calls, for the pages to come to rest
THE_QUESTION = 'id="your-die"'


class Phone(OpenPage):
    asked_at = 0.0  # when the question came, or 0 while it shows none

    async def _fetch(self, request: Request) -> int:
        entry = await super()._fetch(request)
        self.asked_at = (self.asked_at or time.monotonic()) * (THE_QUESTION in self._html)
        return entry


async def until(holds: Callable[[], object], otherwise: str) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while not holds():
        expect(time.monotonic() < deadline, otherwise)
        await asyncio.sleep(PAUSE_S)


class Party:
    """The GM at the board, and every player at their sheet."""

    def __init__(self, server: Server, world: World) -> None:
        self.world, tally = world, Tally()
        self.board = OpenPage(server, reverse("board", args=[world.campaign_id]), world.gm, tally)
        self.phones = [
            Phone(server, reverse("sheet", args=[character]), player, tally)
            for character, player in world.players.items()
        ]
        self.following: list[asyncio.Task[None]] = []

    async def open(self) -> None:
        self.following = [await page.open() for page in (self.board, *self.phones)]
        await asyncio.sleep(1)  # for the server to note who is there

    async def call_for_a_test(self) -> list[float]:
        """The milliseconds until each phone had its question."""
        await until(lambda: not any(one.asked_at for one in self.phones), "A question stayed.")
        await asyncio.sleep(PAUSE_S)
        tapped = time.monotonic()
        await self.board.tap("attribute_test", {"attribute": "awa", "characters": self.world.party})
        await until(lambda: all(one.asked_at for one in self.phones), "A phone was not asked.")
        return [(one.asked_at - tapped) * 1000 for one in self.phones]


def measure(site: Site, options: Options) -> Iterator[Table]:
    table, name = Table("Asking for a die"), "A called test, from the GM's tap to each phone"
    if not options.wants(name):
        return
    world = site.seed("asking", partial(seed_world, USUAL))
    Player.objects.exclude(pk=world.gm.id).update(rolls_own_dice=True)
    delays: list[float] = []
    with (
        Server(site, options.workers or 1) as server,
        asyncio.Runner(loop_factory=uvloop.new_event_loop) as runner,
    ):
        party = Party(server, world)
        runner.run(party.open())
        for _ in options.turns(CALLS, SECONDS):
            delays += runner.run(party.call_for_a_test())
            rest = f"/api/waiting/{Waiting.objects.get(ended='').pk}"
            done = Connections(server.port).send(world.gm.call("POST", rest, {"roll_rest": True}))
            expect(runner.run(done).status == 200, "The test did not finish.")
    table.about = (
        f"{len(party.phones)} phones that roll their own dice, and {len(delays)} questions."
    )
    table.add(name, "Median", Figure(percentile(delays, 50), " ms"))
    table.add(name, "95th percentile", Figure(percentile(delays, 95), " ms", BUDGET_MS))
    yield table
