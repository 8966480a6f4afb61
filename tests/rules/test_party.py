from rules.body.recovery import rest
from rules.core.party import together
from tests.rules.helpers import BOTAN, a_character, a_table, dice, play, refused, scene_of, the_dead


def all_rest(table, scene):
    newest_first = reversed(table.characters.values())
    return together(table, scene, newest_first, rest)


def test_a_party_acts_oldest_sheet_first():
    table = play(all_rest, a_table(a_character(hea=50), a_character(BOTAN, hea=50)), dice(1, 8))
    assert [one.hea for one in table.characters.values()] == [52, 66]


def test_those_who_cannot_take_part_are_named_and_left_untouched():
    scene = scene_of(all_rest, a_table(a_character(), a_character(BOTAN, hea=50)), dice(1))
    assert scene.events[0].text == "Left out. Akira is at full health."
    assert (scene.events[0].kind, scene.touched) == ("passed_over", {BOTAN})


def test_when_nobody_can_take_part_every_reason_is_given():
    with refused("Akira is at full health. Botan is dead."):
        play(all_rest, a_table(a_character(), the_dead(BOTAN)))


def test_a_party_of_nobody_is_refused_with_a_reason():
    with refused("Choose at least one character"):
        play(all_rest, a_table())
