"""From a tap on a player's sheet to the change on the GM's board."""

import random

from django.urls import reverse
from playwright.sync_api import Browser

from benchmarks.browser.chromium import LAPTOP, PHONE, new_tab, open_live
from benchmarks.report import expect
from benchmarks.seeding.world import World
from benchmarks.server import Server

WARM_UP = 3
# Long enough not to be a double tap, and uneven so as not to keep step with the workers' polling.
PAUSE_MS = (150, 250)

# The pages tap and note the times themselves, on the machine's one clock. Playwright is idle
# meanwhile, so neither its delays nor its share of the processor are in the figure.
TAP_AFTER = """(ms) => setTimeout(() => {
  window.tappedAt = Date.now();
  document.getElementById("tile-str").click();
}, ms)"""
AWAIT_A_NEW_RESULT = """() => {
  const shown = () => document.getElementById("result").dataset.entry;
  const before = shown();
  window.newResult = new Promise((resolve, reject) => {
    const observer = new MutationObserver(() => {
      if (shown() === before) return;
      observer.disconnect();
      resolve([shown(), Date.now()]);
    });
    observer.observe(document.getElementById("live"), { childList: true });
    setTimeout(() => reject(new Error("No new result in ten seconds.")), 10000);
  });
}"""


def time_taps(browser: Browser, server: Server, world: World, count: int) -> list[float]:
    """In ms. With several workers, the two browsers are on different ones."""
    with (
        new_tab(browser, server.url, world.player.visitor, PHONE) as sheet,
        new_tab(browser, server.url, world.gm.visitor, LAPTOP) as board,
    ):
        workers = server.worker_ids()
        with server.only_worker(workers[0]):
            open_live(sheet, reverse("sheet", args=[world.character_id]))
        with server.only_worker(workers[-1]):
            open_live(board, reverse("board", args=[world.campaign_id]))

        times = []
        for _ in range(WARM_UP + count):
            sheet.evaluate(AWAIT_A_NEW_RESULT)
            board.evaluate(AWAIT_A_NEW_RESULT)
            sheet.evaluate(TAP_AFTER, random.uniform(*PAUSE_MS))
            seen, seen_at = board.evaluate("newResult")
            made, _ = sheet.evaluate("newResult")
            expect(seen == made, f"The tap made entry {made}, and the board showed {seen}.")
            times.append(seen_at - sheet.evaluate("tappedAt"))
        expect(server.worker_ids() == workers, "A worker was replaced during the taps.")
    return times[WARM_UP:]
