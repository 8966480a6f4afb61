"""The browser's rows, at a table of the usual size."""

from collections.abc import Callable, Iterator
from contextlib import closing
from statistics import median

from django.urls import reverse
from playwright.sync_api import Browser

from benchmarks.browser.chromium import LAPTOP, PHONE, chromium, new_tab
from benchmarks.browser.taps import time_taps
from benchmarks.browser.visits import Visit, visit
from benchmarks.client import Connection
from benchmarks.options import Options
from benchmarks.report import Figure, Table, expect, percentile
from benchmarks.scratch import Site
from benchmarks.seeding.world import USUAL, World, seed_world
from benchmarks.server import Server

TAP_BUDGET_MS, FIRST_VISIT_BUDGET_KB, REFRESH_BUDGET_KB = 100, 60, 6
TAPS = 60
WORKERS = {"Tap, with one worker": 1, "Tap, across two workers": 2}
FIGURES_OF_A_VISIT: dict[str, Callable[[Visit], Figure]] = {
    "First visit": lambda one: Figure(one.first_bytes / 1000, " KB", FIRST_VISIT_BUDGET_KB),
    "Requests to another host": lambda one: Figure(one.foreign_requests, "", 0, decimals=0),
    "Live refresh": lambda one: Figure(one.refresh_bytes / 1000, " KB", REFRESH_BUDGET_KB),
    "Cumulative layout shift": lambda one: Figure(one.layout_shift, "", 0, decimals=5),
}


def measure(site: Site, options: Options) -> Iterator[Table]:
    world = seed_world(USUAL)
    with chromium() as browser:
        # The visits come first, while the journal's latest entries are still a mix.
        tables = [_visits(browser, site, world, options), _taps(browser, site, world, options)]
    yield from tables


def _taps(browser: Browser, site: Site, world: World, options: Options) -> Table:
    count = options.samples or TAPS
    about = (
        f"From a tap on a player's sheet to the change in the DOM of the GM's board, "
        f"over {count} taps in Chromium {browser.version}."
    )
    table = Table("From one browser to another", about, ("Median", "95th percentile"))
    for name in filter(options.wants, WORKERS):
        with Server(site, WORKERS[name]) as server:
            times = time_taps(browser, server, world, count)
        table.rows[name] = [
            Figure(median(times), " ms", decimals=0),
            Figure(percentile(times, 95), " ms", TAP_BUDGET_MS, decimals=0),
        ]
    return table


def _visits(browser: Browser, site: Site, world: World, options: Options) -> Table:
    about = "With an empty cache, on a slow network. A KB is 1,000 bytes, headers included."
    table = Table("On the wire", about, ("Sheet, on a phone", "Board, on a laptop"))
    if wanted := list(filter(options.wants, FIGURES_OF_A_VISIT)):
        with Server(site) as server:
            visits = list(_visit_both(browser, server, world))
        table.rows = {name: [FIGURES_OF_A_VISIT[name](one) for one in visits] for name in wanted}
    return table


def _visit_both(browser: Browser, server: Server, world: World) -> Iterator[Visit]:
    def someone_drinks() -> None:
        path = reverse("api-sheet-actions", args=[world.character_id])
        drink = {"action": "drink", "name": "Sake", "dice": [1, 2, 3]}
        with closing(Connection(server.port)) as connection:
            reply = connection.send(world.gm.visitor.call("POST", path, drink))
        expect(reply.status == 200, f"The drink failed: {reply.text}")

    for person, screen, path in (
        (world.player, PHONE, reverse("sheet", args=[world.character_id])),
        (world.gm, LAPTOP, reverse("board", args=[world.campaign_id])),
    ):
        with new_tab(browser, server.url, person.visitor, screen) as tab:
            yield visit(tab, server.url, path, someone_drinks)
