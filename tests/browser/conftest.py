"""A real server and a real Chromium."""

import json
import os
import shutil
import sqlite3
import time
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.relay import Relay
from tests.browser.screens import Guest, Table
from tests.server import Server

HOW_TO_GET_ONE = (
    "No Chromium. Put one on PATH, set NVS_CHROMIUM to one, "
    "or run: .venv/bin/python -m playwright install chromium"
)
# Each window would load its address bar's popups as two more pages, keep a spare process, and draw
# through an imitation of a graphics card.
LIGHTER = [
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PaintHolding,Translate,"
    "SpareRendererForSitePerProcess,RenderDocument",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--in-process-gpu",
]
MAKE_ACCOUNTS = """
import json, os
from django.db import transaction
from django.test import Client
from sheets.models import Player, Token
def make(number):
    password = os.environ["NVS_PASSWORD"]
    player = Player.objects.create_user(f"guest{number}", password=password, is_superuser=True)
    client = Client()
    client.force_login(player)
    token, session = Token.issue(player, "tests"), client.cookies["sessionid"].value
    return player.pk, player.username, token, session
with transaction.atomic():
    print(json.dumps([make(number) for number in range(200)]))
"""

expect.set_options(timeout=10_000)


# Not for the whole session: while Playwright's event loop runs, Django refuses the database.
@pytest.fixture(scope="package")
def browser():
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("NVS_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=path, args=LIGHTER)
        except Error as error:
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up(f"{HOW_TO_GET_ONE} ({error.message.splitlines()[0]})")
        yield chromium
        chromium.close()


class Site(Server):
    @contextmanager
    def stopped(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    def wait_for_presence(self, campaign, *people):
        """Until the server has noted that just these have a page of the campaign open."""
        query = "SELECT player FROM sheets_presence WHERE campaign = ?"
        with closing(sqlite3.connect(self.folder / "data" / "nvs.sqlite3")) as database:
            for _ in range(500):
                if set(database.execute(query, [campaign])) == {(one.id,) for one in people}:
                    return
                time.sleep(0.02)
        raise AssertionError("The server has others as present.")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as server:
        server.accounts = json.loads(server.run("shell", "-v0", "-c", MAKE_ACCOUNTS).stdout)
        yield server


@pytest.fixture
def relay(site):
    with Relay(site) as proxy:
        yield proxy


@pytest.fixture
def guest(browser, site):
    """Makes people, each with a browser of their own. A script error or a CSP breach fails."""
    guests = []

    def make(signed_in=True, server=site, **screen):
        guests.append(Guest(browser, server, site.accounts.pop() if signed_in else None, **screen))
        return guests[-1]

    yield make
    for one in guests:
        one.leave()
    assert [problem for one in guests for problem in one.problems] == []


@pytest.fixture
def alone(guest):
    """A player on a phone, at the sheet of one who plays alone."""
    player = guest()
    player.sheet = player.create()
    player.open(f"/characters/{player.sheet}/")
    return player


@pytest.fixture
def table(guest):
    return Table(guest)


@pytest.fixture
def unwatched(guest):
    """The same table with no page open, so that filling it refreshes none."""
    return Table(guest, watching=False)
