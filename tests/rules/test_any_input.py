"""What holds for any input in range, from its edges inward."""

from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from rules.core import limits
from rules.core.belongings import Item, NamedEffect
from rules.core.refusal import Refused
from rules.sheet import effects, gear, purse
from rules.sheet.consistency import contradictions
from tests.rules.helpers import AKIRA, BOTAN, a_character, a_fight, a_table, play, upon
from tests.rules.random_play import QUICK

KI = st.integers(0, limits.CHARACTER["ki"][1] // 2)
LONG = "R" * limits.NAME_LENGTH
ITEMS = st.builds(
    Item,
    name=st.sampled_from(["Rope", "rope", "Rope (2)", "ROPE (3)", LONG, f"{LONG[4:]} (2)"]),
    weight=st.integers(0, 2),
    quantity=st.integers(*limits.ITEM["quantity"]),
)
TIMES = st.one_of(
    st.fixed_dictionaries({"hours": st.integers(*limits.NAMED_EFFECT["hours"])}),
    st.fixed_dictionaries({"rounds": st.integers(*limits.NAMED_EFFECT["rounds"])}),
)


@QUICK
@given(ki=KI, room=KI, gain=KI.filter(bool))
def test_a_gain_of_ki_is_never_cut(ki, room, gain):
    after = play(purse.gain, a_character(ki=ki, ki_max=ki + room), "ki", gain)
    assert (after.ki, after.ki_max) == (ki + gain, ki + max(room, gain))


def pieces_by_weight(*characters):
    items = [item for one in characters for item in one.items]
    return [sum(item.quantity for item in items if item.weight == weight) for weight in range(3)]


@QUICK
@given(mine=st.lists(ITEMS, max_size=6), theirs=st.lists(ITEMS, max_size=6))
def test_no_namesake_is_lost_or_changed_by_being_stowed_or_handed_over(mine, theirs):
    table, stowed = a_table(a_character(AKIRA), a_character(BOTAN)), [0, 0, 0]
    for owner, items in ((AKIRA, mine), (BOTAN, theirs)):
        for item in items:
            with suppress(Refused):  # a pile can be full
                table = play(upon(owner, gear.add_item), table, item)
                stowed[item.weight] += item.quantity
    for item in table.characters[AKIRA].items:
        with suppress(Refused):
            table = play(gear.give_item, table, *table.characters.values(), item, item.quantity)

    assert pieces_by_weight(*table.characters.values()) == stowed
    assert [problem for one in table.characters.values() for problem in contradictions(one)] == []


@QUICK
@given(first=TIMES, second=TIMES)
def test_an_effect_given_again_has_the_new_numbers_and_a_time_that_no_order_changes(first, second):
    def after(*times):
        table = a_fight(a_character(AKIRA), a_character(BOTAN))
        for strength, time in enumerate(times, 1):
            charm = NamedEffect(name="Charm", change_str=strength, **time)
            table = play(upon(AKIRA, effects.add_effect), table, charm)
        [effect] = table.characters[AKIRA].named_effects
        return effect

    effect = after(first, second)
    assert (effect.change_str, effect) == (2, after(second, first))
    if 0 in (*first.values(), *second.values()):
        assert (effect.hours, effect.rounds) == (0, 0)
    else:
        assert effect.hours == max(first.get("hours", 0), second.get("hours", 0))
        assert effect.hours or effect.rounds == max(first["rounds"], second["rounds"])
