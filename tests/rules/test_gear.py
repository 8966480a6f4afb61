from dataclasses import replace

import pytest

from rules.body.injury import damage
from rules.core.belongings import Item
from rules.sheet.gear import add_item, buy, drop_item, edit_item, give_item, use_item, wear
from tests.rules.helpers import (
    BOTAN,
    MOCHI,
    SAKE,
    SUSHI,
    a_character,
    a_patient,
    a_table,
    an_effect,
    armor,
    dice,
    play,
    refused,
    story,
)

ROPE = Item(slot=1, name="Rope", quantity=3, weight=5)


def carrying(*items, **changes):
    return a_character(items=items, **changes)


def pack(character):
    return [(item.name, item.quantity) for item in character.items]


@pytest.mark.parametrize(("tenths", "mov"), [(10, 3), (59, 3), (60, 2), (69, 2), (70, 1), (999, 1)])
def test_weight_over_car_rounded_down_comes_off_mov_but_leaves_one(tenths, mov):
    assert carrying(Item(name="Rice", weight=1, quantity=tenths)).effective["mov"] == mov


def test_a_load_reads_effective_car_and_what_other_effects_leave_of_mov():
    anvil = Item(name="Anvil", weight=70)
    assert carrying(anvil, named_effects=an_effect(change_car=1)).effective["mov"] == 2
    assert carrying(anvil, named_effects=an_effect(change_mov=-1)).effective["mov"] == 1
    assert carrying(anvil, named_effects=an_effect(change_mov=-3)).effective["mov"] == 0


def test_a_load_within_car_is_no_effect():
    assert carrying(Item(name="Anvil", weight=59)).effects == ()


def test_an_attack_lands_on_the_chest_unless_it_is_aimed():
    akira = carrying(armor(3), armor(7, "head", "Kabuto", 2))
    hits = [play(damage, akira, 10, **aim) for aim in ({}, {"aim": "head"}, {"aim": "legs"})]
    assert [one.hea for one in hits] == [103, 107, 100]


def test_pieces_of_armor_never_add_up_and_only_worn_armor_counts():
    shield = Item(slot=4, name="Pot lid", rating=9, worn=True)
    akira = carrying(armor(2), armor(5, name="Mail", slot=2), armor(8, slot=3, worn=False), shield)
    assert play(damage, akira, 10).hea == 105


def test_armor_comes_off_before_the_doubling():
    assert play(damage, carrying(armor(3), knockout_hours=1), 10).hea == 110 - 14


@pytest.mark.parametrize("hea", [110, 10, 0])
def test_a_hit_that_armor_brings_to_nothing_is_no_injury(hea):
    akira = carrying(armor(30), hea=hea)
    assert play(damage, akira, 10) == akira
    assert story(damage, akira, 10) == ["Do stops 10 of 10.", "No damage."]


def test_armor_does_not_stop_a_fall():
    assert play(damage, carrying(armor(3)), 10, attack=False).hea == 100


def test_only_armor_is_put_on_and_taken_off():
    assert play(wear, carrying(armor(3)), armor(3), False) == carrying(armor(3, worn=False))
    assert play(wear, carrying(armor(3, worn=False)), armor(3, worn=False), True).items[0].worn
    with refused("not armor"):
        play(wear, carrying(ROPE), ROPE, True)


def test_more_of_the_same_joins_the_pile():
    more = Item(name="rope", quantity=2, weight=5)
    assert play(add_item, carrying(ROPE), more) == carrying(replace(ROPE, quantity=5))
    spare = armor(3, slot=0, worn=False)
    assert play(add_item, carrying(armor(3)), spare) == carrying(replace(armor(3), quantity=2))


def test_a_namesake_that_differs_is_kept_beside_it_and_has_a_pile_of_its_own():
    akira = carrying(ROPE)
    for weight in (6, 7, 6):
        akira = play(add_item, akira, Item(name="Rope", weight=weight))
    assert pack(akira) == [("Rope", 3), ("Rope (2)", 2), ("Rope (3)", 1)]


def test_a_thing_cannot_be_renamed_to_anothers_name():
    with refused("already among the items"):
        play(edit_item, carrying(ROPE, armor(1, slot=2)), armor(1, name="Rope", slot=2))


