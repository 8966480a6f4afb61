from dataclasses import replace

import pytest

from rules.core.belongings import NamedEffect
from rules.sheet.effects import PRESETS, add_effect, describe, end_effect
from tests.rules.helpers import PRESET, a_character, play, refused, wait


def test_the_presets_and_fight_conditions_are_the_books():
    assert {effect.name: describe(effect) for effect in PRESETS} == {
        "Snow on the ground": "−1 MOV",
        "Smoke": "+1 STE",
        "Heavy smoke": "+3 STE",
        "Frightened": "own Actions −3, attribute tests −3",
        "Knocked down": "own Actions −3, attackers +2",
        "Restrained": "attackers +2, MOV tests −3, nothing raises MOV",
        "Stunned": "attackers +2, fails STR and MOV tests",
        "Invisible": "own Reactions +2, attackers −2",
    }
    assert [effect.is_fight_condition for effect in PRESETS] == [False] * 3 + [True] * 5
    assert NamedEffect(name="Alert", own_reactions=1).is_fight_condition


def test_an_effect_need_not_change_a_number():
    assert describe(NamedEffect(name="Cursed")) == "no change to the numbers"


@pytest.mark.parametrize("attribute", ["car", "phb", "mov", "awa", "def", "str", "sta", "ste"])
def test_an_effect_can_change_any_attribute_and_leaves_its_base_alone(attribute):
    base = a_character().base
    akira = play(add_effect, a_character(), NamedEffect(name="Charm", **{f"change_{attribute}": 2}))
    assert (akira.base, akira.effective) == (base, base | {attribute: base[attribute] + 2})


def test_an_effect_lasts_its_hours():
    akira = play(add_effect, a_character(), replace(PRESET["Smoke"], hours=3))
    assert (wait(akira, 2).effective["ste"], wait(akira, 3)) == (2, a_character())


def test_an_effect_without_hours_lasts_until_removed():
    akira = wait(play(add_effect, a_character(), PRESET["Smoke"]), 8_760)
    assert akira.effective["ste"] == 2
    assert play(end_effect, akira, akira.named_effects[0]) == a_character()


def test_an_effect_of_the_same_name_gives_way_and_others_add_up():
    akira = a_character()
    for effect in (PRESET["Smoke"], PRESET["Heavy smoke"], replace(PRESET["Smoke"], hours=2)):
        akira = play(add_effect, akira, effect)
    assert (akira.effective["ste"], [effect.hours for effect in akira.named_effects]) == (5, [0, 0])


def test_a_sheet_has_room_for_fifty_effects():
    effects = tuple(NamedEffect(slot=n, name=str(n)) for n in range(1, 51))
    with refused("room for 50"):
        play(add_effect, a_character(named_effects=effects), PRESET["Smoke"])
