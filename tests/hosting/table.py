"""A campaign on a running server, and people to play it."""

import json
import re
import shutil
import sqlite3
import threading
import time
from contextlib import closing, suppress
from http.client import HTTPException
from itertools import count

import psycopg

from tests.hosting.browser import PATIENCE_S, Browser
from tests.people import AKIRA

FULL_HEALTH = 9_999
PROGRESS = (
    "Checking",
    "Copying",
    "Keeping",
    "Upgrading",
    "Saving",
    "Restoring",
    "Building",
    "What was here",
)
_players = count(1)


class Table:
    """A new campaign, run by the admin whose token this is, with one sturdy character."""

    def __init__(self, server, token):
        self.server, self.token = server, token
        self.id = self.api("campaigns", {"name": "The Road to Edo"})["id"]
        sturdy = {"hea_max": FULL_HEALTH, "campaign": self.id}
        self.sheet = self.api("characters", AKIRA | sturdy)["id"]

    def api(self, path, body=None):
        return self.server.api(self.token, path, body)

    def invite(self):
        return self.api(f"campaigns/{self.id}/invites", {})

    def newcomer(self):
        name = f"player{next(_players)}"
        browser = Browser(self.server).sign_up(f"/join/{self.invite()['code']}/", name)
        [(browser.id,)] = rows(self.server, f"SELECT id FROM sheets_player WHERE username='{name}'")
        browser.name = name
        return browser

    def try_a_blow(self):
        return self.server.request(
            "POST",
            f"/api/characters/{self.sheet}/actions",
            json.dumps({"action": "damage", "amount": 1}),
            {"Authorization": f"Bearer {self.token}"},
        )

    def blow(self):
        response = self.try_a_blow()
        assert response.status == 200, response.content

    def blows_at(self, server):
        """The entries of the blows that `server` holds, each of which must be there whole."""
        entries = rows(
            server,
            "SELECT e.id FROM sheets_entry e LEFT JOIN sheets_line l ON l.entry_id = e.id"
            f" WHERE e.campaign_id = {self.id} AND e.action = 'damage'",
        )
        lines = rows(server, f"SELECT entry_id FROM sheets_line WHERE character_id = {self.sheet}")
        [(hea,)] = rows(server, f"SELECT hea FROM sheets_character WHERE id = {self.sheet}")
        assert FULL_HEALTH - hea == len(entries)
        assert set(entries) <= set(lines)
        return {entry for (entry,) in entries}


class Brawl:
    """Blows from several threads, for as long as the `with` block lasts."""

    def __init__(self, table, brawlers=4, pause_s=0):
        self.table, self.pause_s = table, pause_s
        self.acknowledged, self.refused = [], []
        self.over = threading.Event()
        self.threads = [threading.Thread(target=self._strike) for _ in range(brawlers)]

    def __enter__(self):
        for thread in self.threads:
            thread.start()
        return self

    def __exit__(self, *failure):
        self.over.set()
        for thread in self.threads:
            thread.join()

    def wait_for(self, blows):
        wait_until(lambda: len(self.acknowledged) >= blows)

    def _strike(self):
        while not self.over.wait(self.pause_s):
            with suppress(OSError, HTTPException):  # the test has killed the server
                response = self.table.try_a_blow()
                if response.status == 200:
                    self.acknowledged.append(json.loads(response.content)["entry"]["id"])
                else:
                    self.refused.append(response.content)


def wait_until(condition):
    deadline = time.monotonic() + 2 * PATIENCE_S
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.02)


def rows(server, statement):
    """Straight from the server's database, whether or not it is running."""
    url = server.environment.get("DATABASE_URL")
    database = psycopg.connect(url) if url else sqlite3.connect(database_file(server))
    with closing(database), database:
        cursor = database.execute(statement)
        return cursor.fetchall() if cursor.description else []


def structure(server):
    indexes = "SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'"
    constraints = "SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint"
    return set(rows(server, f"{indexes} UNION {constraints}"))


def database_file(server):
    return server.folder / "data" / "nvs.sqlite3"


def altered(backup, folder, script):
    file = shutil.copy(backup, folder / "altered.sqlite3")
    with closing(sqlite3.connect(file)) as database:
        database.executescript(script)
    return file


def set_up_link(server):
    return re.search(r"/link/\S+", server.output)[0]


def complaint(server, *arguments, **options):
    """The one line with which a command fails, after any that told of its progress."""
    done = server.run(*arguments, check=False, **options)
    lines = [line for line in done.stderr.splitlines() if not line.startswith(PROGRESS)]
    assert (done.returncode, len(lines)) == (1, 1), done.stderr
    return lines[0]
