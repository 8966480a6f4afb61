import pytest

from rules.core import limits
from rules.core.belongings import Item
from rules.core.ladder import BELTS
from rules.sheet.attribute_tests import roll_attribute
from rules.sheet.creation import GROUPS, blank, roll_up, write_down
from tests.rules.helpers import (
    a_character,
    a_patient,
    an_effect,
    asked,
    dice,
    play,
    refused,
    stats,
    story,
)


def test_a_character_is_rolled_up_in_the_order_of_the_sheet():
    faces = (17, 8, 1, 2, 3, 4, 3, 2, 1, 13, 4)
    akira = play(roll_up, blank("Akira"), dice(*faces))
    assert (akira.name, akira.hea, akira.hea_max) == ("Akira", 117, 117)
    assert stats(akira, "CAR PhB MOV AWA DEF STR STA STE") == (8, 1, 2, 3, 4, 3, 2, 1)
    assert (akira.ki, akira.ki_max, akira.hansatsu) == (26, 26, 75)
    sides = [20, 8, *[4] * 7, 20, 8]
    assert asked(roll_up, blank("Akira"), dice(*faces)) == [f"player D{n}" for n in sides]


def test_the_last_die_picks_the_starting_money():
    purses = [play(roll_up, blank("Akira"), dice(*[1] * 10, n)).hansatsu for n in range(1, 9)]
    assert purses == [60, 50, 15, 75, 20, 100, 50, 45]


def test_a_blank_sheet_is_in_full_health():
    assert (blank("Akira").hea, blank("Akira").hea_max, blank("Akira").awake) == (100, 100, True)


@pytest.mark.parametrize(("hea", "conditions"), [(10, ()), (9, ("coma",)), (0, ("dying",))])
def test_a_typed_sheet_rolls_nothing_but_its_hea_counts(hea, conditions):
    assert play(write_down, a_character(hea=hea, coma_hours=0)).conditions == conditions


def test_every_value_has_the_range_that_the_rules_state():
    stated = {
        "hea": (0, 9_999),
        "hea_max": (11, 9_999),
        "ki": (0, 99_999),
        "ki_max": (0, 99_999),
        "hansatsu": (-999_999, 9_999_999),
        **{f"base_{key}": (0, 999) for key in a_character().base},
    }
    assert {key: limits.CHARACTER[key] for key in stated} == stated
    assert (limits.AMOUNT, limits.LONGEST_SKIP) == ((1, 99_999), 8_760)
    assert limits.HOUSE_RULES == {"rest_wait": (0, 168), "hospital_fee": (0, 9_999)}


def test_effects_are_summed_before_the_floor_of_zero():
    effects = an_effect("Mud", change_mov=-5) + an_effect("Wind", 2, change_mov=4)
    assert a_character(named_effects=effects).effective["mov"] == 2
    assert a_character(named_effects=effects[:1]).effective["mov"] == 0


def test_throwing_range_is_effective_strength_plus_awareness():
    assert a_character(base_str=3, intoxication=1, intoxication_hours=1).throwing_range == 3 + 2


def test_each_effect_says_what_it_changes_and_until_when():
    akira = a_character(
        **{"base_mov": 9, "intoxication": 1, "intoxication_hours": 3, "weather_loss": 1},
        **{"water": "deep", "water_drag": 2, "water_cover": 1, "scars": 1},
        named_effects=an_effect("Smoke", change_ste=1) + an_effect("Tea", 2, change_awa=1, hours=4),
        items=(Item(slot=1, name="Anvil", weight=70),),
    )
    assert tuple(effect[:4] for effect in akira.effects) == (
        ("Alcohol", {"mov": -1, "awa": -1, "def": -1}, 3, ""),
        ("Weather", {"sta": -1}, 0, "until sheltered"),
        ("Water", {"mov": -2, "awa": -1, "ste": 1}, 0, "until ashore"),
        ("Scars", {"phb": -1}, 0, "for good"),
        ("Smoke", {"ste": 1}, 0, "until removed"),
        ("Tea", {"awa": 1}, 4, ""),
        ("Load", {"mov": -2}, 0, "until lighter"),
    )


def test_a_collapse_and_its_deductions_last_until_treated():
    assert a_character(collapse="heat_exhaustion", weather_loss=2).effects == (
        ("Weather", {"sta": -2}, 0, "until treated", False),
        ("Heat exhaustion", {"mov": -3}, 0, "until treated", False),
    )


def test_conditions_are_listed_gravest_first():
    akira = a_patient(hea=5, collapse="frostbite", intoxication=1, intoxication_hours=1)
    assert akira.conditions == ("coma", "frostbite", "tipsy", "in_hospital")


def test_an_attribute_test_is_a_die_plus_the_effective_value_plus_any_modifier():
    tipsy = a_character(intoxication=1, intoxication_hours=1)
    assert story(roll_attribute, tipsy, "awa", dice(6)) == ["Total 8: 6 + AWA 2."]
    assert story(roll_attribute, tipsy, "str", -3, dice(2)) == ["Total 3: 2 + STR 4, −3."]
    assert asked(roll_attribute, tipsy, "str", dice(2)) == ["player D6"]
    assert play(roll_attribute, tipsy, "str", dice(2)) == tipsy


def test_an_attribute_test_needs_a_character_who_is_awake():
    with refused("knocked out"):
        play(roll_attribute, a_character(knockout_hours=1), "str")


def test_the_sheet_offers_ten_groups_and_eighteen_belts():
    assert ", ".join(GROUPS) == (
        "Katsunoka, Kurai Hitokage, Kushihara, Musuko No Sento No, Nakatashi, Sanzo, Takashiro, "
        "Tominogoshi, Uchitori, Yakama"
    )
    assert " ".join(BELTS[:8]) == "White Yellow Orange Green Blue Purple Brown Red"
    assert (len(BELTS), BELTS[8], BELTS[-1]) == (18, "Black, degree 1", "Master")
