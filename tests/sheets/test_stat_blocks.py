"""Reading pasted stat blocks, and a creature's gear as text."""

import pytest
from django.core.exceptions import ValidationError

from rules.core.belongings import Item
from sheets.files.bestiary.stat_blocks import read_stat_blocks
from sheets.forms.gear_text import GearField, write_gear
from sheets.storage.creatures import NINE_NUMBERS
from tests.sheets.bestiary_samples import BANDIT, HEADER, PERSON, YOKAI

GORO = ("Goro of the Reeds", [112, 6, 2, 3, 4, 3, 5, 3, 2], 34, None, None)
EEL = ("Lantern Eel", [85, 2, 0, 6, 5, 3, 7, 4, 8], 22, 60, 15)
NUMBERS = f"{HEADER}\n50 1 2 3 4 5 6 7 8"


def read(text):
    reading = read_stat_blocks(text)
    extras = ("ki_max", "reward_experience", "reward_ki")
    found = [
        (one["name"], [one[key] for key in NINE_NUMBERS], *map(one.get, extras))
        for one in reading.creatures
    ]
    return found, reading.unread.lines()


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\n\n"])
def test_both_layouts_are_read_amid_the_rest_of_the_page(line_end):
    assert read((PERSON + YOKAI).replace("\n", line_end)) == ([GORO, EEL], [])
    assert read((YOKAI + PERSON).replace("\n", line_end)) == ([EEL, GORO], [])


def test_a_reward_goes_to_the_yokai_below_it_wherever_its_name_stands():
    name_first = "NAME: Mud Eel\n" + YOKAI.replace("NAME: Lantern Eel\n", "").replace("15", "9")
    assert read(YOKAI + name_first) == ([EEL, ("Mud Eel", *EEL[1:4], 9)], [])


def test_a_yokais_own_ki_is_not_taken_for_the_next_ones_reward():
    no_reward_ki = YOKAI.replace("Lantern", "Mud").replace("Ki Energy: 15\n", "")
    assert read(YOKAI + no_reward_ki) == ([EEL, ("Mud Eel", *EEL[1:4], None)], [])


def test_a_person_without_ki_does_not_take_a_rewards():
    [person, eel], _ = read(f"NAME: Sato\n{NUMBERS}\n{YOKAI}")
    assert (person[2], eel) == (None, EEL)


@pytest.mark.parametrize(
    ("line", "next_column", "name"),
    [
        ("Old woman", "", "Old woman"),
        ("\nOld woman", "", "Old woman"),
        ("Old woman     sells tea by", "     the road", "Old woman"),
        ("Sato Jiro sells tea", " by the road", "Sato Jiro"),
        ("SATO JIRO Edo is far", " from here", "SATO JIRO"),
        ("Guard 2 The gate is shut at dusk, and", "", "Guard 2"),
        ("Sato, Green Belt", "", "Sato"),
        ("河童", "", "河童"),
    ],
)
def test_a_name_is_told_from_the_next_column(line, next_column, name):
    assert read(f"NAME: {line}\n{NUMBERS}{next_column}")[0][0][0] == name


def test_what_was_cut_from_a_name_is_said():
    assert read_stat_blocks(PERSON).passed_over.lines() == [
        "Line 2: “When travelers ask about the”, after the name Goro of the Reeds."
    ]


@pytest.mark.parametrize(
    ("line", "belt"),
    [("Brown Belt", "Brown"), ("BELT: red", "Red"), ("3rd Degree Black Belt", "Black, degree 3")],
)
def test_a_belt_is_read(line, belt):
    assert read_stat_blocks(f"NAME: Sato\n{line}\n{NUMBERS}").creatures[0]["belt"] == belt


