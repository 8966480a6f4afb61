from dataclasses import replace

import pytest

from rules.body.injury import damage
from rules.body.recovery import heal, rest
from tests.rules.helpers import (
    AKIRA,
    BOTAN,
    CHIYO,
    a_character,
    a_fight,
    a_patient,
    a_table,
    asked,
    dice,
    play,
    refused,
    story,
    upon,
)


def test_a_rest_gives_twice_1d8():
    assert play(rest, a_character(hea=50), dice(8)) == a_character(hea=66)
    assert asked(rest, a_character(hea=50), dice(8)) == ["player D8"]


def test_a_rest_while_tipsy_and_chilled_in_shelter_changes_only_hea():
    akira = a_character(
        hea=50, intoxication=1, intoxication_hours=3, weather_loss=1, sheltered=True
    )
    table = a_table(akira, weather="cold")
    assert play(upon(AKIRA, rest), table, dice(3)) == table.with_characters(replace(akira, hea=56))


@pytest.mark.parametrize(
    ("akira", "settings", "reason"),
    [
        (a_character(), {}, "at full health"),
        (a_patient(), {}, "in hospital"),
        (a_character(hea=50, water="calm"), {}, "in water"),
        (a_character(hea=50), {"weather": "heat"}, "out in the heat"),
        (a_character(hea=50), {"weather": "cold"}, "out in the cold"),
        (a_character(hea=50, sheltered=True), {"safe": False}, "marked unsafe"),
    ],
)
def test_a_rest_needs_a_hurt_character_and_a_safe_place(akira, settings, reason):
    with refused(reason):
        play(rest, akira, at=a_table(**settings))


def test_a_fight_is_no_safe_place_for_those_who_are_in_it():
    table = a_fight(a_character(hea=50), a_character(BOTAN))
    with refused("in a fight"):
        play(upon(AKIRA, rest), table)
    assert play(rest, a_character(CHIYO, hea=50), dice(1), at=table).hea == 52


def test_the_unconscious_can_be_carried_to_a_rest():
    akira = play(rest, a_character(hea=10, knockout_hours=3), dice(2))
    assert (akira.hea, akira.knockout_hours) == (14, 3)


def test_no_healing_passes_the_maximum():
    assert play(heal, a_character(hea=100), 99_999).hea == 110
    assert story(heal, a_character(hea=100), 10) == ["Regains 10 HEA."]
    assert story(heal, a_character(hea=100), 11) == [
        "Regains 10 HEA of a possible 11, and is at full health."
    ]


def test_healing_at_full_health_is_allowed_and_heals_nothing():
    assert play(heal, a_character(), 5) == a_character()


def test_each_fifty_hea_lost_to_attacks_and_regained_is_a_scar():
    hurt = play(damage, a_character(hea=300, hea_max=300), 120)
    assert [play(heal, hurt, amount).scars for amount in (49, 50, 99, 100, 120)] == [0, 1, 1, 2, 2]
    assert play(heal, hurt, 50).effective["phb"] == 1


def test_small_wounds_add_up_to_a_scar():
    akira, scars = a_character(), []
    for _ in range(5):
        akira = play(heal, play(damage, play(damage, akira, 20), 10), 30)
        scars.append(akira.scars)
    assert scars == [0, 1, 1, 2, 3]


def test_damage_that_is_no_attack_leaves_no_scar():
    assert play(heal, play(damage, a_character(), 90, attack=False), 90) == a_character()


def test_healing_counts_against_attack_wounds_first():
    akira = play(damage, play(damage, a_character(), 40, attack=False), 50)
    assert play(heal, akira, 50).scars == 1


def test_damage_beyond_the_last_hea_is_no_wound():
    assert play(damage, a_character(hea=20), 500).attack_wounds == 20


def test_scars_stop_at_the_most_that_a_sheet_holds():
    assert play(heal, a_character(hea=50, attack_wounds=60, scars=999), 60).scars == 999
