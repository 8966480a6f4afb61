from dataclasses import asdict

import pytest

from rules.body.alcohol import drink
from rules.body.hospital import admit
from rules.body.injury import damage, fortitude_test
from rules.body.recovery import heal, rest
from rules.core.house_rules import HouseRules
from rules.fights.attack import Strike, attack
from rules.fights.fight import end_turn, start_fight
from rules.sheet.corrections import set_house_rules
from rules.time.clock import advance
from tests.rules.helpers import (
    AKIRA,
    BOTAN,
    MENU,
    SAKE,
    a_character,
    a_fight,
    a_table,
    asked,
    dice,
    order,
    play,
    refused,
    story,
    the_dying,
    wait,
)


def test_the_defaults_are_as_stated():
    assert asdict(HouseRules()) == {
        **{"ties": "reroll", "drink_hours": "die", "odds_and_evens": "odd", "weather_pass": "one"},
        **{"collapse": "at_zero", "injury_at_zero": "death", "rest_wait": 0, "hospital_fee": 2},
        **{"control_roll": "once", "scars": True, "strict": False},
    }


def test_only_the_house_rules_that_change_are_announced():
    rules = {"ties": "reroll", "control_roll": "each_round", "scars": False}
    assert play(set_house_rules, a_table(), **rules) == a_table(**rules)
    assert story(set_house_rules, a_table(), **rules) == [
        "The Control Roll: Every round.",
        "Scars: Off.",
    ]


@pytest.mark.parametrize(("ties", "fate"), [("player", "coma"), ("gm", "dead")])
def test_a_tied_fortitude_test_can_go_to_either_side(ties, fate):
    akira = play(fortitude_test, the_dying(), dice(3, 3), at=a_table(ties=ties))
    assert akira.conditions == (fate,)


@pytest.mark.parametrize(("ties", "faces", "level"), [("player", (3, 2), 0), ("gm", (3, 2, 1), 1)])
def test_a_tied_tolerance_check_can_go_to_either_side(ties, faces, level):
    akira = play(drink, a_character(), SAKE, dice(*faces), at=a_table(ties=ties))
    assert akira.intoxication == level


@pytest.mark.parametrize("ties", ["player", "gm"])
def test_tied_control_rolls_and_attacks_are_always_rolled_again(ties):
    pair = [a_character(), a_character(BOTAN, npc=True)]
    table = play(start_fight, a_table(*pair, ties=ties), pair, dice(5, 5, 2, 1))
    table = play(attack, table, Strike(target=pair[1], damage=10), dice(3, 3, 2, 1))
    assert table.characters[BOTAN].hea == 100


@pytest.mark.parametrize(
    ("cup", "face", "usual", "shortened"),
    [
        ("Japanese whiskey", 6, 6, 4),
        ("Japanese whiskey", 2, 2, 1),
        ("Shochu", 4, 4, 4),
        ("Umeshu", 4, 4, 4),
    ],
)
def test_a_positive_bonus_can_come_off_the_hours_of_a_drink(cup, face, usual, shortened):
    def hours(rule):
        table = a_table(drink_hours=rule)
        return play(drink, a_character(), MENU[cup], dice(1, 6, face), at=table).intoxication_hours

    assert (hours("die"), hours("die_minus_bonus")) == (usual, shortened)


@pytest.mark.parametrize(
    ("rule", "faces", "lost"),
    [
        ("even", (2,), 0),
        ("even", (3,), 1),
        ("versus", (4, 3), 0),
        ("versus", (6, 6, 3, 4), 1),
    ],
)
def test_odds_and_evens_can_favor_even_or_be_rolled_against_the_gm(rule, faces, lost):
    akira = wait(a_character(), 1, dice(*faces), weather="cold", odds_and_evens=rule)
    assert akira.weather_loss == lost


def test_odds_and_evens_against_the_gm_follows_the_rule_for_ties():
    table = a_table(a_character(), weather="cold", odds_and_evens="versus", ties="gm")
    assert asked(advance, table, 1, dice(3, 3)) == ["player D6", "gm D6"]
    assert play(advance, table, 1, dice(3, 3)).characters[AKIRA].weather_loss == 1


def test_a_pass_can_give_back_all_lost_stamina():
    chilled = a_character(base_sta=5, weather_loss=3)
    assert wait(chilled, 1, dice(1), weather="cold", weather_pass="all").effective["sta"] == 5


def test_a_collapse_can_wait_for_a_failure_with_no_stamina_left():
    akira = wait(a_character(), 2, dice(2, 2), weather="cold", collapse="below_zero")
    assert (akira.effective["sta"], akira.conditions) == (0, ())
    akira = wait(akira, 1, dice(2, 5), weather="cold", collapse="below_zero")
    assert (akira.weather_loss, akira.conditions) == (2, ("frostbite",))


def test_an_injury_at_zero_can_be_a_new_fortitude_test():
    assert play(damage, a_character(hea=0), 1, at=a_table(injury_at_zero="test")) == the_dying()


def test_a_table_can_set_a_wait_between_rests():
    table = a_table(rest_wait=8)
    akira = wait(play(rest, a_character(hea=50), dice(1), at=table), 7)
    with refused("can rest again in 1 hour"):
        play(rest, akira, at=table)
    assert play(rest, wait(akira, 1), dice(1), at=table).hea == 54


@pytest.mark.parametrize(("fee", "left"), [(0, 50), (10, -10)])
def test_a_table_can_set_the_hospitals_daily_fee(fee, left):
    assert play(admit, a_character(hea=50), dice(3), at=a_table(hospital_fee=fee)).hansatsu == left


def test_the_control_roll_can_be_made_each_round():
    table = play(end_turn, a_fight(a_character(), a_character(BOTAN), control_roll="each_round"))
    table = play(end_turn, table, dice(2, 9))
    assert (order(table), table.fight_round, table.fight_turn) == ([BOTAN, AKIRA], 2, BOTAN)


def test_a_table_can_play_without_new_scars():
    hurt = a_character(hea=50, attack_wounds=60, scars=1)
    assert play(heal, hurt, 60, at=a_table(scars=False)) == a_character(scars=1)
