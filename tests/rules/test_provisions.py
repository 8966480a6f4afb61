"""What is carried: food, drink, and clothes for the weather."""

from dataclasses import replace

import pytest

from rules.body.food import drop_favorite, keep_favorite
from rules.body.recovery import rest
from rules.core.belongings import Item
from rules.sheet.corrections import set_house_rules
from rules.sheet.gear import add_item, buy, use_item, wares, wear
from rules.sheet.purse import recipients
from tests.rules.helpers import (
    AKIRA,
    BOTAN,
    CHIYO,
    MOCHI,
    SAKE,
    SUSHI,
    a_character,
    a_table,
    dice,
    play,
    refused,
    the_dying,
    wait,
)

CLOAK = Item(slot=1, name="Cloak", wards="cold", worn=True)


def test_a_drink_bought_to_carry_weighs_a_tenth():
    assert play(buy, play(buy, a_character(), SAKE, 2), SAKE).carried == 3
    assert play(buy, a_character(), SUSHI).carried == 0


def test_what_is_bought_at_new_numbers_is_kept_beside_the_old():
    akira = play(buy, play(buy, a_character(), SUSHI), replace(SUSHI, hea=12))
    assert [(item.name, item.hea) for item in akira.items] == [("Sushi", 10), ("Sushi (2)", 12)]


@pytest.mark.parametrize(
    ("favorites", "menu", "faces", "hea"),
    [
        ((replace(MOCHI, number=2),), (), [6], 58),
        ((), (replace(SUSHI, name="Mochi"),), [], 60),
        ((), (), [], 55),
    ],
)
def test_a_favorite_is_one_only_for_whoever_has_it_on_their_sheet(favorites, menu, faces, hea):
    gift = Item(slot=1, name="Mochi (favorite)", kind="favorite", hea=5)
    eater = a_character(hea=50, favorite_foods=favorites, items=(gift,))
    assert play(use_item, eater, gift, dice(*faces), at=a_table(menu=menu)).hea == hea


def test_a_favorite_is_sold_apart_from_the_dish_of_its_name():
    table = a_table(menu=(replace(SUSHI, name="Mochi"),))
    assert [one.name for one in wares(a_character(), table)] == ["Mochi (favorite)", "Mochi"]


@pytest.mark.parametrize("how", ["removed", "renamed"])
@pytest.mark.parametrize("by_gm", [False, True])
def test_a_favorite_that_the_gm_switched_off_stays_off_until_the_gm_adds_it(how, by_gm):
    off = replace(MOCHI, on_sale=False)
    akira = a_character(favorite_foods=(off,))
    if how == "removed":
        akira = play(drop_favorite, akira, off)
    else:
        akira = play(keep_favorite, akira, replace(off, name="Natto"), by_gm=False)
    akira = play(keep_favorite, akira, replace(MOCHI, slot=0, name="MOCHI"), by_gm=by_gm)
    assert akira.favorite_foods[-1].on_sale is by_gm


def test_clothes_shelter_their_wearer_from_one_weather():
    dressed = a_character(hea=50, items=(CLOAK,))
    assert wait(dressed, 9, weather="cold").weather_loss == 0
    assert play(rest, dressed, dice(1), at=a_table(weather="cold")).hea == 52
    assert wait(dressed, 1, dice(2), weather="heat").weather_loss == 1
    assert wait(play(wear, dressed, CLOAK, False), 1, dice(2), weather="cold").weather_loss == 1


def test_only_armor_and_clothes_are_worn():
    rope = Item(name="Rope", worn=True)
    assert not play(add_item, a_character(), rope).items[0].worn
    with refused("keeps off no weather"):
        play(wear, a_character(), rope, True)


@pytest.mark.parametrize(("wait", "left"), [(3, [3, 2]), (0, [0, 0]), (24, [8, 2])])
def test_a_shorter_wait_between_rests_cuts_those_under_way(wait, left):
    waiting = a_character(rest_wait_hours=8), a_character(BOTAN, rest_wait_hours=2)
    table = play(set_house_rules, a_table(*waiting, rest_wait=8), rest_wait=wait)
    assert [one.rest_wait_hours for one in table.characters.values()] == left


def test_a_gift_can_go_to_any_other_of_the_party_who_can_take_it():
    table = a_table(a_character(), a_character(BOTAN), the_dying(CHIYO))
    assert [one.id for one in recipients(table, table.characters[AKIRA])] == [BOTAN]
