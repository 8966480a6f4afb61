from dataclasses import replace

import pytest

from rules.body.market import put_on_menu, set_market, take_off_menu
from rules.body.menu_import import load_menu
from rules.core.menu import STARTER_MENU, MenuItem, read_tolerance, tolerance_text
from tests.rules.helpers import SAKE, SUSHI, a_table, play, refused, story

RAMEN = MenuItem(name="Ramen", kind="dish", hea=7, price=3)


def test_the_starter_dishes_are_marked_as_the_apps_own_samples():
    assert {item.name: (item.hea, item.price) for item in STARTER_MENU if item.sample} == {
        **{"Onigiri": (3, 1), "Dango": (3, 1), "Miso soup": (4, 1), "Soba": (6, 2)},
        **{"Udon": (6, 2), "Grilled fish": (8, 3), "Tempura": (9, 4), "Sushi": (10, 5)},
    }
    assert all(item.sample == (item.kind == "dish") for item in STARTER_MENU)


def test_the_drinks_are_the_books():
    assert {
        item.name: (tolerance_text(item.tolerance_sides, item.tolerance_bonus), item.price)
        for item in STARTER_MENU
        if item.kind == "drink"
    } == {
        **{"Sake": ("1D4+1", 5), "Shochu": ("1D6", 5), "Amazake": ("1D6", 6)},
        **{"Momoshu": ("1D6", 6), "Awamori": ("1D6+1", 6), "Japanese whiskey": ("1D6+2", 5)},
        **{"Umeshu": ("1D8−2", 8), "Yuzushu": ("1D12", 7), "Matcha": ("N/A", 5)},
        **{"Aojiru": ("N/A", 3), "Genmaicha": ("N/A", 3), "Kombucha": ("N/A", 2)},
        **{"Ofukucha": ("N/A", 2), "Ryokucha": ("N/A", 2), "Sakura tea": ("N/A", 2)},
    }


@pytest.mark.parametrize(
    ("text", "die"),
    [
        *[("1D4+1", (4, 1)), (" d4 + 1 ", (4, 1)), ("1d8−2", (8, -2)), ("１Ｄ６", (6, 0))],
        *[("1D2-20", (2, -20)), ("1D100+20", (100, 20)), ("N/A", (0, 0)), ("", (0, 0))],
    ],
)
def test_a_tolerance_is_read_as_people_write_it(text, die):
    assert read_tolerance(text) == die


@pytest.mark.parametrize("text", ["2D6", "6", "1D6+", "1D6+1D4", "strong"])
def test_a_tolerance_is_one_die_and_a_bonus(text):
    with pytest.raises(ValueError, match="Write one die"):
        read_tolerance(text)


@pytest.mark.parametrize("text", ["1D0", "1D1", "1D101", "1D6+21", "1D6-21"])
def test_a_tolerance_has_2_to_100_sides_and_a_bonus_within_20(text):
    with pytest.raises(ValueError, match="2 to 100 sides"):
        read_tolerance(text)


def test_the_gm_closes_and_opens_the_market():
    assert play(set_market, a_table(), False) == a_table(market=False)
    assert play(set_market, a_table(market=False), True) == a_table()


def test_the_gm_adds_edits_and_removes_a_dish():
    table = play(put_on_menu, a_table(menu=(SUSHI,)), RAMEN)
    table = play(put_on_menu, table, replace(SUSHI, price=9))
    assert [(item.name, item.price) for item in table.menu] == [("Sushi", 9), ("Ramen", 3)]
    assert [item.name for item in play(take_off_menu, table, SUSHI).menu] == ["Ramen"]


def test_a_loaded_item_takes_the_place_of_its_namesake_and_the_rest_are_added():
    dearer = MenuItem(name="SUSHI", kind="dish", hea=10, price=9)
    table = play(load_menu, a_table(menu=(SUSHI, SAKE)), [RAMEN, dearer], False)
    assert table.menu == (
        replace(dearer, slot=SUSHI.slot),
        SAKE,
        replace(RAMEN, slot=SAKE.slot + 1),
    )


def test_a_sample_that_is_loaded_unchanged_stays_a_sample():
    same = replace(SUSHI, slot=0, sample=False)
    assert play(load_menu, a_table(menu=(SUSHI,)), [same], False).menu == (SUSHI,)


def test_a_loaded_menu_can_replace_the_whole_menu():
    table = play(load_menu, a_table(menu=STARTER_MENU), [RAMEN], True)
    assert table.menu == (replace(RAMEN, slot=1),)


def test_a_menu_has_room_for_500_items():
    dishes = tuple(replace(RAMEN, slot=n, name=str(n)) for n in range(1, 500))
    full = play(load_menu, a_table(menu=dishes), [RAMEN], False)
    assert len(full.menu) == 500
    with refused("room for 500"):
        play(load_menu, full, [SUSHI], False)
    with refused("room for 500"):
        play(put_on_menu, full, replace(SUSHI, slot=0))


def test_a_dish_saved_as_it_was_is_no_news():
    table = a_table(menu=(SUSHI,))
    assert (play(put_on_menu, table, SUSHI), story(put_on_menu, table, SUSHI)) == (table, [])
