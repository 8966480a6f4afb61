"""A Chromium, and signed-in tabs that share nothing."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Error, Page, ViewportSize, sync_playwright

from benchmarks.client import Visitor
from benchmarks.report import Unmeasurable

PHONE: ViewportSize = {"width": 390, "height": 844}
LAPTOP: ViewportSize = {"width": 1280, "height": 800}
OFFLINE_HABITS = ["--disable-background-networking", "--disable-component-update"]


@contextmanager
def chromium() -> Iterator[Browser]:
    on_path = (shutil.which(name) for name in ("chromium", "chromium-browser"))
    program = os.environ.get("NVS_CHROMIUM") or next(filter(None, on_path), None)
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


@contextmanager
def new_tab(browser: Browser, origin: str, who: Visitor, screen: ViewportSize) -> Iterator[Page]:
    """With an empty cache and its own connections."""
    with browser.new_context(base_url=origin, viewport=screen) as context:
        cookies = who.cookies.items()
        context.add_cookies([{"name": key, "value": one, "url": origin} for key, one in cookies])
        yield context.new_page()


def open_live(tab: Page, path: str) -> None:
    tab.goto(path)
    tab.wait_for_selector("#link[data-state=live]", state="attached")
