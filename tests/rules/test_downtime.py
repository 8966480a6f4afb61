import pytest

from rules.body.hospital import admit
from rules.body.injury import damage
from rules.body.weather import set_weather
from rules.fights.fight import start_fight
from rules.time.clock import advance, advance_to_next
from rules.time.downtime import end_downtime, grant_downtime, spend_downtime
from tests.rules.helpers import (
    AKIRA,
    BOTAN,
    CHIYO,
    a_character,
    a_fight,
    a_table,
    dice,
    play,
    refused,
    scene_of,
    the_dead,
    the_dying,
    upon,
)


def in_downtime(*characters, hours=100):
    return play(grant_downtime, a_table(*characters, weather="cold"), hours)


def test_downtime_turns_the_weather_mild_jumps_the_clock_and_holds_the_hours_unspent():
    table = in_downtime(
        a_character(knockout_hours=5), the_dead(BOTAN), a_character(CHIYO, archived=True)
    )
    assert (table.hour, table.weather, table.downtime) == (108, "mild", True)
    assert [one.downtime_hours for one in table.characters.values()] == [100, 0, 0]
    assert table.characters[AKIRA].knockout_hours == 5


def test_a_player_spends_their_own_characters_hours_some_at_a_time():
    table = in_downtime(a_character(knockout_hours=5, weather_loss=1), a_character(BOTAN, hea=5))
    after = play(upon(AKIRA, spend_downtime), table, 3)
    assert after == table.with_characters(a_character(knockout_hours=2, downtime_hours=97))


def test_what_happens_in_downtime_is_dated_by_the_characters_own_hours():
    table = play(upon(AKIRA, spend_downtime), in_downtime(a_character(hea=50)), 10)
    table = play(upon(AKIRA, admit), table, dice(1))
    assert table.characters[AKIRA].stay.started_hour == 18
    scene = scene_of(upon(AKIRA, spend_downtime), table, 60)
    assert ([event.hour for event in scene.events], scene.hour) == ([18, 66, 66], 108)


def test_nobody_spends_more_hours_than_they_hold():
    with refused("only 4 days 4 hours"):
        play(upon(AKIRA, spend_downtime), in_downtime(a_character()), 101)
    with refused("no downtime to spend"):
        play(spend_downtime, a_character(), 1)


def test_the_end_of_downtime_plays_out_all_unspent_hours():
    table = in_downtime(a_character(hea=1), a_character(BOTAN, hea=1), the_dead(CHIYO), hours=48)
    table = play(upon(AKIRA, spend_downtime), table, 48)
    caught_up = (a_character(hea=5), a_character(BOTAN, hea=5), the_dead(CHIYO))
    assert play(end_downtime, table) == a_table(*caught_up, hour=56)
    assert scene_of(end_downtime, table).touched == {AKIRA, BOTAN}


def test_a_character_archived_in_downtime_stays_frozen_and_loses_the_hours():
    table = a_table(a_character(hea=1, archived=True, downtime_hours=48), downtime=True)
    assert play(end_downtime, table) == a_table(a_character(hea=1, archived=True))


@pytest.mark.parametrize(
    "action",
    [
        (advance, 1),
        (advance_to_next,),
        (grant_downtime, 1),
        (set_weather, "heat"),
        (start_fight, [a_character(), a_character(BOTAN)]),
    ],
    ids=lambda action: action[0].__name__,
)
def test_the_clock_the_weather_and_fights_wait_for_the_downtime(action):
    rule, *args = action
    with refused("until the downtime ends"):
        play(rule, in_downtime(a_character(), a_character(BOTAN)), *args)


def test_downtime_does_not_begin_in_a_fight():
    with refused("End the fight first"):
        play(grant_downtime, a_fight(a_character(), a_character(BOTAN)), 1)


def test_downtime_neither_begins_nor_passes_nor_ends_while_a_test_is_owed():
    with refused("Fortitude Test"):
        in_downtime(the_dying())
    table = play(upon(AKIRA, damage), in_downtime(a_character()), 200)
    with refused("Fortitude Test"):
        play(upon(AKIRA, spend_downtime), table, 1)
    with refused("Fortitude Test"):
        play(end_downtime, table)


def test_only_a_downtime_under_way_can_be_ended():
    with refused("no downtime to end"):
        play(end_downtime, a_table())


@pytest.mark.parametrize("haven", [True, False])
def test_only_downtime_in_a_haven_makes_the_place_safe_and_opens_the_market(haven):
    table = play(grant_downtime, a_table(a_character(), safe=False, market=False), 8, haven)
    assert (table.safe, table.market) == (haven, haven)
