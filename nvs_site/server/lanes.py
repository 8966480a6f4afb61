"""Requests run in lanes, so that none waits behind a slower kind, or behind one caller's many."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import lru_cache, partial
from typing import TypeVar
from weakref import WeakValueDictionary

from django.db import connection
from django.urls import Resolver404, resolve

from nvs_site.database.single_file import single_file
from sheets.web.uploads import takes_a_file

T = TypeVar("T")


class Lane:
    def __init__(self, name: str, threads: int, *, quick: bool = False) -> None:
        self._threads, self._quick = ThreadPoolExecutor(threads, name), quick
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def turn_of(self, caller: str) -> AsyncIterator[None]:
        """One at a time for each caller, who so never has more than one ahead of anyone else."""
        async with self._turns.setdefault(caller, asyncio.Lock()):
            yield

    async def run(self, work: Callable[[], T]) -> T:
        job = partial(single_file.run, work) if self._quick else work
        return await asyncio.get_running_loop().run_in_executor(self._threads, job)


# Python runs one thread at a time, so more only help where one waits. On PostgreSQL, every member
# of a table can be waiting for its row. A thread, and its connection, is made when first needed.
READS = Lane("reads", 2, quick=True)
TAPS = Lane("taps", 3 if connection.vendor == "sqlite" else 12, quick=True)
HEAVY = Lane("heavy", 1)
MARKED = {"heavy": HEAVY, "passwords": Lane("passwords", 2)}


@lru_cache(maxsize=8_192)
def lane_for(method: str, path: str, *, with_words: bool = False) -> Lane:
    try:
        match = resolve(path)
    except Resolver404:
        return READS
    mark = vars(match.func).get("lane", "")
    marked = HEAVY if mark == "searching" and with_words else MARKED.get(mark)
    if method == "POST":
        return HEAVY if takes_a_file(match.func, match.kwargs) else marked or TAPS
    # Where a POST does the work, a GET only shows its form.
    return marked if marked and "POST" not in vars(match.func)["methods"] else READS
