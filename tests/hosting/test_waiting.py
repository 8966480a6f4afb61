"""What waits for dice outlives a kill, and is the same at every worker."""

import json
import threading
from contextlib import suppress
from http.client import HTTPException

import pytest

from tests.hosting.table import Table, rows, wait_until


def post(table, path, **body):
    headers = {"Authorization": f"Bearer {table.token}"}
    response = table.server.request("POST", f"/api/{path}", json.dumps(body), headers)
    return response.status, json.loads(response.content)


def begin(table, dice):
    roll = {"action": "roll", "formula": f"{dice}D6", "ask": [table.sheet]}
    status, answer = post(table, f"characters/{table.sheet}/actions", **roll)
    assert status == 202
    return answer["waiting"]["id"]


def give(table, waiting, number):
    """The same die has the same key, as when a phone tries again."""
    die = {"character": table.sheet, "face": number % 6 + 1, "key": f"{waiting} {number}"}
    return post(table, f"waiting/{waiting}", **die)


def faces_of_each_roll(table):
    entries = table.api(f"characters/{table.sheet}/journal")["entries"]
    return [[one["face"] for one in entry["rolls"]] for entry in entries if entry["rolls"]]


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_after_kill_9_the_dice_given_stand_and_it_finishes_once(site, seed, database):
    server = site(database).start()
    table = Table(server, seed.token)
    waiting, acknowledged = begin(table, 20), []

    def give_all():
        with suppress(OSError, HTTPException):  # the test has killed the server
            for number in range(20):
                acknowledged.append(give(table, waiting, number)[0])

    giver = threading.Thread(target=give_all)
    giver.start()
    wait_until(lambda: len(acknowledged) >= 5)
    server.process.kill()
    server.process.wait()
    giver.join()
    server.start()

    assert len(table.api("waiting")["dice"]) == (len(acknowledged) < 20)
    statuses = [give(table, waiting, number)[0] for number in range(len(acknowledged) - 1, 20)]
    assert statuses[-1] == 200
    assert faces_of_each_roll(table) == [[number % 6 + 1 for number in range(20)]]


def test_two_workers_take_its_dice_and_both_know_who_is_there(two_workers, seed):
    table = Table(two_workers, seed.token)
    waiting = begin(table, 12)
    assert [give(table, waiting, number)[0] for number in range(12)] == [202] * 11 + [200]

    def present():
        return rows(two_workers, f"SELECT player FROM sheets_presence WHERE campaign = {table.id}")

    with seed.browser.at(two_workers).watch(table.id):
        wait_until(present)
    wait_until(lambda: not present())
