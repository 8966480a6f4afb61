"""Belts, and what the journal says of a session."""

from dataclasses import replace

import pytest

from rules.core.events import Kind
from rules.core.ladder import Step
from rules.sheet.promotion import gains_of, next_belt, next_step, promote
from rules.time import sessions
from tests.rules.helpers import AKIRA, BOTAN, a_character, a_table, play, refused, scene_of, story

GREEN = Step(group="Katsunoka", belt="Green", experience=0)


def a_pupil(belt, **changes):
    return a_character(
        **{"group": "katsunoka", "belt": belt, "experience": 70, "hea": 80, **changes}
    )


@pytest.mark.parametrize(
    ("belt", "following"),
    [
        ("", "White"),
        ("yellow belt", "Orange"),
        ("Black, degree 9", "Master"),
        ("Master", ""),
        ("Rope", ""),
    ],
)
def test_the_next_belt(belt, following):
    assert next_belt(a_pupil(belt)) == following


def test_a_promotion_spends_its_cost_and_brings_its_gains():
    table = a_table(akira := a_pupil("White"))
    after = play(promote, table, akira, next_step(table, akira))
    akira = after.characters[AKIRA]
    assert (akira.belt, akira.experience, akira.hea, akira.hea_max) == ("Yellow", 10, 85, 115)
    assert (akira.base_str, akira.base_mov, akira.ki, akira.ki_max, after.ladder) == (
        5,
        4,
        44,
        44,
        (),
    )


def test_too_little_experience_and_the_same_belt_are_refused():
    table = a_table(akira := a_pupil("Yellow", experience=66))
    with refused("That takes 67 experience, and Akira has 66."):
        play(promote, table, akira, next_step(table, akira))
    with refused("has that belt already"):
        play(promote, table, akira, replace(GREEN, belt="yellow"))


def test_the_table_remembers_a_step_for_its_group_alone_and_only_once():
    table = a_table(akira := a_pupil("Orange"), botan := a_pupil("Orange", id=BOTAN))
    assert (next_step(table, akira), gains_of(GREEN)) == (None, "only the belt")
    table = play(promote, table, akira, GREEN)
    assert next_step(table, botan) == replace(GREEN, slot=1)
    assert next_step(table, replace(botan, group="Sanzo")) is None
    assert play(promote, table, botan, replace(GREEN, hea=2)).ladder == (
        replace(GREEN, slot=1, hea=2),
    )


def test_a_session_opens_on_each_players_sheet_and_ends_with_awards():
    table = a_table(akira := a_character(), a_character(BOTAN, npc=True, ally=True))
    opened = scene_of(sessions.open_a_session, table).events
    assert [(one.character_id, one.kind) for one in opened] == [
        (None, Kind.SESSION_BEGAN),
        (AKIRA, Kind.SESSION_BEGAN),
    ]
    assert play(sessions.close_a_session, table) == table
    assert story(sessions.award, table, [akira], experience=5, ki=0) == ["Gains 5 experience."]
    assert story(sessions.add_to_the_story, table, "It rains.") == ["It rains."]


def test_an_npcs_step_is_not_remembered_where_players_could_read_it():
    table = a_table(spy := a_pupil("Orange", npc=True))
    assert play(promote, table, spy, GREEN).ladder == ()
