"""Dice from several people, plain rolls, and a test that the GM calls for."""

import random
from dataclasses import replace

import pytest

from rules.body.injury import fortitude_test
from rules.core.belongings import Item
from rules.core.dice import BadDice, Dice, Question
from rules.core.events import Readers
from rules.core.party import for_one
from rules.core.scene import Scene
from rules.core.trip import Camping
from rules.fights import attack, fight
from rules.sharing import pool as pooling
from rules.sharing.pool import Asking, Pool, Unanswered
from rules.sheet import plain_rolls, provisions
from rules.sheet.attribute_tests import call_for_a_test
from rules.sheet.plain_rolls import Formula, read_formula
from rules.time import camp
from tests.rules.helpers import (
    AKIRA,
    BOTAN,
    CHIYO,
    DAIGO,
    PRESET,
    SAKE,
    a_character,
    a_fight,
    a_table,
    dice,
    refused,
    scene_of,
    story,
    the_dying,
)

EVERYONE = Asking(frozenset({AKIRA, BOTAN, CHIYO}))
RICE = Item(slot=1, name="Onigiri", kind="dish", hea=3)
PARTY = [a_character(key, hea=40, base_awa=key, items=(RICE,)) for key in (AKIRA, BOTAN, CHIYO)]
ONI = a_character(DAIGO, npc=True, base_str=15, base_sta=3)
DUEL = a_fight(ONI, *PARTY)
ACTIONS = {
    "a round": (a_table(*PARTY), provisions.round_of_drinks, (PARTY, SAKE)),
    "a Control Roll": (a_table(*PARTY, ONI), fight.start_fight, ([*PARTY, ONI],)),
    "Reactions": (DUEL, attack.attack, (attack.Strike(target=PARTY[0]), "", 3)),
    "a camp": (a_table(*PARTY), camp.camp, (PARTY, 8, Camping())),
    "a cold journey": (a_table(*PARTY, weather="cold"), camp.journey, (PARTY, 2, 2, Camping())),
    "a Fortitude Test": (a_table(the_dying()), for_one, (AKIRA, fortitude_test)),
    "a called test": (a_table(*PARTY, ONI), call_for_a_test, (PARTY, "awa", 0, None, ONI)),
}


def attempt_at(name):
    table, rule, arguments = ACTIONS[name]

    def attempt(dice):
        scene = Scene(table, dice)
        scene.step(rule, *arguments)
        dice.finish()
        return scene

    return attempt


def wanted(name, pool):
    with pytest.raises(Unanswered) as stop:
        pooling.play(pool, attempt_at(name))
    return stop.value.wanted


def in_words(dice):
    return [f"{one.of} {one.question.name} {one.question.reason}" for one in dice]


@pytest.mark.parametrize("name", ACTIONS)
def test_the_result_is_the_same_from_one_person_or_from_several_in_any_order(name):
    for seed in range(40):
        chance, attempt = random.Random(seed), attempt_at(name)
        alone = attempt(Dice(roller=lambda sides, chance=chance: chance.randint(1, sides)))
        faces = {
            key: face
            for key, (face, _) in Pool("")
            .with_rolls(roll._replace(typed=True) for roll in alone.dice.rolls)
            .given.items()
        }
        asking = Asking(frozenset(chance.sample([AKIRA, BOTAN, CHIYO], 2)), gm=bool(seed % 2))
        pool, together = Pool(str(seed), asking, author_types=True), None
        while not together:
            try:
                together = pooling.play(pool, attempt)
            except Unanswered as stop:
                die = chance.choice(stop.wanted)
                # A key that is not among them would be a die that was asked for in vain.
                pool = stop.pool.with_face(die.key, faces[die.key], typed=True)
        assert together.table == alone.table
        assert [roll[:3] for roll in together.dice.rolls] == [r[:3] for r in alone.dice.rolls]


@pytest.mark.parametrize(
    ("name", "reason"),
    [("a round", "Tolerance"), ("a Control Roll", "Control Roll"), ("a camp", "Rest")],
)
def test_those_whose_dice_do_not_depend_on_each_other_are_asked_at_once(name, reason):
    for seed in range(20):
        assert in_words(wanted(name, Pool(str(seed), EVERYONE))) == [
            f"player {who} {reason}" for who in ("Akira", "Botan", "Chiyo")
        ]


def test_the_gm_is_asked_for_their_side_and_nobody_for_the_weather():
    both = Pool("", EVERYONE._replace(gm=True))
    assert in_words(wanted("a Fortitude Test", both)) == [
        "player Akira Fortitude Test",
        "gm Akira Fortitude Test",
    ]
    assert {one.question.reason for one in wanted("a cold journey", both)} <= {
        "Rest",
        "Damage from the collapse",
    }


