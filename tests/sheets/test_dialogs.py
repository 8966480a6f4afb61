"""Each dialog, opened, filled in and sent as a browser would."""

import pytest

from tests.people import ok
from tests.sheets.forms_on_a_page import fields_in
from tests.sheets.random_play import everything_stored


def send(person, path, query=None, **typed):
    reply = person.tap(path, **fields_in(person.dialog(path, **query or {})) | typed)
    assert reply.status_code == 200, reply.text
    return reply


@pytest.fixture
def do(party):
    def fill_in(name, query=None, /, **typed):
        send(party.gm, f"/characters/{party.akira}/do/{name}/", query, **typed)
        return party.gm.see(party.akira)

    return fill_in


def test_gear_is_added_changed_handed_over_and_dropped(party, do):
    sheet = do("add_item", {"kind": "armor"}, name="Do", rating=4, weight="3,5", quantity=3)
    assert (sheet["carried"], sheet["effective"]["mov"], sheet["items"][0]["worn"]) == (
        10.5,
        1,
        True,
    )
    assert do("damage", amount=10)["hea"] == 104
    item = do("edit_item", {"name": "Do"}, new_name="Breastplate", weight="0.5")["items"][0]
    assert (item["name"], item["weight"], item["rating"], item["worn"]) == (
        "Breastplate",
        0.5,
        4,
        True,
    )
    do("give_item", {"name": "Breastplate"}, to=party.benkei)
    assert party.ben.see(party.benkei)["items"][0]["quantity"] == 1
    assert do("drop_item", {"name": "Breastplate"})["items"] == []


def test_food_is_bought_to_carry_and_eaten_where_there_is_no_market(party, do):
    assert do("buy", name="Sushi", quantity=2)["hansatsu"] == 40
    party.run("market", market=False)
    do("damage", amount=20)
    sheet = do("use_item", {"name": "Sushi"})
    assert (sheet["hea"], sheet["items"][0]["quantity"]) == (100, 1)


def test_an_effect_is_a_preset_or_made_up_and_can_be_changed(party, do):
    assert do("add_effect", name="heavy smoke", hours=2)["effective"]["ste"] == 4
    assert do("add_effect", name="Poison", change_str="−3")["effective"]["str"] == 1
    effects = do("edit_effect", {"name": "Poison"}, new_name="Venom", hours=5)["effects"]
    assert effects == [
        {"name": "Heavy smoke", "changes": {"ste": 3}, "hours": 2},
        {"name": "Venom", "changes": {"str": -3}, "hours": 5},
    ]


def test_the_other_dialogs_of_a_sheet(party, do):
    assert do("spend", {"resource": "ki"}, amount=4, reason="A leap")["ki"] == 20
    assert do("give_money", to=party.benkei, amount=10)["hansatsu"] == 40
    assert do("enter_water", deep="on")["water"] == "deep"
    assert do("set_timer", hours=3)["conditions"] == ["knocked_out"]
    assert do("shelter")["sheltered"]
    assert do("edit_favorite", {"name": "Mochi"}, number=7)["favorite_foods"][0]["number"] == 7
    assert do("hand_over", member=party.ben.id)["player"] == party.ben.id


@pytest.mark.parametrize(
    "path",
    [
        "/characters/{akira}/do/edit/",
        "/characters/{akira}/do/edit_item/?name=Gourd",
        "/characters/{akira}/do/edit_favorite/?name=Mochi",
        "/characters/{akira}/do/edit_effect/?name=Smoke",
        "/campaigns/{id}/do/house_rules/",
        "/campaigns/{id}/do/edit_menu_item/?name=Umeshu",
        "/campaigns/{id}/do/edit_menu_item/?name=Sushi",
    ],
)
def test_a_form_saved_unchanged_changes_nothing(party, path):
    party.ann.do(party.akira, "edit", abilities="Climbs.\nSwims.", hansatsu=-5)
    party.ann.do(party.akira, "add_item", name="Gourd", kind="drink", tolerance="1d8-2", weight=0.3)
    party.ann.do(party.akira, "add_effect", name="Smoke", hours=3)
    party.ann.do(party.akira, "damage", amount=200)
    party.ann.do(party.akira, "fortitude_test", 6, 1)
    before = everything_stored()
    send(party.gm, path.format(**vars(party)))
    assert everything_stored() == before


def test_the_campaigns_dialogs(party):
    def run(name, /, **typed):
        send(party.gm, f"/campaigns/{party.id}/do/{name}/", **typed)
        return party.gm.table(party.id)

    assert [one["hea"] for one in run("damage", amount=4)["characters"]] == [106, 106]
    assert [
        one["hea"] for one in run("heal", amount=1, characters=[party.benkei])["characters"]
    ] == [106, 107]
    assert run("house_rules", ties="gm", strict="on")["house_rules"]["strict"]
    assert (
        run("add_npcs", name="Bandit", hea_max=30, count=2)["characters"][-1]["name"] == "Bandit 2"
    )
    order = run("start_fight")["fight"]["order"]
    assert sorted(order) == [party.akira, party.benkei]
    run("attack", target=order[1])
    assert ok(party.gm.get(f"campaigns/{party.id}/journal"))["entries"][0]["action"] == "attack"


def test_a_dialog_for_a_row_that_has_gone_says_so(party):
    path = f"/characters/{party.akira}/do/edit_favorite/"
    opened = fields_in(party.ann.dialog(path, name="Mochi"))
    party.ann.do(party.akira, "remove_favorite", name="Mochi")
    assert "There is no favorite food called “Mochi”" in party.ann.tap(path, **opened).text


def test_the_second_writer_of_a_note_sees_both_texts_and_loses_neither(party):
    path = f"/characters/{party.akira}/do/note/"
    opened = fields_in(party.ann.dialog(path, kind="shared"))
    party.ann.tap(path, **opened | {"text": "From the first tab"})
    second = party.ann.tap(path, **opened | {"text": "From the second tab"})
    assert second.status_code == 409
    assert "From the first tab" in second.text and "From the second tab" in second.text
    party.ann.tap(path, **fields_in(second.text) | {"text": "Both"})
    assert ok(party.ben.get(f"characters/{party.akira}/notes")) == {
        "shared": {"text": "Both", "version": 2}
    }


def test_a_favorite_with_a_dishs_name_is_bought_apart_from_it(party, do):
    do("add_favorite", name="Sushi", number=1, price=20)
    assert do("buy", name="Sushi")["hansatsu"] == 45
    assert do("buy", name="Sushi (favorite)")["hansatsu"] == 25
