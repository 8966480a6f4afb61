"""Conditions in tests, effects that last rounds, and effects given again."""

from dataclasses import replace

import pytest

from rules.core.belongings import NamedEffect
from rules.fights.fight import end_fight, end_turn, forget_combatant, leave_fight
from rules.sheet.attribute_tests import roll_attribute
from rules.sheet.effects import add_effect, as_in_the_book
from rules.time.clock import advance
from rules.time.tables import depart
from tests.rules.helpers import (
    AKIRA,
    BOTAN,
    CHIYO,
    PRESET,
    a_character,
    a_fight,
    dice,
    play,
    refused,
    story,
    upon,
)


def suffering(*names, **more):
    effects = tuple(replace(PRESET[name], slot=slot) for slot, name in enumerate(names, 1))
    return a_character(named_effects=effects, **more)


@pytest.mark.parametrize(
    ("names", "attribute", "total"),
    [
        (["Frightened"], "awa", "4"),
        (["Frightened"], "ste", "2"),
        (["Restrained"], "mov", "4"),
        (["Restrained"], "awa", "7"),
        (["Frightened", "Restrained"], "mov", "1"),
        (["Stunned"], "awa", "7"),
        (["Knocked down"], "awa", "7"),
    ],
)
def test_conditions_count_in_attribute_tests(names, attribute, total):
    assert story(roll_attribute, suffering(*names), attribute, dice(4))[0].startswith(
        f"Total {total}:"
    )


@pytest.mark.parametrize("attribute", ["str", "mov"])
def test_the_stunned_fail_with_no_roll(attribute):
    assert story(roll_attribute, suffering("Stunned"), attribute) == ["Fails, being stunned."]


def test_no_effect_raises_the_mov_of_the_restrained():
    haste = NamedEffect(name="Haste", change_mov=2, change_awa=1)
    akira = play(add_effect, suffering("Restrained", "Snow on the ground"), haste)
    assert (akira.effective["mov"], akira.effective["awa"]) == (2, 4)


@pytest.mark.parametrize(("had", "given", "kept"), [(5, 2, 5), (2, 5, 5), (0, 5, 0), (5, 0, 0)])
def test_an_effect_given_again_takes_the_new_numbers_and_the_longer_time(had, given, kept):
    akira = play(add_effect, a_character(), NamedEffect(name="Charm", change_str=1, hours=had))
    again = NamedEffect(name="charm", change_str=2, hours=given)
    [charm] = play(add_effect, akira, again).named_effects
    assert (charm.change_str, charm.hours) == (2, kept)
    assert "the longer time" in story(add_effect, akira, again)[-1]


def stunned_for(rounds):
    table = a_fight(a_character(), a_character(BOTAN), a_character(CHIYO))
    return play(upon(BOTAN, add_effect), table, NamedEffect(name="Stunned", rounds=rounds))


def rounds_left(table):
    return [effect.rounds for effect in table.characters[BOTAN].named_effects]


def test_an_effect_goes_down_as_each_round_starts_and_ends_at_0():
    table, left = play(upon(BOTAN, add_effect), stunned_for(2), PRESET["Smoke"]), []
    for _ in range(6):
        table = play(end_turn, table)
        left.append(rounds_left(table))
    assert left == [[2, 0], [2, 0], [1, 0], [1, 0], [1, 0], [0]]


def test_it_ends_with_the_fight_even_for_one_who_fled_and_not_with_the_hours():
    table = stunned_for(9)
    assert table.characters[BOTAN].effects[0].until == "for 9 rounds"
    assert rounds_left(play(advance, table, 5)) == [9]
    assert rounds_left(play(depart, table, BOTAN, "Goes.")) == []
    assert rounds_left(play(end_fight, play(leave_fight, table, table.characters[BOTAN]))) == []


def test_hours_outlast_rounds():
    table = play(upon(BOTAN, add_effect), stunned_for(9), NamedEffect(name="Stunned", hours=1))
    assert table.characters[BOTAN].named_effects[0].lasting == (False, 1, 0)


def test_rounds_need_a_fight_and_no_hours():
    with refused("Akira is in none"):
        play(add_effect, a_character(), NamedEffect(name="Stunned", rounds=1))
    with refused("not both"):
        play(add_effect, a_character(), NamedEffect(name="Stunned", rounds=1, hours=1))


def test_a_player_reckons_with_the_books_numbers_alone():
    effects = (NamedEffect(name="Stunned", attackers=9), NamedEffect(name="Oni", own_reactions=5))
    seen = as_in_the_book(a_character(named_effects=effects, reaction_modifier=7))
    assert (seen.named_effects, seen.reaction_modifier) == ((PRESET["Stunned"],), 0)


def test_a_fights_summary_keeps_one_who_is_gone():
    table = play(forget_combatant, a_fight(a_character(fight_damage=7), a_character(BOTAN)), AKIRA)
    assert "Akira, now gone, dealt 0 damage and took 7." in story(end_fight, table)
