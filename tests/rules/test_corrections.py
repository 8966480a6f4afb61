from dataclasses import replace

import pytest

from rules.body import timers
from rules.body.recovery import heal
from rules.sheet.corrections import edit, reveal, set_archived, set_timer
from tests.rules.helpers import (
    AKIRA,
    BOTAN,
    a_character,
    a_fight,
    a_patient,
    play,
    refused,
    scene_of,
    story,
    the_dead,
    the_dying,
    upon,
)


def test_raising_maximum_hea_leaves_hea_alone():
    assert play(edit, a_character(hea=60), hea_max=120) == a_character(hea=60, hea_max=120)
    assert play(edit, a_character(), hea_max=120).hea == 110


def test_lowering_a_maximum_caps_the_current_value():
    akira = play(edit, a_character(), hea_max=11, ki_max=5)
    assert akira == a_character(hea=11, hea_max=11, ki=5, ki_max=5)


def test_a_current_value_saved_unchanged_beside_a_lower_maximum_is_capped():
    assert play(edit, a_character(), hea=110, hea_max=90).hea == 90


def test_a_value_and_its_maximum_can_be_raised_together():
    values = {"hea": 200, "hea_max": 200, "ki": 30, "ki_max": 30}
    assert play(edit, a_character(), **values) == a_character(**values)


@pytest.mark.parametrize(
    ("hea", "values"),
    [(110, {"hea": 111}), (50, {"hea": 111}), (50, {"hea": 80, "hea_max": 50}), (50, {"ki": 25})],
)
def test_a_value_typed_above_its_maximum_is_refused(hea, values):
    with refused("above its maximum"):
        play(edit, a_character(hea=hea), **values)


@pytest.mark.parametrize(
    "values", [{"hea": -1}, {"hea_max": 10}, {"base_mov": 1_000}, {"hansatsu": -1_000_000}]
)
def test_a_value_typed_out_of_its_range_is_refused(values):
    with refused("must stay from"):
        play(edit, a_character(), **values)


@pytest.mark.parametrize("akira", [a_character(hea=0, coma_hours=3), the_dead(), the_dying()])
def test_a_value_saved_unchanged_changes_nothing(akira):
    assert play(edit, akira, hea=0, name="Akira") == akira
    assert scene_of(edit, akira, hea=0).touched == set()
    renamed = play(edit, akira, hea=0, name="Aki")
    assert (renamed.name, renamed.conditions) == ("Aki", akira.conditions)


def test_the_journal_names_what_was_corrected():
    assert story(edit, a_character(), name="Akira", hea=9, base_phb=3) == [
        "Corrected: HEA and PhB.",
        "Falls into a coma.",
    ]


@pytest.mark.parametrize("akira", [a_character(hea=5), the_dying(), the_dead(), a_character()])
def test_hea_set_to_ten_leaves_the_character_awake(akira):
    assert play(edit, akira, hea=10) == a_character(hea=10)


def test_hea_set_to_ten_or_more_leaves_a_knockout_running():
    assert play(edit, a_character(hea=10, knockout_hours=4), hea=90).knockout_hours == 4


@pytest.mark.parametrize("akira", [a_character(knockout_hours=4), the_dying(), the_dead()])
@pytest.mark.parametrize("hea", [1, 9])
def test_hea_set_below_ten_is_a_coma(akira, hea):
    assert play(edit, akira, hea=hea) == a_character(hea=hea, coma_hours=24)


def test_a_coma_under_way_keeps_its_count():
    assert play(edit, a_character(hea=5, coma_hours=7), hea=2).coma_hours == 7


@pytest.mark.parametrize("state", [{"knockout_hours": 4}, {"hea": 5}])
@pytest.mark.parametrize("npc", [False, True])
def test_hea_set_to_zero_is_dying_and_rolls_nothing(state, npc):
    assert play(edit, a_character(npc=npc, **state), hea=0) == the_dying(npc=npc)


def test_only_the_dead_are_said_to_be_brought_back():
    assert story(edit, the_dead(), hea=50) == ["Corrected: HEA.", "Is brought back to life."]
    assert story(edit, the_dead(), fame=1) == ["Corrected: Fame."]


