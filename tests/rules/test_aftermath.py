"""Rewards, loot and the forecast of an encounter."""

import random
from itertools import islice

import pytest

from rules.core.belongings import Item
from rules.core.events import Kind, Readers
from rules.fights import aftermath, encounter
from rules.fights.aftermath import Loot
from rules.odds import battle
from rules.sheet import corrections, gear, purse
from tests.rules.helpers import (
    AKIRA,
    BOTAN,
    CHIYO,
    DAIGO,
    a_character,
    a_fight,
    a_table,
    dice,
    play,
    refused,
    scene_of,
    the_dead,
    the_dying,
)

CLUBS = Item(slot=1, name="Club", kind="weapon", attack_points=4, quantity=2)
EMI, FUMIO = 5, 6


@pytest.fixture
def won():
    """Three against a dead bandit, one in a coma and one who is still up."""
    party = [a_character(key, hansatsu=0) for key in (AKIRA, BOTAN, CHIYO)]
    bandits = [a_character(key, npc=True, items=(CLUBS,)) for key in (DAIGO, EMI, FUMIO)]
    return a_fight(*party, *bandits).with_characters(
        the_dead(DAIGO, npc=True, hansatsu=10, items=(CLUBS,)),
        a_character(EMI, npc=True, hea=4, hansatsu=7, items=(CLUBS,)),
    )


def of_each(table, field):
    return [getattr(one, field) for one in table.characters.values()]


def test_coin_is_shared_equally_and_odd_coins_go_in_order(won):
    after = play(aftermath.end_fight, won, aftermath.victors(won), coin=True)
    assert of_each(after, "hansatsu") == [6, 6, 5, 0, 0, 50]


def test_rewards_go_to_each_and_the_dying_too_but_not_to_the_dead(won):
    won = won.with_characters(the_dying(BOTAN), the_dead(CHIYO))
    after = play(aftermath.end_fight, won, aftermath.victors(won), experience=12, ki=3)
    assert of_each(after, "experience") == [12, 12, 0, 0, 0, 0]
    assert of_each(after, "ki_max")[:3] == [27, 27, 24]


def test_gear_is_handed_out_and_the_enemies_are_archived(won):
    taken = [Loot(DAIGO, "club", AKIRA), Loot(EMI, "Club", AKIRA)]
    after = play(aftermath.end_fight, won, gear=taken, clear=True)
    assert [item.quantity for item in after.characters[AKIRA].items] == [4]
    assert of_each(after, "archived") == [False] * 3 + [True] * 3


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"gear": [Loot(FUMIO, "Club", AKIRA)]}, "Fumio is neither dead nor a fallen enemy."),
        ({"gear": [Loot(DAIGO, "Bow", AKIRA)]}, "Daigo has no “Bow”."),
        ({"experience": 5}, "Choose who gets the rewards."),
        ({"coin": True}, "There is nobody living to share it among."),
    ],
)
def test_what_cannot_be_handed_out_is_refused(won, fields, reason):
    with refused(reason):
        play(aftermath.end_fight, won, **fields)


def test_the_gm_takes_from_the_dead_at_any_time():
    akira, body = a_character(), the_dead(BOTAN, items=(CLUBS,))
    table = a_table(akira, body)
    after = play(aftermath.loot, table, body, [akira], True, [Loot(BOTAN, "Club", AKIRA)])
    assert (after.characters[AKIRA].hansatsu, after.characters[AKIRA].items) == (100, (CLUBS,))
    with refused("Botan has nothing left."):
        play(aftermath.loot, after, after.characters[BOTAN])
    assert of_each(play(purse.give_money, table, body, akira, 5, True), "hansatsu") == [55, 45]
    assert play(gear.give_item, table, body, akira, CLUBS, 1, True).characters[AKIRA].items
    with refused("Botan is dead"):
        play(purse.give_money, table, body, akira, 5)


def test_money_is_shared_out_of_a_purse():
    party = [a_character(key) for key in (AKIRA, BOTAN, CHIYO)]
    assert of_each(play(purse.share_out, a_table(*party), party, 2, party[0]), "hansatsu") == [
        49,
        51,
        50,
    ]


def test_only_an_npc_out_of_a_fight_is_hidden_again(won):
    assert play(corrections.hide, a_character(npc=True)).hidden
    with refused("Akira is a player's character"):
        play(corrections.hide, a_character())
    with refused("Fumio is in a fight"):
        play(corrections.hide, won.characters[FUMIO], at=won)


def some_runs(party, creatures, number=20):
    chance = random.Random(1)
    played = battle.runs(a_table(*party), party, creatures, lambda sides: chance.randint(1, sides))
    return list(islice(played, number))


def a_beast(**numbers):
    return a_character(npc=True, **{"base_def": 0, **numbers})


def test_a_forecast_uses_the_best_weapon_and_leaves_the_fallen_alone():
    sword = Item(slot=2, name="Sword", kind="weapon", attack_points=46)
    hero = a_character(items=(CLUBS, sword), base_sta=1)
    harmless = a_beast(base_sta=0, hea=105)
    assert set(some_runs([hero], [harmless, harmless])) == {(True, False, False, 4)}


def test_a_forecast_counts_falls_and_deaths_and_ends_after_fifty_rounds():
    runs = some_runs([a_character(base_def=0, base_sta=0)], [a_beast(base_str=200)], 200)
    assert {run[:2] for run in runs} == {(False, True)}
    assert 80 < sum(run.dies for run in runs) < 120  # a Fortitude Test is even odds
    assert some_runs([a_character(base_sta=0)], [a_beast(base_sta=0)], 1) == [
        (False, False, False, 50)
    ]


def test_a_fight_too_long_to_forecast_is_refused():
    tireless = {"base_sta": 999, "base_str": 1, "base_def": 0, "hea": 9_999, "hea_max": 9_999}
    with refused("up to 2,500 attacks"):
        some_runs([a_character(**tireless)], [a_beast(**tireless)], 1)


def test_a_fallen_enemy_who_is_given_a_share_keeps_it(won):
    sharers = [won.characters[AKIRA], won.characters[EMI]]
    after = play(aftermath.end_fight, won, sharers, coin=True)
    assert of_each(after, "hansatsu") == [9, 0, 0, 0, 8, 50]


def test_an_encounter_brings_its_creatures_to_the_party_and_briefs_only_the_gm():
    akira, kappa = a_character(AKIRA), a_character(DAIGO, npc=True, hidden=True)
    table = a_table(akira, the_dead(BOTAN), a_character(CHIYO, npc=True), kappa)
    assert encounter.ready_party(table) == [akira]

    scene = scene_of(encounter.start_encounter, table, [akira], [kappa], "A trap.", dice(3, 9))
    assert (scene.table.up.id, scene.table.up.hidden) == (DAIGO, False)
    briefing, arrival, *_ = scene.events
    assert (briefing.text, briefing.readers) == ("A trap.", Readers.GM)
    assert (arrival.character_id, arrival.kind) == (DAIGO, Kind.BROUGHT_IN)
