import pytest

from rules.body.water import enter_water, leave_water
from tests.rules.helpers import a_character, asked, dice, play, refused, stats, wait


@pytest.mark.parametrize(
    ("kind", "faces", "name", "mov_awa_ste"),
    [
        ({}, (), "calm", (20, 9, 1)),
        ({"fast": True}, (4,), "fast", (14, 9, 1)),
        ({"deep": True}, (1, 4), "deep", (19, 5, 5)),
        ({"fast": True, "deep": True}, (1, 2, 4), "fast and deep", (15, 5, 5)),
    ],
)
def test_entering_water_rolls_its_effects(kind, faces, name, mov_awa_ste):
    swimmer = a_character(base_mov=20, base_awa=9)
    akira = play(enter_water, swimmer, dice(*faces), **kind)
    assert (akira.water, stats(akira, "MOV AWA STE")) == (name, mov_awa_ste)
    assert asked(enter_water, swimmer, dice(*faces), **kind) == ["player D4"] * len(faces)
    assert play(leave_water, akira) == swimmer


def test_other_water_replaces_the_last():
    akira = play(enter_water, a_character(base_mov=9), dice(4, 2), deep=True)
    assert stats(play(enter_water, akira, dice(1), fast=True), "MOV AWA STE") == (6, 3, 1)


def test_time_does_not_wear_water_off():
    akira = play(enter_water, a_character(), dice(1, 1), deep=True)
    assert wait(akira, 100) == akira


def test_leaving_water_while_on_land_is_refused():
    with refused("not in water"):
        play(leave_water, a_character())
