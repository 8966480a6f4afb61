"""Sixteen short stories, each from the same character, and the odds that go with them."""

from fractions import Fraction

import pytest

from rules.body.alcohol import drink
from rules.body.food import eat, eat_favorite
from rules.body.hospital import admit
from rules.body.injury import damage, fortitude_test
from rules.body.recovery import rest
from rules.body.water import enter_water, leave_water
from rules.fights.fight import start_fight
from rules.odds import choices
from rules.odds.chance import outcomes
from rules.sheet.corrections import edit
from rules.time.clock import advance
from tests.rules.helpers import (
    AKIRA,
    BOTAN,
    CHIYO,
    DAIGO,
    MENU,
    MOCHI,
    SAKE,
    SUSHI,
    a_character,
    a_table,
    dice,
    order,
    play,
    stats,
    the_dying,
    wait,
)


def after_two_cups():
    akira = play(drink, a_character(), SAKE, dice(1, 1, 3))
    return play(drink, akira, SAKE, dice(1, 1, 2))


def test_sake_that_is_beaten_only_costs_money():
    assert play(drink, a_character(), SAKE, dice(4, 2)) == a_character(hansatsu=45)


def test_a_tie_and_then_a_loss_to_sake_leave_the_character_tipsy():
    akira = play(drink, a_character(), SAKE, dice(3, 2, 1, 1, 3))
    assert stats(akira, "MOV AWA DEF") == (2, 2, 1)
    assert (akira.conditions, akira.intoxication_hours) == (("tipsy",), 3)


def test_two_cups_leave_the_character_drunk_for_the_longer_time():
    akira = after_two_cups()
    assert stats(akira, "AWA DEF") == (1, 0)
    assert (akira.conditions, akira.intoxication_hours) == (("drunk",), 3)


def test_a_third_cup_knocks_the_character_out_for_longer_than_the_drink_lasts():
    akira = play(drink, after_two_cups(), SAKE, dice(1, 1, 4, 7))
    assert (akira.knockout_hours, akira.intoxication_hours) == (7, 4)
    assert akira.conditions == ("knocked_out", "drunk")
    akira = wait(akira, 4)
    assert (akira.conditions, akira.knockout_hours) == (("knocked_out",), 3)
    assert akira.effective["awa"] == 3


def test_an_edit_made_while_tipsy_outlasts_the_drink():
    akira = play(edit, play(drink, a_character(), SAKE, dice(1, 1, 2)), base_mov=4)
    assert wait(akira, 2).effective["mov"] == 4


def test_a_one_beats_the_gms_two_with_umeshu():
    assert play(drink, a_character(), MENU["Umeshu"], dice(1, 2)) == a_character(hansatsu=42)


def test_an_attack_on_the_knocked_out_does_double_damage():
    akira = play(damage, a_character(), 100, dice(5))
    assert (akira.hea, akira.knockout_hours) == (10, 5)
    akira = play(damage, akira, 2)
    assert (akira.hea, akira.conditions) == (6, ("coma",))


def test_two_days_of_coma_end_in_a_knockout():
    akira = play(damage, play(damage, a_character(), 100, dice(5)), 2)
    assert wait(akira, 24).hea == 8
    akira = wait(akira, 48, dice(9))
    assert (akira.hea, akira.conditions, akira.knockout_hours) == (10, ("knocked_out",), 9)


def test_a_survivor_of_the_fortitude_test_dies_of_the_next_injury():
    akira = play(damage, a_character(), 200)
    assert akira.conditions == ("dying",)
    akira = play(fortitude_test, akira, dice(3, 3, 5, 2))
    assert (akira.hea, akira.conditions) == (0, ("coma",))
    assert play(damage, akira, 1, attack=False).conditions == ("dead",)


def test_a_rest_that_lifts_a_coma_leaves_the_character_knocked_out():
    akira = play(damage, a_character(), 103)
    assert (akira.hea, akira.conditions) == (7, ("coma",))
    akira = play(rest, akira, dice(4, 6))
    assert (akira.hea, akira.conditions, akira.knockout_hours) == (15, ("knocked_out",), 6)


def test_mochi_sushi_and_a_rest_heal_up_to_the_maximum():
    snacked = play(eat_favorite, play(damage, a_character(), 20), MOCHI, dice(4))
    dined = play(eat, snacked, SUSHI)
    rested = play(rest, dined, dice(8))
    assert (snacked.hea, dined.hea, rested.hea, rested.hansatsu) == (99, 109, 110, 43)


def test_the_longest_stay_sees_a_coma_out_and_ends_at_full_health():
    akira = play(admit, play(damage, a_character(), 105), dice(12))
    assert (akira.stay.days, akira.hansatsu) == (24, 2)
    assert wait(akira, 71).in_coma
    assert not wait(akira, 72, dice(1)).in_coma
    akira = wait(akira, 576, dice(1))
    assert (akira.hea, akira.conditions) == (110, ())


def test_heat_takes_stamina_gives_it_back_and_takes_it_again():
    hours = [wait(a_character(), n, dice(*(2, 3, 4)[:n]), weather="heat") for n in (1, 2, 3)]
    assert [akira.effective["sta"] for akira in hours] == [1, 2, 1]


def test_frostbite_stops_the_clock():
    table = play(advance, a_table(a_character(), weather="cold"), 8, dice(2, 4, 13))
    akira = table.characters[AKIRA]
    assert (table.hour, akira.conditions, akira.hea) == (8 + 2, ("frostbite",), 97)
    assert stats(akira, "STA MOV") == (0, 0)


def test_fast_and_deep_water_holds_only_until_the_character_leaves_it():
    akira = play(enter_water, a_character(), dice(1, 2, 3), fast=True, deep=True)
    assert (stats(akira, "MOV AWA STE"), akira.awake) == ((0, 0, 4), True)
    assert stats(play(leave_water, akira), "MOV AWA STE") == (3, 3, 1)


def test_a_tied_control_roll_is_rolled_again_until_it_is_settled():
    four = [a_character(id) for id in (AKIRA, BOTAN, CHIYO, DAIGO)]
    table = play(start_fight, a_table(*four), four, dice(7, 11, 7, 2, 4, 4, 3, 9))
    assert order(table) == [BOTAN, CHIYO, AKIRA, DAIGO]


@pytest.mark.parametrize(
    ("cup", "times", "out_of"),
    [("Sake", 10, 13), ("Shochu", 1, 2), ("Japanese whiskey", 13, 16), ("Umeshu", 15, 58)],
)
def test_a_cup_takes_hold_as_often_as_stated(cup, times, out_of):
    akira = a_character()
    chances = choices.drink_odds(
        akira, a_table(akira), lambda scene: drink(akira, scene, MENU[cup])
    )
    assert chances == (Fraction(times, out_of), 0)


def test_a_fortitude_test_is_one_in_two():
    akira = the_dying()
    results = outcomes(a_table(akira), lambda scene: fortitude_test(akira, scene), "Fortitude Test")
    assert {after.conditions: chance for after, chance in results} == {
        ("coma",): Fraction(1, 2),
        ("dead",): Fraction(1, 2),
    }


def test_a_rest_averages_nine_hea():
    akira = a_character(hea=50)
    assert choices.healing_odds(akira, a_table(akira), lambda scene: rest(akira, scene)) == (
        2,
        16,
        9,
    )


def test_a_stay_averages_thirteen_days():
    akira = a_character(hea=50)
    assert choices.stay_odds(akira, a_table(akira)).days == (2, 24, 13)
