from dataclasses import replace

from rules.core.menu import MenuItem
from rules.sheet.consistency import menu_contradictions
from rules.sheet.creation import fresh
from rules.time.downtime import grant_downtime
from rules.time.tables import arrive, change_hands, depart
from tests.rules.helpers import AKIRA, SAKE, a_character, a_patient, a_table, play, story


def test_a_stay_is_dated_anew_by_the_clock_that_the_patient_comes_to():
    table = play(arrive, a_table(a_patient(), hour=100), AKIRA, "Joins.", 30)
    assert table.characters[AKIRA].stay.started_hour == 78


def test_downtime_and_shelter_stay_behind():
    table = a_table(a_character(downtime_hours=5, sheltered=True))
    assert play(depart, table, AKIRA, "Goes.").characters[AKIRA] == a_character()
    assert story(depart, table, AKIRA, "Goes.") == ["Goes.", "5 hours of downtime go unspent."]


def test_a_change_of_hands_is_told():
    assert story(change_hands, a_table(a_character()), AKIRA, "ben") == ["Is now played by ben."]


def test_a_fresh_copy_has_all_that_is_written_and_nothing_that_befell():
    written = {"first_quirk": "Hums", "fame": 3, "scars": 1}
    assert fresh(a_patient(ki=1, **written)) == replace(a_character(**written), id=0)


def test_granting_downtime_says_what_else_it_changes():
    table = a_table(weather="cold", safe=False, market=False)
    assert story(grant_downtime, table, 5, haven=True) == [
        "The weather turns mild.",
        "The place is now safe.",
        "The market opens.",
    ]


def test_a_menu_from_a_file_must_be_one_that_play_can_reach():
    assert list(menu_contradictions([SAKE])) == []
    assert (
        len([*menu_contradictions([SAKE, MenuItem(name="sake", kind="drink", tolerance_sides=1)])])
        == 2
    )
