"""One task to a process, which finds new revisions and wakes the sockets that watch them."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle
from typing import Any, TypeVar

from django.conf import settings
from django.db import Error, connection

from nvs_site.database.single_file import single_file
from nvs_site.push import watchers
from nvs_site.push.watchers import Watcher
from sheets.operations.locking import revised

T = TypeVar("T")
log = logging.getLogger(__name__)

# A page that hears nothing for two of these says that it is reconnecting.
HEARTBEAT_S = 2.0
# Sockets beat in so many crowds. One at a time, they would interrupt every request several times.
CROWDS = 8
# A commit in this process wakes the hub at once. One in another process is found by polling.
SHARED_POLL_S, LONE_POLL_S = 0.04, 0.5


class Hub:
    def __init__(self) -> None:
        self.watching: dict[int, tuple[Watcher, ...]] = {}  # tuples, for another thread to read
        self.sockets_of: Counter[int] = Counter()
        self._thread = ThreadPoolExecutor(1, "push")
        self._task: asyncio.Task[None] | None = None
        self._wake = asyncio.Event()
        self._known: dict[int, int | None] = {}
        revised.connect(self._on_commit)

    async def query(self, function: Callable[..., T], *args: Any) -> T:
        def run() -> T:
            try:
                return function(*args)
            except Error:
                connection.close()  # so that the next query connects anew
                raise

        return await asyncio.get_running_loop().run_in_executor(self._thread, single_file.run, run)

    def add(self, watcher: Watcher) -> None:
        campaign_id = watcher.granted.channel.campaign_id
        self.watching[campaign_id] = (*self.watching.get(campaign_id, ()), watcher)
        self.sockets_of[watcher.granted.player_id] += 1
        self._known.pop(campaign_id, None)  # it may have moved since the watcher was let in
        if not self._task or self._task.done():
            self._wake = asyncio.Event()
            self._task = asyncio.create_task(self._run())
        self._wake.set()

    def remove(self, watcher: Watcher) -> None:
        campaign_id = watcher.granted.channel.campaign_id
        self.sockets_of[watcher.granted.player_id] -= 1
        others = tuple(one for one in self.watching.pop(campaign_id) if one is not watcher)
        if others:
            self.watching[campaign_id] = others
        else:
            self._known.pop(campaign_id, None)

    def _on_commit(self, **signal: Any) -> None:
        if self._task and not self._task.done():
            self._task.get_loop().call_soon_threadsafe(self._wake.set)

    async def _run(self) -> None:
        beating = asyncio.create_task(self._beat())
        try:
            await self._keep_looking()
        finally:
            beating.cancel()

    async def _beat(self) -> None:
        for crowd in cycle(range(CROWDS)):
            await asyncio.sleep(HEARTBEAT_S / CROWDS)
            for campaign_id, group in self.watching.items():
                for watcher in group if campaign_id % CROWDS == crowd else ():
                    watcher.news.set()

    async def _keep_looking(self) -> None:
        shared = settings.WORKERS > 1 or connection.vendor != "sqlite"
        clock, swept = asyncio.get_running_loop().time, 0.0
        while self.watching:
            with suppress(TimeoutError):
                async with asyncio.timeout(SHARED_POLL_S if shared else LONE_POLL_S):
                    await self._wake.wait()
            self._wake.clear()
            try:
                await self._look()
                if clock() - swept > HEARTBEAT_S:
                    swept = clock()
                    everyone = [one for group in self.watching.values() for one in group]
                    _tell(dict.fromkeys(await self.query(watchers.signed_out, everyone)))
            except Error as error:
                log.error("Live updates wait for the database: %s", error)
                await asyncio.sleep(1)

    async def _look(self) -> None:
        asked = dict(self.watching)
        moved, told = await self.query(watchers.news, dict(self._known), asked)
        # A campaign with a socket that came meanwhile is looked at again.
        self._known |= {
            key: now for key, now in moved.items() if self.watching.get(key) is asked[key]
        }
        _tell(told)


def _tell(numbers: dict[Watcher, int | None]) -> None:
    for watcher, number in numbers.items():
        if watcher.number is not None:
            watcher.number = number
            watcher.news.set()


hub = Hub()
