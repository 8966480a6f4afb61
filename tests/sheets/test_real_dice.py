"""The page asks for each die in turn."""

import html
import json
import re

import pytest

from tests.sheets.forms_on_a_page import fields_in


@pytest.fixture
def drink(solo):
    solo.tap("/dice/", own="true")
    return f"/characters/{solo.sheet}/do/drink/"


def roll(person, path, prompt, face):
    value = re.search(rf'name="_dice" value="([\d ]*)">{face}<', prompt.text)[1]
    return person.tap(path, **fields_in(prompt.text), _dice=value)


def test_each_die_is_asked_for_and_nothing_is_saved_until_the_last(solo, drink):
    prompt = solo.tap(drink, name="Sake")
    for heading, face in (("Roll 1D4", 1), ("The GM rolls 1D4", 2), ("Hours it lasts", 3)):
        assert heading in prompt.text and solo.see(solo.sheet)["hansatsu"] == 50
        prompt = roll(solo, drink, prompt, face)
    assert solo.see(solo.sheet)["hours"]["intoxication"] == 3
    assert [(r["face"], r["typed"]) for r in solo.journal(solo.sheet)[0]["rolls"]] == [
        (1, True),
        (2, True),
        (3, True),
    ]


def test_roll_the_rest_for_me(solo, drink):
    prompt = roll(solo, drink, solo.tap(drink, name="Sake"), 1)
    rest = json.loads(html.unescape(re.search(r'hx-vals="([^"]*)"', prompt.text)[1]))
    solo.tap(drink, **fields_in(prompt.text) | rest)
    assert [r["typed"] for r in solo.journal(solo.sheet)[0]["rolls"]] == [True, False, False]


def test_faces_that_would_now_answer_other_rolls_are_asked_for_afresh(solo, drink):
    table = solo.see(solo.sheet)["campaign"]
    path = f"/campaigns/{table}/do/advance/"
    solo.do_at(table, "weather", weather="cold")
    solo.do(solo.sheet, "edit", hea=9)
    solo.do(solo.sheet, "set_timer", timer="coma_day", hours=5)
    prompt = solo.tap(path, hours=1)
    assert "Odds &amp; Evens" in prompt.text
    solo.do(solo.sheet, "set_timer", timer="coma_day", hours=1)
    prompt = roll(solo, path, prompt, 3)
    assert "start afresh" in prompt.text and "Hours knocked out" in prompt.text
    assert solo.table(table)["hour"] == 8


def test_a_character_can_be_rolled_up_with_real_dice(solo, drink):
    prompt = solo.tap("/characters/roll/", _form=1, name="Hana", campaign="")
    for _ in range(11):
        prompt = roll(solo, "/characters/roll/", prompt, 2)
    assert solo.see(prompt["HX-Redirect"].split("/")[2])["hea_max"] == 102


def test_at_a_strict_table_the_app_rolls_for_a_player(party):
    party.ann.tap("/dice/", own="true")
    party.run("house_rules", strict=True)
    party.ann.tap(f"/characters/{party.akira}/do/drink/", name="Sake")
    assert party.ann.see(party.akira)["hansatsu"] == 45
