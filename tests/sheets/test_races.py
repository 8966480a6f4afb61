"""Real threads on a real database. CI runs these on PostgreSQL too."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from sheets.models import Campaign, Character, Membership
from tests.people import AKIRA, ok

pytestmark = pytest.mark.django_db(transaction=True)


def race(*runners):
    """Each runner's status code, in their order."""
    start = threading.Barrier(len(runners))

    def run(runner):
        try:
            start.wait()
            return runner().status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(runners)) as pool:
        return list(pool.map(run, runners))


def test_racing_taps_all_count(party):
    taps = [lambda: party.ann.attempt(party.akira, "damage", amount=1)] * 8
    taps += [lambda: party.gm.attempt(party.akira, "damage", amount=2)] * 4
    taps += [lambda: party.gm.attempt_at(party.id, "advance", hours=1)] * 4
    assert race(*taps) == [200] * 16
    assert (party.ann.see(party.akira)["hea"], party.gm.table(party.id)["hour"]) == (94, 12)


def test_a_racing_repeat_counts_once(solo):
    assert race(*[lambda: solo.attempt(solo.sheet, "damage", amount=1, key="tap")] * 6) == [200] * 6
    assert solo.see(solo.sheet)["hea"] == 109


def test_a_racing_repeat_creates_once(solo):
    assert race(*[lambda: solo.post("characters", AKIRA | {"key": "tap"})] * 4) == [201] * 4
    assert Character.objects.count() == 2


def test_one_key_racing_at_two_tables_counts_at_one(solo):
    sheets = solo.sheet, solo.create()
    taps = [lambda one=one: solo.attempt(one, "damage", amount=1, key="tap") for one in sheets]
    assert sorted(race(*taps)) == [200, 409]
    assert sorted(solo.see(one)["hea"] for one in sheets) == [109, 110]


def test_the_last_coins_are_spent_once(solo):
    solo.do(solo.sheet, "edit", hansatsu=5)
    assert sorted(race(*[lambda: solo.attempt(solo.sheet, "drink", name="Matcha")] * 4)) == [
        200,
        409,
        409,
        409,
    ]


def test_two_undos_put_back_once(party):
    reply = party.ann.do(party.akira, "damage", amount=5)
    assert sorted(race(lambda: party.ann.undo(reply), lambda: party.gm.undo(reply))) == [200, 409]


def test_two_gms_cannot_both_leave(party):
    party.run("set_gm", member=party.ann.id)
    leaving = [lambda one=one: one.attempt_at(party.id, "leave") for one in (party.gm, party.ann)]
    assert sorted(race(*leaving)) == [200, 409]
    assert Membership.objects.filter(campaign=party.id, is_gm=True).count() == 1


def test_moves_in_opposite_directions_do_not_deadlock(party):
    other = ok(party.ann.post("campaigns", {"name": "Kyoto"}))["id"]
    sheets = {party.akira: party.id, party.ann.create(campaign=other): other}
    for _ in range(4):
        sheets = {one: party.id + other - here for one, here in sheets.items()}
        moves = [
            lambda a=one, b=to: party.ann.attempt(a, "move", campaign=b)
            for one, to in sheets.items()
        ]
        assert race(*moves) == [200, 200]


def test_a_character_made_as_their_player_is_removed_is_not_left_behind(party):
    codes = race(
        lambda: party.ann.post("characters", AKIRA | {"campaign": party.id}),
        lambda: party.gm.attempt_at(party.id, "remove_member", member=party.ann.id),
    )
    assert codes in ([201, 200], [404, 200])
    assert not Character.objects.filter(player=party.ann.id, campaign=party.id).exists()


def test_two_writers_of_a_note_lose_nothing(party):
    writers = [
        lambda one=one: one.attempt(party.akira, "note", text=one.player.username)
        for one in (party.ann, party.gm)
    ]
    assert sorted(race(*writers)) == [200, 409]


def test_a_blow_that_races_the_campaigns_end_is_whole_or_absent(party):
    codes = race(
        lambda: party.ann.attempt(party.akira, "damage", amount=5),
        lambda: party.gm.attempt_at(party.id, "delete"),
    )
    assert codes in ([200, 200], [409, 200])
    assert party.ann.see(party.akira)["hea"] == (105 if codes[0] == 200 else 110)
    assert not Campaign.objects.filter(pk=party.id).exists()
