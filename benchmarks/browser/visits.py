"""What a page costs on the wire, and whether it holds still as it loads."""

from collections.abc import Callable
from typing import Any, NamedTuple

from playwright.sync_api import Page

from benchmarks.browser.chromium import open_live
from benchmarks.report import expect

# On loopback, scripts arrive before the first paint, which would hide any shift that they cause.
A_PHONES_NETWORK = {
    "offline": False,
    "latency": 100,
    "downloadThroughput": 200_000,
    "uploadThroughput": 100_000,
}
SETTLE_MS = 500
LAYOUT_SHIFT = """() => {
  const observer = new PerformanceObserver(() => {});
  observer.observe({ type: "layout-shift", buffered: true });
  return observer.takeRecords().reduce((sum, shift) => sum + shift.value, 0);
}"""


class Visit(NamedTuple):
    first_bytes: int
    foreign_requests: int
    refresh_bytes: int
    layout_shift: float


def visit(tab: Page, origin: str, path: str, someone_acts: Callable[[], object]) -> Visit:
    """A first visit, and then one live refresh. The bytes include headers."""
    addresses: list[str] = []
    loaded: list[Any] = []
    tab.on("request", lambda request: addresses.append(request.url))
    tab.on("websocket", lambda socket: addresses.append(socket.url.replace("ws", "http", 1)))
    network = tab.context.new_cdp_session(tab)
    network.on("Network.loadingFinished", lambda event: loaded.append(event))
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", A_PHONES_NETWORK)

    open_live(tab, path)
    tab.wait_for_timeout(SETTLE_MS)
    layout_shift, first_visit = tab.evaluate(LAYOUT_SHIFT), len(loaded)

    with tab.expect_request_finished(lambda request: request.url == origin + path):
        someone_acts()
    tab.wait_for_timeout(SETTLE_MS)
    sizes = [int(event["encodedDataLength"]) for event in loaded]
    expect(0 < first_visit < len(sizes), f"Chromium told of no transfer for {path}.")
    foreign = sum(not address.startswith(f"{origin}/") for address in addresses)
    return Visit(sum(sizes[:first_visit]), foreign, sum(sizes[first_visit:]), layout_shift)
