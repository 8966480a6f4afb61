import pytest

from rules.body.alcohol import drink
from rules.body.injury import damage, fortitude_test
from rules.body.recovery import rest
from rules.core.dice import BadDice, Dice, Question, RollNeeded, SomeoneElses, fair_die
from rules.core.limits import MOST_DICE, MOST_TIES
from tests.rules.helpers import (
    AKIRA,
    BOTAN,
    SAKE,
    a_character,
    a_table,
    asked,
    dice,
    play,
    refused,
    scene_of,
    the_dying,
)


def test_against_the_gm_the_player_rolls_first_and_a_tie_is_rolled_again():
    rolls = asked(fortitude_test, the_dying(), dice(2, 2, 6, 6, 3, 1))
    assert rolls == ["player D6", "gm D6"] * 3


def test_the_gm_rolls_an_npcs_dice():
    assert asked(rest, a_character(hea=50, npc=True), dice(1)) == ["gm D8"]


def test_when_the_typed_dice_run_out_the_next_one_is_asked_for():
    with pytest.raises(RollNeeded, match="Roll 1D4 for Akira: Tolerance") as needed:
        play(drink, a_character(), SAKE, dice(3))
    assert needed.value.question == Question(4, "gm", AKIRA, "Akira", "Tolerance", opposing=True)


@pytest.mark.parametrize("face", [0, 5, -1])
def test_a_face_that_the_die_does_not_have_is_turned_down(face):
    with pytest.raises(BadDice, match=f"Die 2 is 1D4 .* cannot show {face}"):
        play(drink, a_character(), SAKE, dice(1, face))


def test_a_die_left_over_is_turned_down():
    with pytest.raises(BadDice, match="took 1 of the 2 dice"):
        play(rest, a_character(hea=50), dice(1, 1))


def test_the_app_rolls_whatever_is_needed_beyond_the_typed_dice():
    mixed = Dice([1], roller=lambda sides: sides)
    play(drink, a_character(), SAKE, mixed)
    rolls = [(roll.order, roll.face, roll.typed) for roll in mixed.rolls]
    assert rolls == [(0, 1, True), (1, 4, False), (2, 4, False)]


def test_the_apps_own_die_shows_every_face_and_no_other():
    assert {fair_die(4) for _ in range(500)} == {1, 2, 3, 4}


def test_each_die_is_told_once_with_what_it_decided():
    events = scene_of(drink, a_character(base_awa=1), SAKE, dice(1, 2, 3, 9)).events
    assert [[roll.face for roll in event.rolls] for event in events] == [[1, 2], [3], [9]]


def test_an_event_knows_whose_it_is_the_hour_and_the_hea_after_it():
    scene = scene_of(damage, a_character(BOTAN), 30, at=a_table(hour=40))
    assert scene.events == [(BOTAN, "Takes 30 damage.", "hurt", [], "all", 40, 80)]
    assert (scene.touched, scene.touched_fight, scene.title) == ({BOTAN}, False, "")


def test_one_action_rolls_only_so_many_dice():
    question, endless = Question(6, "gm", AKIRA, "Akira", "Weather"), Dice(roller=lambda sides: 1)
    for _ in range(MOST_DICE):
        endless.roll(question)
    with refused("more than 20,000 dice"):
        endless.roll(question)


def test_typed_dice_tie_only_so_many_times_running():
    ties = [3, 3] * MOST_TIES
    assert not play(fortitude_test, the_dying(), dice(*ties, 6, 1)).dying
    with pytest.raises(BadDice, match="tie more than 64 times"):
        play(fortitude_test, the_dying(), dice(*ties, 3, 3, 6, 1))


def test_a_die_that_is_anothers_is_neither_rolled_nor_given_a_typed_face():
    shared = Dice([3, 4], fair_die, anothers=lambda die: die.character_id == BOTAN)
    assert shared.roll(Question(6, "player", AKIRA, "Akira", "Action")) == 3
    with pytest.raises(SomeoneElses):
        shared.roll(Question(6, "player", BOTAN, "Botan", "Reaction"))
    assert len(shared.rolls) == 1
