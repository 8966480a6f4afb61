"""Starting and stopping the server, and the `nvs` commands, each as a whole process."""

import subprocess
import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from django.db import connection

from benchmarks.options import Options
from benchmarks.report import Figure, Table, expect
from benchmarks.scratch import Site
from benchmarks.seeding import describe_club, seed_club
from benchmarks.server import NVS, ROOT, Server
from sheets.models import Entry, Player

SECOND_START, BUDGET_S = "A second start, until /healthz answers", 3
SAMPLES, SECONDS_A_ROW = 5, 6.0
LONGEST_COMMAND_S = 1800
Timing = Callable[[], float]


def measure(site: Site, options: Options) -> Iterator[Table]:
    rows = {name: one for name, one in _timings(site).items() if options.wants(name)}
    about = f"Medians. Small is {describe_club(1)}; large is {describe_club(options.campaigns)}."
    table = Table("Commands", about)
    for column, campaigns in {"Small": 1, "Large": options.campaigns}.items() if rows else ():
        site.seed(f"club-{campaigns}", partial(seed_club, campaigns))
        _start(site)  # the first, which also collects the static files
        for name, timing in rows.items():
            seconds = median(timing() for _ in options.turns(SAMPLES, SECONDS_A_ROW))
            budget = BUDGET_S if name == SECOND_START else None
            table.add(name, column, Figure(seconds, " s", budget, decimals=2))
    yield table


def _timings(site: Site) -> dict[str, Timing]:
    return {
        SECOND_START: partial(_start, site),
        "Ctrl-C, until it has stopped": partial(_stop, site),
        "`adduser`": lambda: _run("adduser", f"new{Player.objects.count()}", says="Made"),
        "`token`": partial(_run, "token", "gm0", says="nvs_"),
        "`resetlink`": partial(_run, "resetlink", "gm0", says="/link/"),
        "`demo`": partial(_run, "demo", says="Password:"),
        "`backup`": partial(_back_up, site),
        "`restore`, into an empty site": partial(_restore, site, replace=False),
        "`restore --replace`": partial(_restore, site, replace=True),
    }


def _run(*arguments: str, says: str = "") -> float:
    connection.close()  # a restore may want the database to itself
    start = time.perf_counter()
    done = subprocess.run(
        [*NVS, *arguments],
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=LONGEST_COMMAND_S,
    )
    seconds = time.perf_counter() - start
    worked = done.returncode == 0 and says in done.stdout
    expect(worked, f"`{arguments[0]}` failed:\n{done.stdout}{done.stderr}")
    return seconds


def _start(site: Site) -> float:
    start = time.perf_counter()
    with Server(site):
        return time.perf_counter() - start


def _stop(site: Site) -> float:
    with Server(site) as server:
        start = time.perf_counter()
        server.interrupt()
        return time.perf_counter() - start


def _back_up(site: Site) -> float:
    site.backup.unlink(missing_ok=True)
    seconds = _run("backup", str(site.backup))
    expect(site.backup.exists(), "`backup` wrote no file.")
    return seconds


def _restore(site: Site, *, replace: bool) -> float:
    _back_up(site)
    saved = _census()
    if replace:
        Player.objects.create(username="too-late")
    else:
        site.erase()
    seconds = _run("restore", str(site.backup), *(["--replace"] if replace else []))
    expect(_census() == saved, f"`restore` left {_census()} accounts and entries, of {saved}.")
    return seconds


def _census() -> tuple[int, int]:
    return Player.objects.count(), Entry.objects.count()
