"""Several attacks in one entry, thrown weapons, and what an attack remembers."""

import random
from dataclasses import replace

import pytest

from rules.core.belongings import Item
from rules.core.dice import Dice
from rules.fights import attack, fight
from rules.fights.attack import Strike
from tests.rules.helpers import (
    AKIRA,
    BOTAN,
    CHIYO,
    a_character,
    a_fight,
    dice,
    play,
    refused,
    scene_of,
)

DARTS = Item(slot=1, name="Dart", kind="weapon", attack_points=1, quantity=2)
KATANA = Item(slot=2, name="Katana", kind="weapon", attack_points=6)
FIST = Item(slot=3, name="Fire fist", kind="technique", attack_points=9, ki_cost=10)


def duel(**botan):
    return a_fight(
        a_character(base_sta=4, items=(DARTS, KATANA, FIST)),
        a_character(BOTAN, **{"base_def": 0, "npc": True, **botan}),
    )


def at_botan(table, **how):
    return Strike(target=table.characters[BOTAN], **how)


def test_all_attacks_run_out_and_the_turn_passes():
    table = duel()
    told = scene_of(attack.attack, table, at_botan(table, weapon=KATANA), times=99)
    assert (told.table.characters[BOTAN].hea, told.table.fight_turn) == (70, BOTAN)
    assert told.title == "Akira hits Botan with 4 of 4 attacks"


def test_they_stop_once_the_target_is_down():
    table = duel(hea=25)
    after = play(attack.attack, table, at_botan(table, weapon=KATANA), times=99)
    assert (after.characters[BOTAN].hea, after.attacks_made) == (5, 2)


def test_they_stop_when_the_ki_or_the_darts_run_out():
    table = duel()
    after = play(attack.attack, table, at_botan(table, technique=FIST), times=99)
    assert (after.characters[AKIRA].ki, after.attacks_made) == (4, 2)
    after = play(attack.attack, table, at_botan(table, weapon=DARTS, thrown=True), times=99)
    assert (after.characters[AKIRA].items, after.attacks_made) == ((KATANA, FIST), 2)
    assert attack.last_strike(after, by_player=False) is None


def test_only_a_weapon_is_thrown():
    table = duel()
    with refused("Choose the weapon that is thrown."):
        play(attack.attack, table, at_botan(table, thrown=True))


def test_a_player_is_asked_for_one_die_however_many_attacks_they_make():
    table = duel(base_def=9)
    strike = at_botan(table, by_player=True, action_modifier=9)
    assert play(attack.attack, table, strike, "", 4, dice(3)).characters[BOTAN].hea == 94


def test_an_attack_is_remembered_into_the_next_round():
    table = duel()
    assert attack.last_strike(table, by_player=False) is None
    strike = at_botan(table, weapon=KATANA, aim="head", damage=7)
    after = play(fight.end_turn, play(fight.end_turn, play(attack.attack, table, strike)))
    assert attack.last_strike(after, by_player=False) == replace(
        strike, target=after.characters[BOTAN]
    )


@pytest.mark.parametrize("seed", range(30))
def test_several_attacks_are_the_same_as_one_by_one(seed):
    chance = random.Random(seed)
    table = duel(base_def=chance.randint(0, 4), hea=chance.choice([19, 30, 110]))
    script = Dice(roller=lambda sides: chance.randint(1, sides))
    at_once = play(attack.attack, table, at_botan(table, weapon=KATANA), "", 4, script)

    again = Dice([roll.face for roll in script.rolls])
    again.finish = lambda: None
    while fight.turn_of(table) == f"1 {AKIRA}" and table.characters[BOTAN].awake:
        table = play(attack.attack, table, at_botan(table, weapon=KATANA), again)
    assert (table, again.rolls == [r._replace(typed=True) for r in script.rolls]) == (at_once, True)


def test_who_is_next():
    table = a_fight(a_character(), a_character(BOTAN, hea=3), a_character(CHIYO))
    assert fight.next_up(table).id == CHIYO
    last = play(fight.end_turn, table)
    assert fight.next_up(last).id == AKIRA
    assert fight.next_up(replace(last, control_roll="each_round")) is None