def test_wounds_that_are_edited_away_leave_no_scar():
    akira = play(edit, a_character(hea=20, attack_wounds=90), hea=100)
    assert (akira.attack_wounds, play(heal, akira, 10).scars) == (10, 0)


# The coma's day has a range of its own, and its own tests.
FREE_TIMERS = {key: timer for key, timer in timers.BY_KEY.items() if timer is not timers.COMA}


def with_every_timer(**changes):
    akira = a_patient()
    for hours, timer in enumerate(FREE_TIMERS.values(), 2):
        akira = replace(timer.wound_to(akira, hours), **dict.fromkeys(timer.takes_along, 1))
    return replace(akira, **changes)


@pytest.mark.parametrize("timer", FREE_TIMERS)
@pytest.mark.parametrize("hours", [0, 30])
def test_the_gm_can_end_or_retime_any_timer(timer, hours):
    before = with_every_timer()
    akira, expected = play(set_timer, before, timer, hours), hours_left(before)
    assert expected[timer]
    if (timer, hours) == ("hospital", 0):
        expected["knockout"] = 0
    assert hours_left(akira) == expected | {timer: hours}


def test_a_stay_that_the_gm_ends_is_completed():
    akira = play(set_timer, a_patient(collapse="frostbite", weather_loss=2), "hospital", 0)
    assert (akira.hea, akira.hospital_stays[0].ended) == (110, "completed")
    assert (akira.collapse, akira.effects) == ("", ())


@pytest.mark.parametrize("hours", [1, 24])
def test_the_next_coma_day_can_be_moved(hours):
    assert play(set_timer, a_character(hea=5, coma_hours=9), "coma_day", hours).coma_hours == hours


@pytest.mark.parametrize("hours", [0, 25])
def test_the_next_coma_day_stays_within_a_day(hours):
    with refused("1 to 24 hours"):
        play(set_timer, a_character(hea=5), "coma_day", hours)


def test_the_gm_can_knock_out_anyone_who_is_not_in_a_coma():
    assert play(set_timer, a_character(), "knockout", 30) == a_character(knockout_hours=30)
    with refused("in a coma"):
        play(set_timer, a_character(hea=5), "knockout", 3)


@pytest.mark.parametrize(
    ("timer", "hours"),
    [("knockout", 0), ("intoxication", 3), ("coma_day", 3), ("hospital", 3), ("rest_wait", 3)],
)
def test_a_timer_that_is_not_running_cannot_be_changed(timer, hours):
    with refused("not running"):
        play(set_timer, a_character(), timer, hours)


@pytest.mark.parametrize(("timer", "hours"), [("intoxication", 0), ("hospital", 5)])
def test_the_gm_can_correct_a_timer_while_a_fortitude_test_is_owed(timer, hours):
    akira = play(set_timer, with_every_timer(hea=0, dying=True), timer, hours)
    assert (hours_left(akira)[timer], akira.dying) == (hours, True)


@pytest.mark.parametrize(("timer", "hours"), [("knockout", 3), ("hospital", 0)])
def test_no_timer_takes_the_place_of_the_fortitude_test(timer, hours):
    with refused("is dying"):
        play(set_timer, with_every_timer(hea=0, dying=True), timer, hours)


def test_the_dead_cannot_be_knocked_out():
    with refused("is dead"):
        play(set_timer, the_dead(), "knockout", 3)


def test_an_archived_sheet_is_frozen_until_it_is_brought_back():
    archived = play(set_archived, a_character(knockout_hours=2), True)
    with refused("is archived"):
        play(edit, archived, hea=50)
    with refused("is archived"):
        play(set_timer, archived, "knockout", 0)
    assert play(set_archived, archived, False) == a_character(knockout_hours=2)


def test_archiving_needs_a_change_and_no_fight():
    with refused("is in play"):
        play(set_archived, a_character(), False)
    with refused("is archived"):
        play(set_archived, a_character(archived=True), True)
    with refused("in a fight"):
        play(upon(AKIRA, set_archived), a_fight(a_character(), a_character(BOTAN)), True)


def test_only_a_hidden_npc_is_revealed():
    assert play(reveal, a_character(npc=True, hidden=True)) == a_character(npc=True)
    with refused("not hidden"):
        play(reveal, a_character(npc=True))


def hours_left(character):
    return {key: timer.left(character) for key, timer in timers.BY_KEY.items()}
