"""Every page, dialog, action and API call at each of its sizes, in turns with the yardstick."""

import copy
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from statistics import median

from django.urls import URLPattern, URLResolver, get_resolver

from benchmarks.checkpoint import Checkpoint
from benchmarks.client import Connection
from benchmarks.options import Options
from benchmarks.report import Figure, Table, Unmeasurable, expect, progress
from benchmarks.row import A_DIALOG, Row
from benchmarks.rows import ACTION_BUDGET, API_ACTION_BUDGET, HEADLINES, SECTIONS, SIX
from benchmarks.scratch import Site
from benchmarks.seeding import CAMPAIGN, HERO, LARGE, USUAL, Size, World, seed_world
from benchmarks.server import Server
from benchmarks.uses import EVERY_ACTION, Use, find_uses
from benchmarks.yardstick import Yardstick, serve_yardstick
from sheets.models import Entry

# The usual number of samples, and the seconds after which a slow row makes do with fewer.
FOR_A_HEADLINE, FOR_A_BUDGET, FOR_THE_REST = (40, 2.0), (10, 0.5), (5, 0.2)
BETWEEN_YARDSTICKS = 5
Listed = list[tuple[str, Row]]  # each with the title of its table


def three_ways(use: Use) -> Listed:
    tap, call = use.tap(), use.call()
    if use.subject == "sheet" and use.plays_a_rule:
        tap = replace(tap, sizes={**dict.fromkeys(SIX, ACTION_BUDGET), LARGE: None})
        call = replace(call, sizes={**dict.fromkeys(SIX, API_ACTION_BUDGET), LARGE: None})
    ways = {"Dialogs of actions": use.dialog(), "Taps": tap, "API actions": call}
    return [(f"{way} on a {use.subject}", row) for way, row in ways.items()]


def measure(site: Site, options: Options) -> Iterator[Table]:
    def chosen(rows: Listed, size: Size) -> Listed:
        here = (one for one in rows if size in one[1].sizes)
        return [(to, row) for to, row in here if options.wants(f"{to} {row.name} {row.route}")]

    fixed = [(title, row) for title, rows in SECTIONS.items() for row in rows]
    everything = fixed + [one for use in EVERY_ACTION for one in three_ways(use)]
    unlisted = list(_unlisted({(row.method, row.route) for _, row in everything}, options))
    fixed, everything = fixed + unlisted, everything + unlisted
    tables = {title: Table(title) for title, _ in everything}
    with serve_yardstick(site) as yardstick:
        for size in dict.fromkeys(size for _, row in everything for size in row.sizes):
            if not (size.name.lower().startswith(options.size or "") and chosen(everything, size)):
                continue
            progress(f"Timing requests with {size}")
            site.renew()
            seeded = seed_world(size)
            site.settle()
            with Server(site) as server, Checkpoint() as as_seeded:
                bench = Bench(server, yardstick, options)
                for title, row in chosen(fixed, size):
                    row.given(world := copy.copy(seeded))
                    with Checkpoint(as_seeded) as scene:
                        tables[title].add(row.name, size.name, bench.time(row, world, scene))
                    as_seeded.restore()
                actions = (use for use in EVERY_ACTION if chosen(three_ways(use), size))
                for use, world, scene in find_uses(seeded, actions):
                    for title, row in chosen(three_ways(use), size):
                        tables[title].add(row.name, size.name, bench.time(row, world, scene))
    for first in [table for table in tables.values() if table.rows][:1]:
        first.about = (
            "Medians over HTTP, as multiples of a bare signed-in Django page timed in turns with "
            f"each row. Unless a row says otherwise, Usual is {USUAL}. Long journal is the same "
            f"with 10,000 entries. Large, which has no budget, is {LARGE}."
        )
    yield from tables.values()


def _unlisted(listed: set[tuple[str, str]], options: Options) -> Iterator[tuple[str, Row]]:
    """What can simply be opened needs no row of its own. The GM opens it."""
    for method, route in _routes(get_resolver().url_patterns):
        if (method, route) not in listed and options.wants(f"Other reads {route}"):
            expect(method == "GET", f"{method} {route} has no row in benchmarks/rows.py.")
            shows = f"{HERO}|{CAMPAIGN}|{A_DIALOG}"
            yield "Other reads", Row(route, route, shows, htmx_page="board", who="gm")


def _routes(patterns: Iterable[URLPattern | URLResolver]) -> Iterator[tuple[str, str]]:
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from _routes(pattern.url_patterns)
        else:  # a view's access policy states its methods
            for method in vars(pattern.callback)["methods"]:
                yield method, pattern.name or str(pattern.pattern)


class Bench:
    def __init__(self, server: Server, yardstick: Yardstick, options: Options) -> None:
        self.server, self.yardstick, self.options = server, yardstick, options

    def time(self, row: Row, world: World, scene: Checkpoint) -> Figure:
        budget = row.sizes[world.size]
        effort = FOR_A_HEADLINE if row in HEADLINES else FOR_A_BUDGET if budget else FOR_THE_REST
        times, yardsticks = [], []
        with closing(Connection(self.server.port)) as connection:
            self._sample(row, world, scene, connection)  # connects, and warms up
            for turn in self.options.turns(*effort):
                if turn % BETWEEN_YARDSTICKS == 0:
                    yardsticks += self.yardstick()
                times.append(self._sample(row, world, scene, connection))
        ms, yardstick_ms = median(times), median(yardsticks + self.yardstick())
        if row.in_ms:
            return Figure(ms, " ms", budget)
        return Figure(ms / yardstick_ms, "×", budget, decimals=1, aside=f"{ms:,.1f} ms")

    def _sample(self, row: Row, world: World, scene: Checkpoint, connection: Connection) -> float:
        reply = connection.send(request := row.request(world))
        fault = row.fault_in(reply, Entry.objects.latest("pk").pk)
        if row.method == "POST" and not scene.restore() and row.saves:
            fault = fault or "nothing was saved"
        if fault:
            log = self.server.last_words() if reply.status >= 500 else ""
            raise Unmeasurable(f"{row.name} ({request.method} {request.path}): {fault}\n{log}")
        return reply.ms
