"""Where an action can go two ways, its line tells the way that it went."""

from dataclasses import replace

import pytest

from rules.body.food import keep_favorite
from rules.body.injury import damage, fortitude_test
from rules.body.market import put_on_menu, set_market
from rules.body.water import enter_water
from rules.body.weather import set_safe, set_weather, shelter
from rules.fights.fight import leave_fight
from rules.sheet.corrections import set_archived, set_timer
from rules.sheet.effects import add_effect
from rules.sheet.gear import wear
from rules.time.clock import advance
from tests.rules.helpers import (
    BOTAN,
    MOCHI,
    PRESET,
    SAKE,
    a_character,
    a_fight,
    a_table,
    armor,
    dice,
    scene_of,
    story,
    the_dying,
)

WELL, OUT = a_character(), a_character(knockout_hours=5)


@pytest.mark.parametrize(
    ("action", "ending"),
    [
        ((damage, WELL, 105), "Falls into a coma."),
        ((damage, a_character(hea=5), 1), "Still in a coma."),
        ((set_timer, OUT, "knockout", 2), "Knockout: 2 hours."),
        ((set_timer, OUT, "knockout", 0), "Wakes up."),
        ((set_archived, WELL, True), "Is archived."),
        ((set_archived, a_character(archived=True), False), "Is back in play."),
        ((add_effect, WELL, PRESET["Smoke"]), "+1 STE, until removed."),
        ((add_effect, WELL, replace(PRESET["Smoke"], hours=2)), "+1 STE, for 2 hours."),
        ((keep_favorite, WELL, MOCHI), "2 Hansatsu."),
        ((keep_favorite, WELL, replace(MOCHI, on_sale=False)), "not on sale."),
        ((put_on_menu, a_table(menu=(SAKE,)), replace(SAKE, price=25)), "is now 25 Hansatsu."),
        ((put_on_menu, a_table(), replace(SAKE, slot=0)), "1D4+1, 5 Hansatsu and on sale."),
        ((put_on_menu, a_table(menu=(SAKE,)), replace(SAKE, on_sale=False)), "not on sale."),
        ((wear, a_character(items=(armor(1, worn=False),)), armor(1), True), "Puts on Do."),
        ((wear, a_character(items=(armor(1),)), armor(1), False), "Takes off Do."),
        ((enter_water, WELL), "calm water: no effect."),
        ((shelter, WELL, True), "Takes shelter."),
        ((shelter, a_character(sheltered=True), False), "out in the open."),
        ((leave_fight, a_fight(WELL, a_character(BOTAN)), WELL), "Leaves the fight."),
    ],
)
def test_the_last_line_tells_how_it_went(action, ending):
    assert story(*action)[-1].endswith(ending)


@pytest.mark.parametrize(
    ("action", "title"),
    [
        ((set_weather, a_table(), "heat"), "The weather turns hot"),
        ((set_weather, a_table(), "cold"), "The weather turns cold"),
        ((set_safe, a_table(), False), "The place is unsafe"),
        ((set_safe, a_table(safe=False), True), "The place is safe"),
        ((set_market, a_table(), False), "The market closes"),
        ((set_market, a_table(market=False), True), "The market opens"),
        ((set_archived, WELL, True), "Archived"),
        ((set_archived, a_character(archived=True), False), "Back in play"),
    ],
)
def test_the_title_tells_which_way_the_switch_went(action, title):
    assert scene_of(*action).title == title


def test_timers_that_are_still_running_say_nothing():
    assert story(advance, a_table(a_character(knockout_hours=5, rest_wait_hours=5)), 4) == []


def test_a_line_tells_what_the_dice_decided():
    [won], [lost] = (story(fortitude_test, the_dying(), dice(*pair)) for pair in [(5, 2), (2, 5)])
    assert won == "Fortitude 5 against the GM's 2: lives, in a coma."
    assert lost == "Fortitude 2 against the GM's 5: dies."
    assert story(enter_water, WELL, dice(1, 2, 3), fast=True, deep=True) == [
        "In fast and deep water: −5 MOV, −3 AWA, +3 STE."
    ]
