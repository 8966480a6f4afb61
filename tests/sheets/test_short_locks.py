"""What is slow happens before the write lock, or between short holds of it."""

import json

import pytest
from django.db import connection

from nvs_site.server import housekeeping
from rules.core.refusal import Refused
from sheets import limits
from sheets.access.seats import seat_at_sheet
from sheets.files import history, importing
from sheets.models import Campaign, Character, Entry, Line
from sheets.operations import sweeping
from sheets.operations.locking import TRIES_AHEAD, locked_after
from sheets.operations.tap import Tap
from tests.people import ok


def hea_as_read(party, blows, fails=False):
    """Each HEA that the work read, whether a lock was then held, and the one that counted."""
    read, outside = [], len(connection.atomic_blocks)

    def work(seat):
        hea = seat.loaded().character.hea
        read.append((hea, len(connection.atomic_blocks) > outside))
        if len(read) <= blows:
            party.gm.do(party.akira, "damage", amount=1)
            if fails:
                raise KeyError
        return hea

    with locked_after(seat_at_sheet(party.ann.player, party.akira), work) as (_, outcome):
        return read, outcome()


def test_work_at_a_quiet_table_is_done_once_and_before_the_lock(party):
    assert hea_as_read(party, 0) == ([(110, False)], 110)


@pytest.mark.parametrize("fails", [False, True])
def test_work_that_another_write_overtook_is_done_again(party, fails):
    assert hea_as_read(party, 1, fails) == ([(110, False), (109, False)], 109)


def test_work_at_a_table_that_never_rests_is_done_under_the_lock(party):
    read, counted = hea_as_read(party, TRIES_AHEAD)
    assert (read[-1], counted) == ((110 - TRIES_AHEAD, True), 110 - TRIES_AHEAD)


@pytest.fixture
def file(solo, monkeypatch):
    """Of three batches."""
    monkeypatch.setattr(history, "ENTRIES_AT_ONCE", 2)
    for amount in range(1, 5):
        solo.do(solo.sheet, "damage", amount=amount)
    return solo.get(f"characters/{solo.sheet}/export").content


def stored():
    return [model.objects.count() for model in (Campaign, Character, Entry, Line)]


def test_an_import_shows_only_once_it_is_whole_and_outlasts_a_sweep(solo, file, monkeypatch):
    seen = []

    def meanwhile():
        sweeping.sweep()
        seen.append(len(ok(solo.get("characters"))["characters"]))

    monkeypatch.setattr(history, "let_others_write", meanwhile)
    copy = ok(solo.post("characters/import", file))["id"]
    again = json.loads(solo.get(f"characters/{copy}/export").content)
    assert (seen, again["history"][:-1]) == ([1, 1], json.loads(file)["history"])


def test_a_refused_or_repeated_import_leaves_nothing(solo, file, monkeypatch):
    made = importing.import_character(solo.player, Tap(key="tap"), file)
    before = stored()
    assert importing.import_character(solo.player, Tap(key="tap"), file) == made
    monkeypatch.setattr(limits, "CHARACTERS_PER_ACCOUNT", 2)
    with pytest.raises(Refused, match="room for 2 characters"):
        importing.import_character(solo.player, Tap(), file)
    assert stored() == before


def test_housekeeping_clears_a_killed_import_and_no_other_table(solo, file, monkeypatch):
    def killed(*_):
        raise SystemExit

    before = stored()
    with monkeypatch.context() as dying, pytest.raises(SystemExit):
        dying.setattr(history, "let_others_write", killed)
        dying.setattr(sweeping, "clear_unseated", killed)
        importing.import_character(solo.player, Tap(), file)
    assert stored() != before
    monkeypatch.setattr(housekeeping, "LONGEST_IMPORT_S", 0)
    housekeeping.clear_away()
    assert stored() == before
