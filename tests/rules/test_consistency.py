from dataclasses import replace

import pytest

from rules.core.belongings import FavoriteFood, Item, NamedEffect
from rules.sheet.consistency import contradictions
from rules.time.consistency import table_contradictions
from tests.rules.helpers import (
    BOTAN,
    a_character,
    a_fight,
    a_patient,
    a_table,
    an_effect,
    the_dead,
    the_dying,
)


@pytest.mark.parametrize(
    ("character", "words"),
    [
        (a_character(hea=111), "HEA is above"),
        (a_character(ki=25), "Ki is above"),
        (a_character(dead=True), "have 0 HEA"),
        (a_character(dying=True), "have 0 HEA"),
        (the_dead(dying=True), "never two"),
        (the_dying(coma_hours=1), "never two"),
        (a_character(hea=5, knockout_hours=1), "never two"),
        (a_character(hea=9, coma_hours=0), "coma goes with"),
        (a_character(hea=10, coma_hours=1), "coma goes with"),
        (a_character(intoxication=1), "intoxication goes with"),
        (a_character(intoxication_hours=1), "intoxication goes with"),
        (a_character(water_drag=1), "on land"),
        (a_character(water_cover=1), "on land"),
        (a_character(attack_wounds=1), "attack wounds"),
        (a_character(hea=100, attack_wounds=11), "attack wounds"),
        (a_character(hospital_stays=a_patient().hospital_stays * 2), "only the last"),
        (a_patient(hours_left=0), "has hours left"),
        (a_patient(hea=0, dead=True), "the dead have no"),
        (the_dead(intoxication=1, intoxication_hours=1), "the dead have no"),
        (the_dead(collapse="frostbite"), "the dead have no"),
        (the_dead(named_effects=an_effect()), "the dead have no"),
        (the_dead(rest_wait_hours=1), "the dead have no"),
        (a_character(items=(Item(name="Fan"), Item(name="FAN"))), "two items have the same name"),
        (
            a_character(items=(Item(name="Rum", kind="drink", tolerance_sides=1),)),
            "2 or more sides",
        ),
    ],
)
def test_a_sheet_that_play_could_not_reach_is_told_what_is_wrong(character, words):
    [found] = contradictions(character)
    assert words in found


@pytest.mark.parametrize(
    "character",
    [
        a_character(hea=10),
        a_character(hea=100, attack_wounds=10),
        a_character(water="deep", water_drag=1, water_cover=1),
        a_character(items=(Item(name="Rum", kind="drink", tolerance_sides=2), Item(name="Fan"))),
        a_patient(hours_left=1),
        the_dying(),
        the_dead(),
    ],
)
def test_a_sheet_at_the_edge_of_what_play_reaches_is_sound(character):
    assert list(contradictions(character)) == []


@pytest.mark.parametrize(
    ("field", "row", "most"),
    [
        ("favorite_foods", lambda name: FavoriteFood(name=name, number=1), 10),
        ("named_effects", lambda name: NamedEffect(name=name), 50),
        ("items", lambda name: Item(name=name), 500),
    ],
)
def test_each_list_has_its_room(field, row, most):
    rows = tuple(row(str(n)) for n in range(most + 1))
    assert list(contradictions(a_character(**{field: rows[:most]}))) == []
    [found] = contradictions(a_character(**{field: rows}))
    assert f"room for {most}" in found


FIGHT = a_fight(
    a_character(named_effects=(NamedEffect(name="Stunned", rounds=2),)), a_character(BOTAN)
)


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (a_table(a_character(hidden=True)), "only an NPC is hidden"),
        (replace(FIGHT, fight_round=0), "combatants go with a fight"),
        (replace(FIGHT, characters={}), "those in a fight are at the table"),
        (replace(FIGHT, fight_turn=99), "the turn is a combatant's"),
        (a_table(trip="voyage"), "a trip is a skip"),
        (a_table(trip_party="1,2"), "a trip's party is ids"),
        (a_table(camp_eat="some"), "in camp the hurt eat"),
        (a_table(a_character(hea=111)), "for Akira, "),
    ],
)
def test_a_table_that_play_cannot_reach_is_named(table, words):
    assert [found for found in table_contradictions(table) if words in found]


def test_a_fight_with_an_effect_of_some_rounds_is_sound():
    assert list(table_contradictions(FIGHT)) == []