def test_a_tie_with_an_npc_is_not_asked_of_the_player():
    pool = Pool("", EVERYONE, author_types=True, spare=[3])
    [reaction] = wanted("Reactions", pool)
    again = wanted("Reactions", pool.with_face(reaction.key, 3, typed=True))
    assert in_words(again) == ["author Daigo Action", "author Akira Reaction"]


def test_the_apps_dice_stand_from_one_playing_to_the_next():
    first, second = (pooling.play(Pool("a seed"), attempt_at("a round")) for _ in range(2))
    assert first.dice.rolls == second.dice.rolls
    faces = [
        pooling.play(Pool(str(seed)), attempt_at("a camp")).dice.rolls[0].face
        for seed in range(400)
    ]
    assert all(30 < faces.count(face) < 70 for face in range(1, 9))


def test_the_authors_faces_go_to_their_own_dice_and_must_fit():
    pool = Pool("", Asking(frozenset({AKIRA})), spare=[2])
    [test] = wanted("a Fortitude Test", pool)
    lives = pooling.play(pool.with_face(test.key, 3, typed=True), attempt_at("a Fortitude Test"))
    assert [roll.face for roll in lives.dice.rolls] == [3, 2]
    too_high = replace(pool, spare=[7])
    for tried in (too_high, too_high.with_face(test.key, 3, typed=True)):
        with pytest.raises(BadDice, match="cannot show 7"):
            pooling.play(tried, attempt_at("a Fortitude Test"))


def test_a_face_is_not_refused_for_a_die_that_it_may_never_go_to():
    def attempt(dice):
        sides = 12 if dice.roll(Question(2, "player", AKIRA, "Akira", "A coin")) == 2 else 4
        dice.roll(Question(sides, "gm", AKIRA, "Akira", "The prize"))
        dice.finish()

    with pytest.raises(pooling.Unanswered):
        pooling.play(Pool("", Asking(frozenset({AKIRA})), spare=[9]), attempt)


def test_whatever_is_left_can_go_to_the_app():
    pool = Pool("", EVERYONE._replace(gm=True), author_types=True).left_to_the_app()
    assert not any(roll.typed for roll in pooling.play(pool, attempt_at("a round")).dice.rolls)


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("2D6+1", (2, 6, 1)),
        ("d20", (1, 20, 0)),
        (" ３ｄ８ − 2", (3, 8, -2)),
        ("20d100", (20, 100, 0)),
    ],
)
def test_a_formula_is_read(text, formula):
    assert read_formula(text) == formula


@pytest.mark.parametrize(
    "text", ["", "6", "0d6", "21d6", "1d1", "1d101", "2d6+", "1d6+1d4", "d6*2"]
)
def test_anything_else_says_how_to_write_one(text):
    with pytest.raises(ValueError, match="Write it like 2D6"):
        read_formula(text)


def test_a_plain_roll():
    assert story(plain_rolls.roll, a_character(), Formula(2, 6, -9), dice(3, 4)) == [
        "Rolls −2 on 2D6−9."
    ]
    told = scene_of(
        plain_rolls.roll_for_the_table, a_table(), Formula(1, 20), "Rain", True, dice(7)
    )
    assert (told.title, [event.readers for event in told.events]) == ("Rain", [Readers.GM])


def test_a_called_test_is_told_best_first_with_who_beat_the_number():
    stunned = replace(PARTY[2], named_effects=(PRESET["Stunned"],))
    party = [*PARTY[:2], stunned, a_character(DAIGO, hea=3)]
    assert story(call_for_a_test, a_table(*party), party, "str", 0, 6, dice(2, 3)) == [
        "Beats it. Total 7: 3 + STR 4.",
        "Does not beat it. Total 6: 2 + STR 4.",
        "Does not beat it. Fails, being stunned.",
        "Left out. Daigo is in a coma.",
    ]


def test_against_an_npc_players_learn_only_who_beat_it():
    table, spy = a_table(*PARTY, ONI), replace(ONI, hidden=True)
    told = scene_of(call_for_a_test, table, PARTY[:1], "awa", 0, None, spy, "ste", dice(4, 3))
    assert [(event.readers, event.text) for event in told.events] == [
        (Readers.GM, "Daigo: Total 4: 3 + STE 1."),
        (Readers.ALL, "Beats it. Total 5: 4 + AWA 1."),
    ]
    assert told.title == "AWA test"
    with refused("not both"):
        scene_of(call_for_a_test, table, PARTY, "awa", 0, 5, ONI)


def test_a_secret_test_is_on_no_sheet():
    told = scene_of(call_for_a_test, a_table(*PARTY), PARTY[:1], "awa", dice(4), secret=True)
    assert [event[:2] + event[4:5] for event in told.events] == [
        (None, "Akira: Total 5: 4 + AWA 1.", Readers.GM)
    ]
