"""What a player sees in a real Chromium, at a table of the usual size."""

import os
import random
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Error, Page, ViewportSize, sync_playwright

from benchmarks.client import Connection, Visitor
from benchmarks.options import Options
from benchmarks.report import Figure, Table, Unmeasurable, expect, percentile
from benchmarks.row import Row
from benchmarks.rows import BOARD, DRINK, SHEET
from benchmarks.scratch import Site
from benchmarks.seeding import USUAL, World, seed_world
from benchmarks.server import Server

TAP_BUDGET_MS, FIRST_VISIT_BUDGET_KB, REFRESH_BUDGET_KB = 100, 50, 6
TAPS, WARM_UP, SETTLE_MS = 60, 3, 500
# Long enough not to be a double tap, and uneven so as not to keep step with the workers' polling.
PAUSE_MS = (150, 250)
PHONE: ViewportSize = {"width": 390, "height": 844}
LAPTOP: ViewportSize = {"width": 1280, "height": 800}
OFFLINE_HABITS = ["--disable-background-networking", "--disable-component-update"]
# On loopback, scripts arrive before the first paint, which would hide any shift that they cause.
A_PHONES_NETWORK = {"latency": 100, "downloadThroughput": 200_000, "uploadThroughput": 100_000}

LAYOUT_SHIFT = """() => {
  const observer = new PerformanceObserver(() => {});
  observer.observe({ type: "layout-shift", buffered: true });
  return observer.takeRecords().reduce((sum, shift) => sum + shift.value, 0);
}"""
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


def measure(site: Site, options: Options) -> Iterator[Table]:
    site.renew()
    world, count = seed_world(USUAL), options.samples or TAPS
    wire = Table("On the wire", "With an empty cache. A KB is 1,000 bytes, headers included.")
    taps = Table("From one browser to another", f"From a sheet to the GM's board, {count} times.")
    visits = {"Sheet, on a phone": (SHEET, PHONE), "Board, on a laptop": (BOARD, LAPTOP)}
    # The visits come first, while the journal's latest entries are still a mix.
    for column, (page, screen) in visits.items():
        if options.wants(f"{wire.title} {column}"):
            visitor = getattr(world, page.who)
            with Server(site) as server, _chromium() as browser:
                tab = _new_tab(browser, server, visitor, screen)
                for name, figure in _visit(tab, server, world, page).items():
                    wire.add(name, column, figure)
    for name, workers in {"Tap, with one worker": 1, "Tap, across two workers": 2}.items():
        if options.wants(name):
            with Server(site, workers) as server, _chromium() as browser:
                times = _time_taps(browser, server, world, count)
            taps.add(name, "Median", Figure(median(times), " ms"))
            taps.add(name, "95th percentile", Figure(percentile(times, 95), " ms", TAP_BUDGET_MS))
    yield from (wire, taps)


@contextmanager
def _chromium() -> Iterator[Browser]:
    on_path = shutil.which("chromium") or shutil.which("chromium-browser")
    program = os.environ.get("NVS_CHROMIUM") or on_path
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=program, args=OFFLINE_HABITS)
        except Error as error:
            raise Unmeasurable(
                f"Chromium did not start ({error.message.splitlines()[0]}). Put one on PATH, "
                "set NVS_CHROMIUM, or run `.venv/bin/playwright install chromium`."
            ) from None
        with browser:
            yield browser


def _new_tab(browser: Browser, server: Server, who: Visitor, screen: ViewportSize) -> Page:
    """With an empty cache and its own connections."""
    context = browser.new_context(base_url=server.url, viewport=screen)
    cookies = who.cookies.items()
    context.add_cookies([{"name": key, "value": one, "url": server.url} for key, one in cookies])
    return context.new_page()


def _open_live(tab: Page, path: str) -> None:
    tab.goto(path)
    tab.wait_for_selector("#link[data-state=live]", state="attached")


def _visit(tab: Page, server: Server, world: World, page: Row) -> dict[str, Figure]:
    """A first visit, and then one live refresh."""
    addresses: list[str] = []
    loaded: list[Any] = []
    tab.on("request", lambda request: addresses.append(request.url))
    tab.on("websocket", lambda socket: addresses.append(socket.url.replace("ws", "http", 1)))
    network = tab.context.new_cdp_session(tab)
    network.on("Network.loadingFinished", lambda event: loaded.append(event))
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", {"offline": False, **A_PHONES_NETWORK})

    _open_live(tab, path := page.request(world).path)
    tab.wait_for_timeout(SETTLE_MS)
    layout_shift, first = tab.evaluate(LAYOUT_SHIFT), len(loaded)
    refetched = tab.expect_request_finished(lambda request: request.url == server.url + path)
    with refetched, closing(Connection(server.port)) as connection:
        fault = DRINK.call().fault_in(connection.send(DRINK.call().request(world)))
        expect(not fault, f"The drink failed: {fault}")
    tab.wait_for_timeout(SETTLE_MS)
    sizes = [event["encodedDataLength"] / 1000 for event in loaded]
    expect(0 < first < len(sizes), f"Chromium told of no transfer for {path}.")
    foreign = sum(not address.startswith(f"{server.url}/") for address in addresses)
    return {
        "First visit": Figure(sum(sizes[:first]), " KB", FIRST_VISIT_BUDGET_KB, decimals=1),
        "Requests to another host": Figure(foreign, budget=0),
        "Live refresh": Figure(sum(sizes[first:]), " KB", REFRESH_BUDGET_KB, decimals=1),
        "Cumulative layout shift": Figure(layout_shift, budget=0, decimals=5),
    }


def _time_taps(browser: Browser, server: Server, world: World, count: int) -> list[float]:
    """In ms. With several workers, the two tabs are on different ones."""
    sheet = _new_tab(browser, server, world.player, PHONE)
    board = _new_tab(browser, server, world.gm, LAPTOP)
    workers, times = server.worker_ids(), []
    for tab, page, worker in ((sheet, SHEET, workers[0]), (board, BOARD, workers[-1])):
        path = page.request(world).path
        with server.only_worker(worker):
            _open_live(tab, path)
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
