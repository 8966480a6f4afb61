"""Camps, journeys and recovery, through the API and on the pages."""

import random

import pytest

from sheets.storage.loading import load_characters
from tests.people import ok
from tests.sheets.forms_on_a_page import fields_in
from tests.sheets.visiting import soup


@pytest.fixture
def road(party):
    """Akira has 80 HEA and one Onigiri, in the cold. Benkei is dressed for it."""
    party.run("house_rules", rest_wait=8, scars=False)
    party.ann.do(party.akira, "damage", amount=30)
    party.ann.do(party.akira, "buy", name="Onigiri")
    party.ben.do(party.benkei, "add_item", name="Straw cape", wards="cold")
    party.run("weather", weather="cold")
    return party


def board(party):
    return soup(party.gm.page(f"/campaigns/{party.id}/"))


def test_a_journey_is_forecast_stops_early_and_is_continued(road):
    odds = ok(road.gm.get(f"campaigns/{road.id}/odds/journey", days=2, march=2))["characters"]
    assert odds == [
        {"id": road.akira, "chance": "7/16", "meals": 1, "hungry_on": 2},
        {"id": road.benkei, "chance": "0", "meals": 0, "hungry_on": 1},
    ]
    stopped = road.run("journey", 2, 1, 4, 2, 2, 7, days=2, march=2)
    assert stopped["campaign"]["stopped"] == {"what": "journey", "hours": 22}
    assert [roll["face"] for roll in stopped["entry"]["rolls"]] == [2, 1, 4, 2, 2, 7]
    assert "Continue, 22 h" in board(road).text

    done = road.run("resume", 3)
    assert (done["campaign"]["hour"], road.ann.see(road.akira)["hea"]) == (56, 90)
    assert "Continue" not in board(road).text
    assert ok(road.gm.undo(done)) and "Continue, 22 h" in board(road).text


@pytest.mark.parametrize("characters", ["{akira}", "{akira},{benkei}"])
def test_a_forecast_takes_ids_with_commas_and_names_a_bad_field(road, characters):
    path, wanted = f"campaigns/{road.id}/odds/journey", characters.format(**vars(road))
    found = ok(road.gm.get(path, days=1, characters=wanted, sheltered="false"))["characters"]
    assert ",".join(str(one["id"]) for one in found) == wanted
    assert list(road.gm.get(path, days=61).json()["fields"]) == ["days"]


def test_the_journeys_figures_follow_its_form(road):
    path = f"/campaigns/{road.id}/do/journey/"
    fields = fields_in(road.gm.dialog(path)) | {"days": 2, "march": 2}
    rows = soup(road.gm.dialog(path, **fields)).select("#preview tbody tr")
    assert [row.get_text(" ", strip=True) for row in rows] == [
        "Akira 44% Out on day 2 1 meal",
        "Benkei 0% No food",
    ]
    assert "Check the form" in road.gm.dialog(path, **fields | {"days": "x"})


def test_food_runs_out_on_a_day_of_the_calendar(road):
    road.run("weather", weather="mild")
    road.run("advance", hours=72)
    path = f"/campaigns/{road.id}/do/journey/"
    assert "Out on day 5" in road.gm.dialog(path, **fields_in(road.gm.dialog(path)) | {"days": 2})


def test_a_recovery_is_offered_only_while_it_can_be_continued(road):
    def button():
        return board(road).select_one(".until")

    road.ben.do(road.benkei, "damage", amount=5)
    road.run("recover", 1, 2, 2, 7, way="hospital", characters=[road.benkei])
    assert button()["hx-post"].endswith("/resume/")
    road.ben.do(road.benkei, "leave_hospital")
    assert button()["data-why"] == "Nobody is left to recover."


def test_the_recovery_dialog_says_that_the_exposed_need_shelter(road):
    path = f"/campaigns/{road.id}/do/recover/"
    assert "Give shelter first" in road.gm.dialog(path)
    road.run("shelter", characters=[road.akira], sheltered=True)
    assert "Give shelter first" not in road.gm.dialog(path)


def test_a_dialog_remembers_the_last_camp_and_the_api_does_not(road):
    road.run("camp", hours=1, eat="none", rest=False)
    shown = fields_in(road.gm.dialog(f"/campaigns/{road.id}/do/camp/"))
    assert (shown["eat"], "rest" in shown, shown["hours"]) == (["none"], False, "21")
    assert road.run("camp", 5)["campaign"]["characters"][0]["hea"] == 93


def test_the_party_is_the_players_and_the_revealed_allies(road):
    friend = road.npc("Friend", ally=True, hidden=False)
    road.npc("Spy", ally=True, hidden=True)
    road.npc("Bandit", hidden=False)
    ticked = fields_in(road.gm.dialog(f"/campaigns/{road.id}/do/camp/"))["characters"]
    assert ticked == [str(road.akira), str(road.benkei), str(friend)]


