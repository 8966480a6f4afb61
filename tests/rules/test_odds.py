"""Exact figures."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from rules.body.alcohol import drink
from rules.body.food import eat, eat_favorite
from rules.body.recovery import rest
from rules.core.scene import refusal_of
from rules.fights.attack import Strike
from rules.odds import choices
from rules.odds.chance import outcomes
from rules.odds.forecast import collapse_chances
from tests.rules.helpers import (
    BOTAN,
    MENU,
    MOCHI,
    SAKE,
    SUSHI,
    a_character,
    a_patient,
    a_table,
    an_effect,
    refused,
    the_dead,
    the_dying,
)


def cup_odds(akira, cup, **rules):
    return choices.drink_odds(
        akira, a_table(akira, **rules), lambda scene: drink(akira, scene, cup)
    )


def forecast(akira, hours, weather="cold", **rules):
    return collapse_chances(akira, a_table(akira, weather=weather, **rules), hours)


def sixteenths(*numbers):
    return [Fraction(number, 16) for number in numbers]


@pytest.mark.parametrize(("ties", "chance"), [("player", 10), ("gm", 13)])
def test_the_odds_of_sake_follow_the_rule_for_ties(ties, chance):
    assert cup_odds(a_character(), SAKE, ties=ties).takes_hold == Fraction(chance, 16)


def test_at_the_last_point_of_awareness_a_cup_that_takes_hold_knocks_out():
    akira = a_character(intoxication=2, intoxication_hours=1)
    assert cup_odds(akira, SAKE) == (Fraction(10, 13), Fraction(10, 13))


def test_some_cups_are_certain():
    bonuses = (20, -20)
    assert [cup_odds(a_character(), replace(SAKE, tolerance_bonus=n))[0] for n in bonuses] == [1, 0]
    assert cup_odds(a_character(), MENU["Matcha"]) == (0, 0)


def test_the_odds_of_healing_are_after_the_cap():
    akira = a_character(hea=102)
    table = a_table(akira)
    assert choices.healing_odds(akira, table, lambda s: rest(akira, s)) == (2, 8, Fraction(52, 8))
    assert choices.healing_odds(akira, table, lambda s: eat(akira, s, SUSHI)) == (8, 8, 8)
    mochi = choices.healing_odds(akira, table, lambda s: eat_favorite(akira, s, MOCHI))
    assert mochi == (6, 8, Fraction(45, 6))


@pytest.mark.parametrize("hansatsu", [50, -999_990])
def test_the_odds_of_a_stay_give_its_healing_days_and_fee_however_deep_the_debt(hansatsu):
    akira = a_character(hea=5, hansatsu=hansatsu)
    assert choices.stay_odds(akira, a_table(akira, hospital_fee=3)) == (
        105,
        (2, 24, 13),
        (6, 72, 39),
    )


def test_coming_round_takes_the_coma_days_and_then_1d12_hours():
    akira = a_character(hea=5, coma_hours=10)
    assert choices.hours_to_come_round(akira, a_table(akira)) == (59, 70, 58 + Fraction(13, 2))


def test_a_stay_that_ends_first_brings_the_patient_round():
    akira = a_patient(hea=0, hours_left=30)
    assert choices.hours_to_come_round(akira, a_table(akira, weather="cold")) == (30, 30, 30)


@pytest.mark.parametrize("akira", [the_dead(), the_dying()])
def test_waiting_brings_neither_the_dead_nor_the_dying_round(akira):
    with refused("past coming round"):
        choices.hours_to_come_round(akira, a_table(akira))


@pytest.mark.parametrize(
    ("modifier", "reacting", "chance"),
    [(0, True, Fraction(1, 2)), (2, True, Fraction(13, 16)), (-5, True, 0), (-5, False, 1)],
)
def test_the_chance_to_hit_leaves_the_ties_out(modifier, reacting, chance):
    strike = Strike(target=a_character(BOTAN), damage=1, action_modifier=modifier)
    assert choices.hit_chance(a_character(), a_table(ties="gm"), strike, reacting) == chance


def test_at_two_stamina_a_collapse_takes_two_failures_in_a_row():
    assert forecast(a_character(), 4) == sixteenths(0, 4, 6, 8)
    assert forecast(a_character(weather_loss=1), 3) == sixteenths(8, 8, 10)


def test_the_forecast_counts_a_collapse_that_kills():
    assert forecast(a_character(hea=0), 2) == sixteenths(0, 4)


def test_the_forecast_sees_an_effect_and_a_stay_run_out():
    warmed = a_character(base_sta=1, named_effects=an_effect(change_sta=5, hours=2))
    assert forecast(warmed, 2) == sixteenths(0, 8)
    assert forecast(a_patient(hours_left=2, base_sta=1), 4) == sixteenths(0, 0, 8, 12)


def test_a_collapsed_patient_can_collapse_again_after_the_stay():
    akira = a_patient(hours_left=2, collapse="frostbite", weather_loss=2)
    assert forecast(akira, 5) == sixteenths(0, 0, 0, 4, 6)


@pytest.mark.parametrize(
    ("akira", "weather"),
    [
        (a_character(weather_loss=1), "mild"),
        (a_character(sheltered=True), "cold"),
        (a_character(collapse="frostbite", weather_loss=2), "cold"),
        (a_character(archived=True), "cold"),
        (the_dead(), "cold"),
    ],
    ids=["mild", "sheltered", "collapsed", "archived", "dead"],
)
def test_those_who_roll_no_weather_have_no_collapse_coming(akira, weather):
    assert forecast(akira, 3, weather) == [0, 0, 0]


def test_a_button_learns_why_it_would_be_refused_without_rolling():
    well, hurt = a_character(), a_character(hea=50)
    refusal = refusal_of(a_table(), lambda scene: rest(well, scene))
    assert (refusal.message, refusal.brief) == ("Akira is at full health.", "At full health")
    assert refusal_of(a_table(), lambda scene: rest(hurt, scene)) is None
    assert refusal_of(a_table(), lambda scene: eat(well, scene, SUSHI)) is None


def test_the_forecast_counts_an_npcs_collapse_however_its_fortitude_test_goes():
    assert forecast(a_character(npc=True, hea=1), 2) == sixteenths(0, 4)


def test_coming_round_is_reckoned_out_of_the_weather():
    akira = a_character(hea=9, coma_hours=10)
    table = a_table(akira, weather="cold", odds_and_evens="even")
    assert choices.hours_to_come_round(akira, table)[:2] == (11, 22)


def test_several_dice_are_run_over_every_way_that_they_can_fall():
    def three_coins(scene):
        return tuple(scene.roll(a_character(), 2, "Coin") for _ in range(3))

    results = sorted(outcomes(a_table(), three_coins, "Coin"))
    assert results == [(faces, Fraction(1, 8)) for faces in product((1, 2), repeat=3)]


def test_a_button_gets_the_short_form_of_a_refusal():
    refusal = refusal_of(a_table(market=False), lambda scene: eat(a_character(), scene, SUSHI))
    assert refusal.brief == "No market"


def test_a_gms_own_drink_can_have_an_odd_number_of_sides():
    assert cup_odds(a_character(), replace(SAKE, tolerance_sides=3)).takes_hold == Fraction(6, 7)


def test_an_opposed_roll_that_is_not_asked_about_does_not_divide_the_odds():
    akira = a_character()
    results = outcomes(a_table(akira), lambda scene: drink(akira, scene, SAKE), "Rest")
    assert [(after.intoxication, chance) for after, chance in results] == [(0, 1)]
