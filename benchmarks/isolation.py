"""Another table's taps, while one account keeps sending a heavy request."""

import asyncio
import math
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial

import uvloop
from django.db import transaction

from benchmarks.client import Connections, send_in_process
from benchmarks.heavy import HEAVY, Heavy
from benchmarks.load import at_random
from benchmarks.options import Options
from benchmarks.report import Figure, Table, expect, percentile, progress
from benchmarks.row import Row
from benchmarks.scratch import Site
from benchmarks.seeding import World, describe_club, seed_club, seed_world, sign_up
from benchmarks.server import Server
from benchmarks.uses import Use

USUAL_BUDGET_MS, WORST_BUDGET_MS, REFUSAL_BUDGET_MS, MEMORY_BUDGET_MB = 250, 1000, 500, 300
AT_A_TIME, TAPS_A_SECOND, SECONDS, CAMPAIGNS = 4, 10, 10, 37
PAST_A_BOUND, BUSY = (400, 409, 413), (429, 503)
PATIENCE_S, BACK_OFF_S = 300, 0.1
TAP = Use("sheet", "attribute_test", {"attribute": "str"}).tap()


def measure(site: Site, options: Options) -> Iterator[Table]:
    campaigns, seconds = min(options.campaigns, CAMPAIGNS), options.seconds or SECONDS
    table = Table(
        "Isolation",
        f"{describe_club(campaigns)}. Each request is sent alone, and then {AT_A_TIME} at a time "
        f"for {seconds} s, while another table taps {TAPS_A_SECOND} times a second."
        + (f" Memory is capped at {options.memory_cap} MB." if options.memory_cap else ""),
    )
    for heavy in (one for one in HEAVY if options.wants(one.name.format(one.amount))):
        other_table = site.seed(f"club-{campaigns}", partial(seed_club, campaigns))[0]
        amount: int | None = heavy.amount
        while amount is not None:
            progress(name := heavy.name.format(amount))
            alone, *together = _tables_for(heavy, amount)
            row = heavy.row(amount)
            site.settle()
            with Server(site, options.workers or 1) as server:
                figures = uvloop.run(
                    _run(server, row, alone, together, other_table, heavy, seconds)
                )
                figures["Peak memory"] = Figure(server.peak_megabytes(), " MB", MEMORY_BUDGET_MB)
            table.rows[name] = figures
            progress("; ".join(f"{column}: {figure}" for column, figure in figures.items()))
            refused = figures["Status"].value in PAST_A_BOUND
            expect(not refused or amount == heavy.amount > 0, f"“{heavy.name}” is never allowed.")
            amount = _most_allowed(heavy, alone) if refused else None
    yield table


@transaction.atomic
def _tables_for(heavy: Heavy, amount: int) -> list[World]:
    """One for the request that goes alone, and one for each of those that go together."""
    accounts = [sign_up(f"heavy-{amount}")]
    if heavy.once:
        accounts += [sign_up(f"heavier-{amount}")] * AT_A_TIME
    worlds = [seed_world(heavy.size, gm) for gm in accounts]
    for world in worlds:
        heavy.given(world)
    return worlds if heavy.once else worlds * (1 + AT_A_TIME)


def _most_allowed(heavy: Heavy, world: World) -> int:
    """To within a twentieth. Asking the site keeps this true when a bound is moved."""
    allowed, refused = 1, heavy.amount
    while refused > allowed * 1.05 + 1:
        middle = max(allowed + 1, math.isqrt(allowed * refused))
        with transaction.atomic():
            status = send_in_process(heavy.row(middle).request(world)).status
            transaction.set_rollback(True)
        allowed, refused = (allowed, middle) if status in PAST_A_BOUND else (middle, refused)
    return allowed


async def _run(
    server: Server,
    row: Row,
    alone: World,
    together: list[World],
    other_table: World,
    heavy: Heavy,
    seconds: int,
) -> dict[str, Figure]:
    statuses: list[int] = []

    async def keep_sending(world: World) -> None:
        while time.monotonic() < end:
            statuses.append(status := (await heavy_account.send(row.request(world))).status)
            if heavy.once and status not in (*BUSY, *PAST_A_BOUND):
                return
            if not 200 <= status < 400:
                await asyncio.sleep(BACK_OFF_S)

    async def tap(due: float) -> tuple[float, str]:
        reply = await player.send(TAP.request(other_table))
        return (time.monotonic() - due) * 1000, TAP.fault_in(reply)

    with (
        closing(Connections(server.port, PATIENCE_S)) as heavy_account,
        closing(Connections(server.port)) as player,
    ):
        await tap(0)  # warms up
        own = await heavy_account.send(row.request(alone))
        if 200 <= own.status < 500 and own.status not in PAST_A_BOUND:
            expect(not row.fault_in(own), f"{heavy.name}: {row.fault_in(own)}")
        end = time.monotonic() + seconds
        sending = asyncio.gather(*map(keep_sending, together))
        bursts = []
        while not sending.done():  # quiet seconds after the last of them would flatter the figures
            bursts.append(asyncio.ensure_future(at_random(TAPS_A_SECOND, 0.5, tap)))
            await asyncio.wait([sending], timeout=0.5)
        await sending
        taps = [one for burst in await asyncio.gather(*bursts) for one in burst]
    times = [ms for ms, _ in taps]
    broken = [one for one in (own.status, *statuses) if not 0 < one < 500 and one not in BUSY]
    return {
        "Status": Figure(own.status),
        "Alone": Figure(own.ms, " ms", REFUSAL_BUDGET_MS if own.status in PAST_A_BOUND else None),
        "Sent": Figure(len(statuses)),
        "Told to wait": Figure(sum(one in BUSY for one in statuses)),
        "Broke": Figure(len(broken), budget=0, aside=", ".join(map(str, set(broken)))),
        "Taps, 95th percentile": Figure(percentile(times, 95), " ms", USUAL_BUDGET_MS),
        "Worst tap": Figure(max(times), " ms", WORST_BUDGET_MS),
        "Failed taps": Figure(sum(bool(fault) for _, fault in taps), budget=0),
    }
