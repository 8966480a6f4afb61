"""Writing down who has a page open, so that any worker knows whom it can ask for a die."""

import asyncio
import secrets
from contextlib import suppress
from datetime import timedelta

from django.db import Error, transaction
from django.utils import timezone

from nvs_site.push.hub import hub
from sheets.models import Presence
from sheets.storage.statements import without_waiting

Seats = set[tuple[int, int]]  # of a campaign and a player
LOOK_S, RENEW_S = 0.5, 20
LASTS = timedelta(seconds=3 * RENEW_S)


class Register:
    def __init__(self) -> None:
        self._worker = ""
        self._task: asyncio.Task[None] | None = None
        self._wake = asyncio.Event()

    def someone_came(self) -> None:
        if not self._task or self._task.done():
            self._worker, self._wake = secrets.token_hex(8), asyncio.Event()
            self._task = asyncio.create_task(self._run())
        self._wake.set()

    async def _run(self) -> None:
        clock, written = asyncio.get_running_loop().time, Seats()
        lately, renewed = Seats(), clock()
        while hub.watching or written:
            # One who changes tabs has no socket for a moment, so they stay until a quiet look.
            try:
                await asyncio.wait_for(self._wake.wait(), LOOK_S)
                await asyncio.sleep(LOOK_S / 10)  # and a crowd that comes at once is one write
                lately |= _seats()
                present = lately
            except TimeoutError:
                now = _seats()
                present, lately = lately | now, now
            self._wake.clear()
            renew = clock() - renewed > RENEW_S
            if renew:
                present = lately = _seats()
            if renew or present != written:
                with suppress(Error):  # the next look tries again
                    await hub.query(self._write, present - written, written - present, renew)
                    written, renewed = set(present), clock() if renew else renewed

    def _write(self, came: Seats, went: Seats, renew: bool) -> None:
        own, until = Presence.objects.filter(worker=self._worker), timezone.now() + LASTS
        with without_waiting(), transaction.atomic():
            if went:
                rows = own.values_list("pk", "campaign", "player")
                own.filter(pk__in=[key for key, *seat in rows if tuple(seat) in went]).delete()
            if renew:
                own.update(until=until)
                Presence.objects.filter(until__lt=timezone.now() - LASTS).delete()
            Presence.objects.bulk_create(
                Presence(worker=self._worker, campaign=campaign, player=player, until=until)
                for campaign, player in came
            )


def _seats() -> Seats:
    return {(key, one.granted.player_id) for key, some in hub.watching.items() for one in some}


register = Register()
