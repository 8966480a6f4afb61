"""Timing each row at each of its sizes, in turns with the yardstick."""

import copy
from collections.abc import Callable, Iterator
from contextlib import closing
from statistics import median

from benchmarks.client import Connection, Request
from benchmarks.options import Options
from benchmarks.report import Figure, Table, Unmeasurable, progress
from benchmarks.requests.checkpoint import Checkpoint, History
from benchmarks.requests.row import Row
from benchmarks.requests.sections import HEADLINES, all_sections
from benchmarks.requests.yardstick import Yardstick, serve_yardstick
from benchmarks.sampling import turns
from benchmarks.scratch import Site
from benchmarks.seeding.world import LARGE, LONG_JOURNAL, USUAL, Size, seed_world
from benchmarks.server import Server

# The usual number of samples, and the seconds after which a slow row makes do with fewer.
FOR_A_HEADLINE, FOR_A_BUDGET, FOR_THE_REST = (40, 2.0), (10, 0.5), (5, 0.2)
BETWEEN_YARDSTICKS = 5

Sections = dict[str, list[Row]]
Figures = dict[tuple[str, str, str], Figure]  # by section, row and column


def measure(site: Site, options: Options) -> Iterator[Table]:
    sections = {
        title: [row for row in rows if options.wants(f"{title} {row.name} {row.route}")]
        for title, rows in all_sections().items()
    }
    sizes = dict.fromkeys(size for rows in sections.values() for row in rows for size in row.sizes)
    figures: Figures = {}
    with Server(site) as server, serve_yardstick(site.folder / "yardstick") as yardstick:
        bench = Bench(server, yardstick, options.samples)
        for size in sizes:
            progress(f"Timing requests with {_describe(size)}")
            figures |= bench.time_all(sections, size)
    legend = bench.legend() if figures else ""
    for title, rows in sections.items():
        columns = [
            size.name
            for size in (USUAL, LONG_JOURNAL, LARGE)
            if any((title, row.name, size.name) in figures for row in rows)
        ]
        lines = {row.name: [figures.get((title, row.name, one)) for one in columns] for row in rows}
        yield Table(title, legend, columns, {**lines})
        legend = "" if rows else legend


def _describe(size: Size) -> str:
    return (
        f"a party of {size.party}, a journal of {size.entries:,} entries, "
        f"{size.items} items and fights of {size.fighters}"
    )


class Bench:
    def __init__(self, server: Server, yardstick: Yardstick, samples: int | None) -> None:
        self.server, self.yardstick, self.samples = server, yardstick, samples
        self.yardsticks: list[float] = []

    def legend(self) -> str:
        return (
            "Medians over HTTP, as multiples of a bare signed-in Django page timed in turns with "
            f"each row ({median(self.yardsticks):.2f} ms over the run). Unless a row says "
            f"otherwise, Usual is {_describe(USUAL)}. Long journal is the same with "
            f"{LONG_JOURNAL.entries:,} entries. Large, which has no budget, is {_describe(LARGE)}."
        )

    def time_all(self, sections: Sections, size: Size) -> Figures:
        world, history, figures = seed_world(size), History(), {}
        with closing(Checkpoint(history)) as as_seeded:
            for title, rows in sections.items():
                for row in (row for row in rows if size in row.sizes):
                    lesser = FOR_A_BUDGET if size in row.budgets else FOR_THE_REST
                    effort = FOR_A_HEADLINE if title == HEADLINES else lesser
                    request = row.prepare(copy.copy(world), self.server.url)
                    with closing(Checkpoint(history)) as ready:
                        ms, yardstick_ms = self._time(row, request, ready, effort)
                    as_seeded.restore()
                    figures[title, row.name, size.name] = Figure(
                        ms / yardstick_ms, "×", row.budgets.get(size), aside=f"{ms:,.1f} ms"
                    )
        return figures

    def _time(
        self, row: Row, request: Callable[[], Request], ready: Checkpoint, effort: tuple[int, float]
    ) -> tuple[float, float]:
        """The medians of the row and of the yardstick beside it."""
        times, yardsticks = [], []
        with closing(Connection(self.server.port)) as connection:
            self._sample(row, connection, request(), ready)  # connects, and warms up
            for turn in turns(self.samples, *effort):
                if turn % BETWEEN_YARDSTICKS == 0:
                    yardsticks += self.yardstick.sample()
                times.append(self._sample(row, connection, request(), ready))
        yardsticks += self.yardstick.sample()
        self.yardsticks += yardsticks
        return median(times), median(yardsticks)

    def _sample(
        self, row: Row, connection: Connection, request: Request, ready: Checkpoint
    ) -> float:
        reply = connection.send(request)
        changed = ready.restore() if row.method == "POST" else set()
        fault = row.fault_in(reply)
        if not fault and row.changes and row.changes not in changed:
            fault = f"no change to any {row.changes.__name__}"
        if fault:
            said = self.server.last_words() if reply.status >= 500 else reply.text[:1000]
            raise Unmeasurable(f"{row.name} ({request.method} {request.path}): {fault}.\n{said}")
        return reply.ms
