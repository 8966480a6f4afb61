import pytest

from rules.body.alcohol import drink
from rules.sheet.effects import add_effect
from tests.rules.helpers import (
    MENU,
    SAKE,
    a_character,
    an_effect,
    asked,
    dice,
    play,
    refused,
    stats,
    story,
    wait,
)


def test_a_drink_without_alcohol_only_costs_money_and_needs_no_awareness():
    akira = play(drink, a_character(base_awa=0), MENU["Matcha"])
    assert akira == a_character(base_awa=0, hansatsu=45)


def test_alcohol_needs_effective_awareness():
    with refused("needs AWA of 1 or more"):
        play(drink, a_character(named_effects=an_effect(change_awa=-3)), SAKE)


def test_the_player_rolls_then_the_gm_then_the_gm_for_the_hours():
    rolls = asked(drink, a_character(base_awa=1), MENU["Umeshu"], dice(1, 8, 8, 12))
    assert rolls == ["player D8", "gm D8", "gm D8", "player D12"]


def test_the_gms_bonus_can_turn_a_higher_face_into_a_loss():
    akira = play(drink, a_character(), MENU["Japanese whiskey"], dice(4, 3, 6))
    assert (akira.intoxication, akira.intoxication_hours) == (1, 6)


def test_the_result_shows_the_dice_and_what_followed():
    assert story(drink, a_character(), SAKE, dice(4, 2)) == ["Rolled 4, the GM 2 + 1: no effect."]
    assert story(drink, a_character(), SAKE, dice(1, 2, 3)) == [
        "Rolled 1, the GM 2 + 1: it takes hold.",
        "Tipsy: −1 MOV, AWA and DEF for 3 hours.",
    ]
    assert story(drink, a_character(base_awa=2), SAKE, dice(1, 2, 3))[1].startswith("Drunk")


def test_a_won_check_does_not_touch_the_timer():
    tipsy = a_character(intoxication=1, intoxication_hours=1)
    assert play(drink, tipsy, SAKE, dice(4, 1), free=True) == tipsy


def test_all_levels_go_at_once():
    akira = a_character(intoxication=2, intoxication_hours=3)
    assert stats(wait(akira, 2), "MOV AWA DEF") == (1, 1, 0)
    assert wait(akira, 3) == a_character()


def test_a_drinker_can_wake_up_still_drunk():
    akira = wait(play(drink, a_character(base_awa=1), SAKE, dice(1, 1, 4, 2)), 2)
    assert (akira.conditions, akira.intoxication_hours) == (("drunk",), 2)


@pytest.mark.parametrize(("awa", "word"), [(3, "tipsy"), (2, "drunk"), (1, "drunk")])
def test_the_intoxicated_are_drunk_at_awa_one_or_zero(awa, word):
    assert a_character(base_awa=awa, intoxication=1, intoxication_hours=1).conditions == (word,)


def test_the_sober_are_never_drunk():
    assert a_character(base_awa=0).conditions == ()


def test_awareness_lost_to_anything_but_a_cup_knocks_nobody_out():
    [fog] = an_effect(change_awa=-2)
    akira = play(add_effect, a_character(intoxication=1, intoxication_hours=1), fog)
    assert (akira.effective["awa"], akira.conditions) == (0, ("drunk",))
