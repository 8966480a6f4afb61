from dataclasses import replace

import pytest

from rules.body.alcohol import drink
from rules.body.food import drop_favorite, eat, eat_favorite, keep_favorite
from rules.core.belongings import FavoriteFood
from tests.rules.helpers import (
    MENU,
    MOCHI,
    SAKE,
    SUSHI,
    a_character,
    a_patient,
    a_table,
    asked,
    dice,
    play,
    refused,
)

ORDERS = pytest.mark.parametrize(
    ("rule", "goods", "faces"),
    [(eat, SUSHI, ()), (eat_favorite, MOCHI, (1,)), (drink, SAKE, (4, 1))],
    ids=["dish", "favorite", "drink"],
)


def test_a_dish_gives_its_fixed_hea_for_its_price():
    assert play(eat, a_character(hea=50), MENU["Soba"]) == a_character(hea=56, hansatsu=48)


def test_a_favorite_food_gives_1d6_plus_its_number():
    akira = a_character(hea=50)
    assert play(eat_favorite, akira, MOCHI, dice(6)) == a_character(hea=61, hansatsu=48)
    assert asked(eat_favorite, akira, MOCHI, dice(6)) == ["player D6"]


def test_eating_at_full_health_is_allowed_and_still_costs_money():
    assert play(eat, a_character(), SUSHI) == a_character(hansatsu=45)


@ORDERS
@pytest.mark.parametrize("free", [False, True])
@pytest.mark.parametrize(
    ("akira", "reason"),
    [
        (a_character(knockout_hours=1), "knocked out"),
        (a_character(hea=5), "in a coma"),
        (a_patient(), "in hospital"),
    ],
)
def test_eating_and_drinking_need_someone_awake_and_out_of_hospital(
    rule, goods, faces, free, akira, reason
):
    with refused(reason):
        play(rule, akira, goods, free=free)


@ORDERS
def test_the_last_coin_buys_and_one_coin_less_does_not(rule, goods, faces):
    assert play(rule, a_character(hansatsu=goods.price), goods, dice(*faces)).hansatsu == 0
    with refused(f"costs {goods.price} Hansatsu"):
        play(rule, a_character(hansatsu=goods.price - 1), goods)


def test_an_empty_purse_buys_nothing_that_has_a_price():
    with refused("costs 1 Hansatsu"):
        play(eat, a_character(hansatsu=0), MENU["Onigiri"])


@ORDERS
def test_what_costs_nothing_is_served_even_to_a_debtor(rule, goods, faces):
    debtor = a_character(hansatsu=-9)
    assert play(rule, debtor, replace(goods, price=0), dice(*faces)).hansatsu == -9


@ORDERS
def test_what_is_switched_off_cannot_be_bought(rule, goods, faces):
    with refused("not on sale"):
        play(rule, a_character(), replace(goods, on_sale=False))
    with refused("no market"):
        play(rule, a_character(), goods, at=a_table(market=False))


@ORDERS
def test_what_is_free_needs_no_money_and_no_market(rule, goods, faces):
    gift, wilds = replace(goods, on_sale=False), a_table(market=False)
    akira = play(rule, a_character(hansatsu=0), gift, dice(*faces), free=True, at=wilds)
    assert akira.hansatsu == 0


def test_a_favorite_food_is_added_corrected_and_dropped():
    akira = play(keep_favorite, a_character(), FavoriteFood(name="Yuba", number=3))
    akira = play(keep_favorite, akira, replace(MOCHI, number=7))
    assert [(food.name, food.number) for food in akira.favorite_foods] == [
        ("Mochi", 7),
        ("Yuba", 3),
    ]
    assert [food.name for food in play(drop_favorite, akira, MOCHI).favorite_foods] == ["Yuba"]


def test_a_favorite_food_stands_once_however_it_is_spelled():
    with refused("already among the favorite foods"):
        play(keep_favorite, a_character(), FavoriteFood(name=" ＭＯＣＨＩ ", number=1))


def test_a_sheet_has_room_for_ten_favorite_foods():
    akira = a_character()
    for number in range(9):
        akira = play(keep_favorite, akira, FavoriteFood(name=f"Dish {number}", number=number))
    assert [food.slot for food in akira.favorite_foods] == list(range(1, 11))
    assert play(keep_favorite, akira, replace(MOCHI, price=3)).favorite_foods[0].price == 3
    with refused("room for 10"):
        play(keep_favorite, akira, FavoriteFood(name="Yuba", number=1))
