"""One task to a process, which finds new revisions and wakes the sockets that watch them."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from django.conf import settings
from django.db import Error, connection

from nvs_site.push import watchers
from nvs_site.push.watchers import Pass
from sheets.operations.locking import revised

T = TypeVar("T")
log = logging.getLogger(__name__)

# A page that hears nothing for two of these says that it is reconnecting.
HEARTBEAT_S = 2.0
# A commit in this process wakes the hub at once. One in another process is found by polling.
SHARED_POLL_S, LONE_POLL_S = 0.04, 0.5


class Watcher:
    """One socket. Only the newest revision matters, so a slow reader builds up no queue."""

    def __init__(self, granted: Pass) -> None:
        self.granted = granted
        self.revision: int | None = None
        self.lapsed = False
        self.news = asyncio.Event()


class Hub:
    def __init__(self) -> None:
        self.watching: dict[int, set[Watcher]] = {}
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

        return await asyncio.get_running_loop().run_in_executor(self._thread, run)

    def add(self, watcher: Watcher) -> None:
        self.watching.setdefault(watcher.granted.campaign_id, set()).add(watcher)
        self.sockets_of[watcher.granted.player_id] += 1
        self._known.pop(watcher.granted.campaign_id, None)
        if not self._task or self._task.done():
            self._wake = asyncio.Event()
            self._task = asyncio.create_task(self._run())
        self._wake.set()

    def remove(self, watcher: Watcher) -> None:
        campaign_id = watcher.granted.campaign_id
        self.sockets_of[watcher.granted.player_id] -= 1
        self.watching[campaign_id].discard(watcher)
        if not self.watching[campaign_id]:
            del self.watching[campaign_id]
            self._known.pop(campaign_id, None)

    def _on_commit(self, **signal: Any) -> None:
        if self._task and not self._task.done():
            self._task.get_loop().call_soon_threadsafe(self._wake.set)

    async def _run(self) -> None:
        shared = settings.WORKERS > 1 or connection.vendor != "sqlite"
        clock, swept = asyncio.get_running_loop().time, 0.0
        while self.watching:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wake.wait(), SHARED_POLL_S if shared else LONE_POLL_S)
            self._wake.clear()
            try:
                await self._look()
                if clock() - swept > HEARTBEAT_S:
                    swept = clock()
                    await self._check([one for group in self.watching.values() for one in group])
            except Error as error:
                log.error("Live updates wait for the database: %s", error)
                await asyncio.sleep(1)

    async def _look(self) -> None:
        asked = list(self.watching)
        revisions = await self.query(watchers.revisions, asked)
        moved = [key for key in asked if self._known.get(key, -1) != revisions.get(key)]
        behind = [
            one
            for key in moved
            for one in self.watching.get(key, ())
            if one.revision is None or one.revision != revisions.get(key)
        ]
        # Before the check, so that a socket which arrives during it is looked at next time.
        self._known |= {key: revisions.get(key) for key in moved if key in self.watching}
        try:
            await self._check(behind)
        except Error:
            self._known.clear()
            raise
        for one in behind:
            one.revision = revisions.get(one.granted.campaign_id)
            one.news.set()

    async def _check(self, group: list[Watcher]) -> None:
        """Nobody hears of a revision, or stays connected, on a pass that has lapsed."""
        if not group:
            return
        good = await self.query(watchers.still_good, {one.granted for one in group})
        for one in group:
            if one.granted not in good:
                one.lapsed = True
                one.news.set()


hub = Hub()
