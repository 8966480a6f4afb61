import pytest

from rules.core.belongings import Item
from rules.sheet.gear import give_item
from rules.sheet.purse import gain, give_money, spend
from tests.rules.helpers import (
    AKIRA,
    BOTAN,
    a_character,
    a_table,
    play,
    refused,
    scene_of,
    story,
    the_dead,
)

FAN = Item(slot=1, name="Fan", quantity=2)
GIFTS = pytest.mark.parametrize(("give", "gift"), [(give_money, 5), (give_item, FAN)])


@pytest.mark.parametrize("resource", ["hansatsu", "ki", "experience", "fame", "infamy"])
def test_what_is_held_can_be_gained_and_spent_down_to_nothing(resource):
    akira = a_character(**{resource: 5})
    assert play(gain, akira, resource, 3) == a_character(**{resource: 8})
    assert play(spend, akira, resource, 5) == a_character(**{resource: 0})
    with refused("Akira has 5"):
        play(spend, akira, resource, 6)


def test_the_journal_says_how_much_and_why():
    assert story(gain, a_character(), "hansatsu", 1, "A tip") == ["Gains 1 Hansatsu: A tip."]
    assert story(spend, a_character(), "ki", 2) == ["Spends 2 Ki."]


def test_ki_is_earned_and_its_maximum_rises_with_it():
    for ki, after in ((20, (32, 32)), (5, (17, 20))):
        akira = play(gain, a_character(ki=ki, ki_max=20), "ki", 12)
        assert (akira.ki, akira.ki_max) == after


def test_a_gain_that_would_leave_the_range_is_refused():
    assert play(gain, a_character(), "hansatsu", 9_999_949).hansatsu == 9_999_999
    with refused("to 10,000,000"):
        play(gain, a_character(), "hansatsu", 9_999_950)


def test_money_that_is_handed_over_changes_purses():
    akira, botan = a_character(), a_character(BOTAN, hansatsu=-5)
    table = play(give_money, a_table(akira, botan), akira, botan, 20)
    assert [one.hansatsu for one in table.characters.values()] == [30, 15]


@GIFTS
def test_nobody_grows_rich_on_gifts_to_themselves(give, gift):
    akira = a_character(items=(FAN,))
    with refused("someone else"):
        play(give, a_table(akira), akira, akira, gift)


@GIFTS
def test_the_dead_neither_give_nor_get(give, gift):
    living, dead = a_character(items=(FAN,)), the_dead(BOTAN, items=(FAN,))
    for pair in ((living, dead), (dead, living)):
        with refused("Botan is dead"):
            play(give, a_table(living, dead), *pair, gift)


@GIFTS
@pytest.mark.parametrize("npc_gives", [True, False])
@pytest.mark.parametrize("hidden", [True, False])
def test_a_players_line_names_the_other_side_of_a_gift_unless_it_is_hidden(
    give, gift, npc_gives, hidden
):
    akira = a_character(items=(FAN,))
    botan = a_character(BOTAN, npc=True, hidden=hidden, items=(FAN,))
    pair = (botan, akira) if npc_gives else (akira, botan)
    events = scene_of(give, a_table(akira, botan), *pair, gift).events
    [line] = [event.text for event in events if event.character_id == AKIRA]
    assert ("Botan" in line, "a stranger" in line) == (not hidden, hidden)