def test_a_line_by_hand_has_ki_and_weapons_if_it_says_so():
    plain, armed = read_stat_blocks(
        "Guard 2 1,200/3/1/2/2/2/3/2/1\n- Monk: 60 / 3/1/2/2/2/3/2/1/25, Bo 5, Dart 1 (x6)"
    ).creatures
    assert (plain["name"], plain["hea_max"], "ki_max" in plain) == ("Guard 2", 1200, False)
    assert (armed["name"], armed["ki_max"]) == ("Monk", 25)
    assert [(one.name, one.attack_points, one.quantity) for one in armed["weapons"]] == [
        ("Bo", 5, 1),
        ("Dart", 1, 6),
    ]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Rat 12/1/1/1/1/1/1/1", "Line 2, Rat: It has 8 numbers"),
        ("Rat 5/1/1/1/1/1/1/1/1", "Line 2, Rat: HEA is “5”. Enter a whole number from 11"),
        ("Rat 12/1/1/x/1/1/1/1/1", "MOV is “x”"),
        ("Rat 12/1/1/1/1/1/1/1/1.5", "STE is “1.5”"),
        ("Rat 12/1/1/1/1/1/1/1/1, Teeth", "“Teeth”: It needs its Attack Points"),
        ("Rat 12/1/1/1/1/1/1/1/1, Claw 1, claw 2", "claw is there twice"),
        ("12/1/1/1/1/1/1/1/1", "It has no Name"),
        ("a rat, quite big", "Line 2: “a rat, quite big” is not like"),
        ("BANDIT 50/3/1/2/2/2/3/2/1", "The name is taken by line 1"),
        (f"NAME: Sato\n{HEADER}\n50 1 2 3 4 5 6 7\n212", "Sato: Its nine numbers were not found"),
        (NUMBERS, "Line 2: These numbers have no “NAME:”"),
        (YOKAI.replace("STAMINA POINTS: 4\n", ""), "Lantern Eel: It has no STA"),
        (YOKAI.replace("85", "1D20+5"), "HEA is “1D20+5”"),
        (f"NAME: Sato   NAME: Jiro\n{NUMBERS}", "side by side"),
    ],
)
def test_what_cannot_be_read_is_named_and_the_rest_is_read(text, why):
    found, unread = read(f"{BANDIT}\n{text}")
    assert [one[0] for one in found] == ["Bandit"]
    assert why in unread[0]


def test_a_block_that_lost_its_name_is_not_mixed_into_the_one_above():
    found, unread = read(YOKAI + YOKAI.replace("NAME: Lantern Eel", "").replace("85", "99"))
    assert found == [EEL]
    assert "have no “NAME:”" in unread[0]


@pytest.mark.parametrize(
    ("kind", "item"),
    [
        ("weapon", Item(name="Type 2", kind="weapon", attack_points=0, quantity=5, weight=1)),
        ("weapon", Item(name='"Old", (bent); sword', kind="weapon", note='a "b", (c); x2')),
        ("technique", Item(name="Kick 2", kind="technique", attack_points=3, ki_cost=5)),
        ("armor", Item(name="Hood", kind="armor", rating=2, body_part="head", wards="cold")),
        ("armor", Item(name="Dō", kind="armor", rating=4, worn=True)),
        ("gear", Item(name="Key 3")),
        ("gear", Item(name="Cloak", wards="cold", worn=True)),
        ("gear", Item(name="Onigiri", kind="dish", hea=8)),
        ("gear", Item(name="Mochi (favorite)", kind="favorite", hea=5)),
        ("gear", Item(name="Sake", kind="drink", tolerance_sides=4, tolerance_bonus=-1)),
        ("gear", Item(name="Tea", kind="drink")),
    ],
)
def test_any_item_is_read_as_it_was_written(kind, item):
    assert GearField(kind, "", "").clean(write_gear([item, item])) == (item, item)


@pytest.mark.parametrize(
    "text",
    [
        "Club",
        "4",
        "Club -4",
        "Club 4.5",
        "Club 4 (head)",
        "Club 4 (x0)",
        "Club 4 (x2, x3)",
        "Club 4 (x2",
        "Club (x2) 4",
        'Club" 4',
        "Club 4 (weight 0,5)",
        "x" * 81 + " 4",
    ],
)
def test_a_weapon_that_is_not_clear_is_refused(text):
    with pytest.raises(ValidationError):
        GearField("weapon", "", "").clean(text)
