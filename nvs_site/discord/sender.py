"""The site's one sender. Each campaign has one call under way at most, and none waits on another.

All that touches the database is on one thread, whose connection may be what holds the lock.
"""

import asyncio
import logging
import threading
import time
from concurrent import futures
from functools import cached_property
from typing import NoReturn

from django import db
from django.utils import timezone

from nvs_site.discord import letters
from nvs_site.discord.answers import Answer
from nvs_site.discord.letters import Letter
from nvs_site.discord.turns import sole_sender

log = logging.getLogger(__name__)
# No longer than a notice's grace, so that whichever process wrote one, it is found in time.
LOOK_EVERY_S = letters.GRACE.total_seconds()
CALLS_AT_ONCE = 100


def start() -> None:
    threading.Thread(target=Sender().run, name="discord", daemon=True).start()


class Sender:
    def __init__(self) -> None:
        self.calls: dict[futures.Future[Answer], Letter] = {}

    def run(self) -> NoReturn:
        while True:
            try:
                with sole_sender(LOOK_EVERY_S):
                    while True:
                        self.wait(self.take_a_turn())
            except (db.Error, OSError) as error:  # requests fail too, and say so more loudly
                log.info("News waits for the database: %s", error)
            except Exception:
                log.exception("The sender of news failed, and starts again")
            time.sleep(LOOK_EVERY_S)

    def take_a_turn(self) -> float:
        """Returns the seconds until the next one, unless a call ends first."""
        for call in [call for call in self.calls if call.done()]:
            letter = self.calls[call]
            if fault := call.exception():
                self._put_off(letter.campaign_id, fault)
            else:
                letters.settle(letter, call.result())
            del self.calls[call]  # only now, or a busy database would have it sent again

        busy, pause_s = {letter.campaign_id for letter in self.calls.values()}, LOOK_EVERY_S
        for campaign_id, due in sorted(letters.due_times().items(), key=lambda one: one[1]):
            if campaign_id in busy or len(self.calls) >= CALLS_AT_ONCE:
                continue
            if (early_s := (due - timezone.now()).total_seconds()) > 0:
                return min(pause_s, early_s)
            if not self._begin(campaign_id):
                pause_s = 0
        return pause_s

    def wait(self, seconds: float) -> None:
        if self.calls:
            futures.wait(self.calls, seconds, futures.FIRST_COMPLETED)
        else:
            time.sleep(seconds)

    def _begin(self, campaign_id: int) -> bool:
        from nvs_site.discord.calling import call  # a site with no webhook never loads httpx

        try:
            letter = letters.next_letter(campaign_id)
        except db.Error:
            raise
        except Exception as fault:  # one campaign's must not silence the others
            self._put_off(campaign_id, fault)
            return False
        if letter:
            calling = call(letter.url, letter.message.as_json())
            self.calls[asyncio.run_coroutine_threadsafe(calling, self._loop)] = letter
        return bool(letter)

    def _put_off(self, campaign_id: int, fault: BaseException) -> None:
        log.error("The news of campaign %s could not be sent", campaign_id, exc_info=fault)
        letters.put_off(campaign_id, "Something went wrong on this site. Its host's log says what.")

    @cached_property
    def _loop(self) -> asyncio.AbstractEventLoop:
        loop = asyncio.new_event_loop()
        threading.Thread(target=loop.run_forever, name="discord calls", daemon=True).start()
        return loop