def test_a_hidden_traveller_is_no_part_of_what_players_get(road):
    spy = road.npc("Spy", hidden=True)
    road.run("camp", hours=1, rest=False, characters=[road.akira, spy])
    [entry, *_] = ok(road.ann.get(f"campaigns/{road.id}/journal"))["entries"]
    assert "Spy" not in str(entry) and "trip_party" not in str(entry)


def test_the_board_shows_who_is_exposed(road):
    badges = [
        card.select_one(".badges").get_text(" ", strip=True) for card in board(road)(class_="card")
    ]
    assert badges == ["Hurt Exposed", "Well Dressed for the cold"]


def test_eat_offers_the_pack_where_there_is_no_market(road):
    road.run("market", market=False)
    dialog = soup(road.ann.dialog(f"/characters/{road.akira}/do/eat/"))
    assert [one.get_text(" ", strip=True) for one in dialog.select(".options button")] == [
        "Onigiri 1 left +3 HEA"
    ]


def test_found_food_is_filled_in_from_the_menu(road):
    dialog = soup(road.ann.dialog(f"/characters/{road.akira}/do/add_item/", kind="dish"))
    assert '"hea": 10' in dialog.select_one("option[value=Sushi]")["data-fills"]


def test_an_npcs_gear_is_suggested_to_the_gm_alone(road):
    road.gm.do(road.npc(), "add_item", name="Tetsubo", kind="weapon", attack_points=9)
    path = f"/characters/{road.akira}/do/add_item/"
    assert "Tetsubo" in road.gm.dialog(path, kind="weapon")
    assert "Tetsubo" not in road.ann.dialog(path, kind="weapon")


def test_a_sheet_in_downtime_opens_on_the_choice(road):
    road.run("grant_downtime", hours=168)
    choice = soup(road.ann.page(f"/characters/{road.akira}/")).select(".choice button")
    assert [one.get_text(" ", strip=True) for one in choice] == [
        "Rest until healed About 23 h, free Done in time",
        "The whole hospital stay About 13 days, about 26 Hansatsu 25% to be done in time",
    ]
    assert not soup(road.ben.page(f"/characters/{road.benkei}/")).select(".choice")


def test_ending_a_downtime_says_what_each_did_and_rests_the_hurt(road):
    road.run("grant_downtime", hours=168)
    road.ben.do(road.benkei, "spend_downtime", hours=48, doing="Trains with the bo")
    road.ben.undo(road.ben.do(road.benkei, "spend_downtime", hours=1, doing="Sulks"))
    dialog = road.gm.dialog(f"/campaigns/{road.id}/do/end_downtime/")
    assert "Trains with the bo." in dialog and fields_in(dialog)["rest"]

    lines = road.run("end_downtime", 8, 7, rest=True)["entry"]["lines"]
    assert [line["text"] for line in lines if line["character"]] == [
        "Rests. Is at full health.",
        "Trains with the bo. Is at full health.",
    ]


def test_a_hospital_fee_that_has_changed_since_it_was_shown_is_not_charged(road):
    road.run("grant_downtime", hours=168)
    shown = '{"A day in hospital": 1}'
    reply = road.ann.tap(f"/characters/{road.akira}/do/recover/", way="hospital", shown=shown)
    assert (reply.status_code, road.ann.see(road.akira)["hansatsu"]) == (409, 49)


def test_one_who_plays_alone_has_all_of_it_on_the_sheet(solo):
    home = solo.do(solo.sheet, "damage", amount=30)["character"]["campaign"]
    plans = soup(solo.page(f"/characters/{solo.sheet}/")).select(".plans button")
    assert [one.text for one in plans] == ["Camp", "Journey", "Recover"]
    path = f"/campaigns/{home}/do/recover/"
    assert solo.tap(path, **fields_in(solo.dialog(path))).status_code == 200
    assert solo.see(solo.sheet)["hea"] == 110


@pytest.mark.parametrize("seed", range(4))
def test_each_is_one_entry_and_is_undone_whole(road, monkeypatch, seed):
    monkeypatch.setattr("secrets.randbelow", random.Random(seed).randrange)

    def state():
        return road.gm.table(road.id), load_characters("campaign", road.id)

    steps = [
        ("stock_up", {"name": "Soba", "days": 3, "payer": road.benkei}),
        ("camp", {"eat": "all", "sheltered": bool(seed % 2)}),
        ("journey", {"days": 9}),
        ("resume", {}),
        ("recover", {"way": "hospital", "hours": 30}),
        ("damage", {"characters": [road.benkei], "amount": 20}),
        ("recover", {"way": "rest"}),
        ("damage", {"characters": [road.benkei], "amount": 20}),
        ("grant_downtime", {"hours": 99}),
        ("end_downtime", {"rest": True}),
    ]
    done = []
    for action, fields in steps:
        before, reply = state(), road.gm.attempt_at(road.id, action, **fields)
        done += [(before, reply.json())] * (reply.status_code == 200)
    assert len(done) >= 8
    for before, reply in reversed(done):
        assert ok(road.gm.undo(reply)) and state() == before
