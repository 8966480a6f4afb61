"""No price that was not shown, no date on another clock, and no entry for nothing."""

import pytest

from tests.people import ok
from tests.sheets.forms_on_a_page import fields_in


@pytest.mark.parametrize(
    ("path", "choice"),
    [
        ("/characters/{akira}/do/buy/", {"name": "Sake"}),
        ("/campaigns/{id}/do/drink/", {"name": "Sake"}),
        ("/characters/{akira}/do/admit/", {}),
    ],
)
def test_a_price_that_changed_under_an_open_dialog_is_shown_before_it_is_paid(party, path, choice):
    path = path.format(**vars(party))
    party.ann.do(party.akira, "damage", amount=1)
    fields = fields_in(party.gm.dialog(path)) | choice
    party.run("edit_menu_item", name="Sake", price=25)
    party.run("house_rules", hospital_fee=25)
    reply = party.gm.tap(path, **fields)
    assert "now costs 25" in reply.text and party.ann.see(party.akira)["hansatsu"] == 50
    party.gm.tap(path, **fields_in(reply.text))
    assert party.ann.see(party.akira)["hansatsu"] <= 25


def test_so_is_that_of_a_cup_chosen_in_one_tap(party):
    party.run("edit_menu_item", name="Sake", price=25)
    path = f"/characters/{party.akira}/do/drink/"
    reply = party.ann.tap(path, _form=1, name="Sake", free="false", shown='{"Sake": 5}')
    assert "Sake now costs 25" in reply.text and "25 Hansatsu" in reply.text
    assert party.ann.see(party.akira)["hansatsu"] == 50


def test_the_preview_counts_armor_and_doubling_where_they_are_no_secret(party):
    bandit = party.npc()
    party.gm.do(bandit, "add_item", name="Do", kind="armor", rating=1)
    party.run("start_fight", 12, 1, characters=[party.akira, bandit])
    party.gm.do(bandit, "set_timer", hours=2)
    path = f"/campaigns/{party.id}/do/attack/"
    assert "<b>6 damage</b>" in party.gm.dialog(path)
    assert "<b>4 damage</b> before armor, then doubled" in party.ann.dialog(path)


def test_an_entry_in_a_downtime_bears_its_characters_own_hour(party):
    party.run("grant_downtime", hours=100)
    party.ann.do(party.akira, "spend_downtime", hours=10)
    assert party.ann.do(party.akira, "damage", amount=1)["entry"]["hour"] == 18


def test_a_stay_is_dated_by_the_clock_of_the_table_that_it_is_at(party):
    party.run("advance", hours=240)
    sheet = party.ann.create(hea=50)
    party.ann.do(sheet, "admit", 1)
    party.ann.do(sheet, "move", campaign=party.id)
    assert "From Day 11, 08:00" in party.ann.page(f"/characters/{sheet}/health/")


def test_a_stay_follows_the_clock_back(party):
    skip = party.run("advance", hours=240)
    sheet = party.ann.create(hea=50, campaign=party.id)
    admitted = party.ann.do(sheet, "admit", 1)
    ok(party.gm.undo(skip))
    assert "From Day 1, 08:00" in party.ann.page(f"/characters/{sheet}/health/")
    ok(party.ann.undo(admitted))


def test_undo_gives_no_hours_outside_a_downtime(party):
    party.run("grant_downtime", hours=100)
    party.ann.do(party.akira, "damage", amount=200)
    death = party.ann.do(party.akira, "fortitude_test", 1, 6)
    ended = party.run("end_downtime")
    assert "“The downtime ends”" in party.gm.undo(death).json()["message"]
    assert party.ann.see(party.akira)["downtime"] == 0
    ok(party.gm.undo(ended))
    ok(party.gm.undo(death))


def test_an_effect_named_water_hides_no_row(solo):
    solo.do(solo.sheet, "enter_water", 1, fast=True)
    solo.do(solo.sheet, "add_effect", name="Water", change_str=1)
    assert solo.page(f"/characters/{solo.sheet}/").count("<b>Water</b>") == 2


def test_a_change_that_changes_nothing_writes_no_entry(party):
    for name, fields in (
        ("edit", {"name": "Akira"}),
        ("shelter", {"sheltered": False}),
        ("heal", {"amount": 5}),
        ("edit_favorite", {"name": "Mochi", "price": 2}),
    ):
        assert party.gm.do(party.akira, name, **fields)["entry"] is None
    for name, fields in (
        ("weather", {"weather": "mild"}),
        ("safe", {"safe": True}),
        ("house_rules", {"ties": "reroll"}),
        ("edit_menu_item", {"name": "Sake", "price": 5}),
        ("set_gm", {"member": party.gm.id}),
    ):
        assert party.run(name, **fields)["entry"] is None


def test_undo_is_still_offered_after_many_undos(solo):
    blows = [solo.do(solo.sheet, "damage", amount=1) for _ in range(8)]
    for blow in blows[:0:-1]:
        ok(solo.undo(blow))
    assert f"/journal/{blows[0]['entry']['id']}/undo/" in solo.page(f"/characters/{solo.sheet}/")