def test_a_pile_and_a_pack_have_a_limit():
    assert pack(play(add_item, carrying(ROPE), replace(ROPE, quantity=9_996))) == [("Rope", 9_999)]
    with refused("holds 9,999"):
        play(add_item, carrying(ROPE), replace(ROPE, quantity=9_997))
    with refused("room for 500"):
        full = carrying(*(Item(slot=n, name=str(n)) for n in range(1, 501)))
        play(add_item, full, Item(name="Straw"))


def test_an_item_can_be_corrected():
    assert pack(play(edit_item, carrying(ROPE), replace(ROPE, name="Cord"))) == [("Cord", 3)]


def test_some_or_all_of_a_pile_can_be_dropped():
    assert pack(play(drop_item, carrying(ROPE), ROPE, 2)) == [("Rope", 1)]
    assert pack(play(drop_item, carrying(ROPE), ROPE)) == []
    with refused("only 3 × Rope"):
        play(drop_item, carrying(ROPE), ROPE, 4)


def test_what_is_handed_over_changes_packs():
    akira, botan = carrying(ROPE), a_character(BOTAN, items=(armor(1),))
    table = play(give_item, a_table(akira, botan), akira, botan, ROPE)
    assert [pack(one) for one in table.characters.values()] == [
        [("Rope", 2)],
        [("Do", 1), ("Rope", 1)],
    ]


def test_armor_that_is_handed_over_arrives_unworn():
    akira, botan = carrying(armor(3)), a_character(BOTAN)
    table = play(give_item, a_table(akira, botan), akira, botan, armor(3))
    assert table.characters[BOTAN].items == (armor(3, worn=False),)


def test_a_technique_cannot_be_handed_over():
    kick = Item(slot=1, name="Kick", kind="technique")
    with refused("technique cannot be handed over"):
        play(give_item, a_table(), carrying(kick), a_character(BOTAN), kick)


def test_provisions_are_paid_for_when_bought_and_need_no_market_later():
    akira = play(buy, a_character(hea=50), SUSHI, 2)
    assert (akira.hea, akira.hansatsu, pack(akira)) == (50, 40, [("Sushi", 2)])
    akira = play(use_item, akira, akira.items[0], at=a_table(market=False))
    assert (akira.hea, akira.hansatsu, pack(akira)) == (60, 40, [("Sushi", 1)])


def test_a_carried_favorite_food_still_rolls_its_die():
    akira = play(buy, a_character(hea=50), MOCHI, 2)
    akira = play(use_item, akira, akira.items[0], dice(3))
    assert (akira.hea, akira.hansatsu, pack(akira)) == (58, 46, [("Mochi", 1)])


def test_a_carried_drink_is_still_a_tolerance_check():
    akira = play(buy, a_character(), SAKE)
    akira = play(use_item, akira, akira.items[0], dice(3, 2, 1, 1, 4))
    assert akira == a_character(hansatsu=45, intoxication=1, intoxication_hours=4)


def test_more_provisions_keep_the_weight_and_note_already_written():
    box = Item(slot=1, name="Sushi", kind="dish", hea=10, weight=2, note="Eat soon")
    assert play(buy, carrying(box), SUSHI).items == (replace(box, quantity=2),)


def test_carried_food_needs_an_appetite_and_rope_is_no_food():
    box = Item(slot=1, name="Sushi", kind="dish", hea=10)
    with refused("in hospital"):
        play(use_item, a_patient(items=(box,)), box)
    with refused("not food, drink or a technique"):
        play(use_item, carrying(ROPE), ROPE)


@pytest.mark.parametrize(("cost", "left"), [(0, 24), (10, 14), (24, 0)])
def test_a_technique_spends_its_ki_and_is_not_used_up(cost, left):
    kick = Item(slot=1, name="Kick", kind="technique", ki_cost=cost)
    assert play(use_item, carrying(kick), kick) == carrying(kick, ki=left)


def test_a_technique_needs_its_ki_and_a_character_who_is_awake():
    kick = Item(slot=1, name="Kick", kind="technique", ki_cost=25)
    with refused("takes 25 Ki"):
        play(use_item, carrying(kick), kick)
    with refused("knocked out"):
        play(use_item, carrying(kick, knockout_hours=1), kick)


def test_the_weight_carried_is_each_things_weight_times_its_quantity():
    assert carrying(ROPE, Item(slot=2, name="Rice", weight=20, quantity=4)).carried == 15 + 80
