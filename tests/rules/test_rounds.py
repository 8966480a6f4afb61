"""Food and drink for several: from their packs, laid in for the road, or paid for by one."""

from rules.core.belongings import Item
from rules.core.party import together
from rules.sheet import provisions
from tests.rules.helpers import (
    AKIRA,
    BOTAN,
    CHIYO,
    MENU,
    SAKE,
    a_character,
    a_patient,
    a_table,
    dice,
    play,
    refused,
    story,
)

ONIGIRI = Item(slot=1, name="Onigiri", kind="dish", hea=3, quantity=2)
TEA = Item(slot=2, name="Tea", kind="drink")


def purses(table):
    return [one.hansatsu for one in table.characters.values()]


def test_one_pays_for_a_round_and_only_for_those_who_are_served():
    party = [a_character(), a_character(BOTAN, hansatsu=0), a_patient(CHIYO)]
    table = a_table(*party)
    after = play(provisions.round_of_drinks, table, party, SAKE, False, party[0], dice(4, 1, 4, 1))
    assert purses(after) == [40, 0, 50]


def test_a_round_that_the_payer_cannot_afford_is_refused_before_any_die():
    party = [a_character(hansatsu=9), a_character(BOTAN)]
    with refused("Sake costs 10 Hansatsu, and Akira has 9."):
        play(provisions.round_of_drinks, a_table(*party), party, SAKE, False, party[0])


def test_a_free_meal_costs_its_payer_nothing():
    party = [a_character(hea=50), a_character(BOTAN)]
    after = play(provisions.shared_meal, a_table(*party), party, MENU["Sushi"], True, party[1])
    assert (purses(after), after.characters[AKIRA].hea) == ([50, 50], 60)


def test_stocking_up_buys_what_each_pack_lacks():
    full = Item(slot=1, name="Soba", kind="dish", hea=6, quantity=9)
    party = [a_character(items=(ONIGIRI,)), a_character(BOTAN), a_character(CHIYO, items=(full,))]
    table = a_table(*party)

    after = play(provisions.stock_up, table, party, MENU["Onigiri"], 5)
    assert [provisions.meals_in_pack(one) for one in after.characters.values()] == [5, 5, 9]
    assert purses(after) == [47, 45, 50]
    paid = play(provisions.stock_up, table, party, MENU["Onigiri"], 5, False, party[2])
    assert purses(paid) == [50, 50, 42]


def test_each_eats_or_drinks_from_their_own_pack_or_is_named():
    party = [a_character(hea=50, items=(ONIGIRI, TEA)), a_character(BOTAN)]
    table = a_table(*party, market=False)
    assert story(together, table, party, provisions.eat_from_pack) == [
        "Takes out Onigiri.",
        "Eats and regains 3 HEA.",
        "Left out. Botan has no food in the pack.",
    ]
    after = play(together, table, party, provisions.drink_from_pack)
    assert after.characters[AKIRA].items == (ONIGIRI,)
