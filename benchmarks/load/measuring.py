"""A steady load against its budgets, and then a rising one until it breaks them."""

import gc
import resource
from collections.abc import Iterator, Sequence
from dataclasses import replace

import uvloop

from benchmarks.load.crowd import Crowd, Outcome
from benchmarks.options import FULL_CLUB, FULL_SECONDS, Options
from benchmarks.report import Figure, Table, expect, percentile, progress
from benchmarks.scratch import Site
from benchmarks.seeding.club import PLAYERS_EACH, describe_club, seed_club
from benchmarks.seeding.party import Party
from benchmarks.server import Server, peak_megabytes

STEADY_RATE, RISING_RATES = 10, (15, 20, 25, 30, 40, 50, 65, 80, 100, 130, 160)
STEP_SECONDS = 15
DELAY_BUDGET_MS, MEMORY_BUDGET_MB = 150, 150
FILES_A_SHEET = 4
STEADY, RISING = "Steady load", "Rising load"


def measure(site: Site, options: Options) -> Iterator[Table]:
    if not (options.wants(STEADY) or options.wants(RISING)):
        return
    _allow_open_files(options.campaigns * PLAYERS_EACH * FILES_A_SHEET + 1024)
    parties = seed_club(options.campaigns)
    with Server(site, options.workers) as server:
        tables = uvloop.run(_run(server, parties, options))
    yield from tables


def _allow_open_files(needed: int) -> None:
    """The server inherits this."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    expect(needed <= hard, f"The load needs {needed:,} open files, and the limit is {hard:,}.")
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, needed), hard))


async def _run(server: Server, parties: Sequence[Party], options: Options) -> list[Table]:
    crowd, tables = Crowd(server, parties), []
    progress(f"Opening {len(crowd.sheets):,} sheets")
    async with crowd.seated():
        gc.freeze()  # or our own pauses to walk all those sockets would count against the server
        if options.wants(STEADY):
            tables.append(await _steady(server, crowd, options))
        if options.wants(RISING):
            tables.append(await _rising(crowd, min(options.seconds, STEP_SECONDS)))
    return tables


async def _steady(server: Server, crowd: Crowd, options: Options) -> Table:
    workers = server.worker_ids()
    outcome = await _play(crowd, STEADY_RATE, options.seconds)
    expect(server.worker_ids() == workers, f"A worker died:\n{server.last_words()}")
    figures = _figures(outcome)
    for number, worker in enumerate(workers, 1):
        memory = Figure(peak_megabytes(worker), " MB", MEMORY_BUDGET_MB, decimals=0)
        figures[f"Peak memory of worker {number}"] = memory
    about = (
        f"{describe_club(options.campaigns)}, with every sheet open. {STEADY_RATE} actions a "
        f"second for {options.seconds} s, with NVS_WORKERS={options.workers}. A delay runs from "
        "a tap until another sheet at that table has been refetched."
    )
    if options.campaigns < FULL_CLUB or options.seconds < FULL_SECONDS:
        about += " This is less than the load for which the budgets are set."
    return Table(STEADY, about, ["Measured"], {name: [one] for name, one in figures.items()})


async def _rising(crowd: Crowd, seconds: int) -> Table:
    """It is meant to break, so its rows have no budget to miss."""
    rows, verdict = {}, f"The budgets still held at {RISING_RATES[-1]} actions a second."
    for rate in RISING_RATES:
        figures = _figures(await _play(crowd, rate, seconds))
        rows[f"{rate} a second"] = [replace(one, budget=None) for one in figures.values()]
        if broken := [name.lower() for name, one in figures.items() if one.over]:
            verdict = f"It breaks at {rate} actions a second, on: {'; '.join(broken)}."
            break
    return Table(RISING, f"{seconds} s at each rate. {verdict}", list(figures), {**rows})


async def _play(crowd: Crowd, rate: int, seconds: int) -> Outcome:
    progress(f"Playing {rate} actions a second for {seconds} s")
    return await crowd.play(rate, seconds)


def _figures(outcome: Outcome) -> dict[str, Figure]:
    kinds, delays = ", ".join(outcome.errors), outcome.delays_ms
    return {
        "Errors": Figure(outcome.errors.total(), budget=0, decimals=0, aside=kinds),
        "Lost actions": Figure(outcome.lost_actions, budget=0, decimals=0),
        "Lost pushes": Figure(outcome.lost_pushes, budget=0, decimals=0),
        "Median delay": Figure(percentile(delays, 50), " ms", decimals=0),
        "95th percentile": Figure(percentile(delays, 95), " ms", DELAY_BUDGET_MS, decimals=0),
    }
