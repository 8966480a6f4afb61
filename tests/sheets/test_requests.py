"""What is true of every API call: errors, typed dice and keys."""

import pytest
from django.test import Client

from sheets.models import Entry
from tests.people import AKIRA, ok
from tests.sheets.random_play import everything_stored


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer nvs_wrong", "Basic abc", "Bearer é"])
def test_no_valid_token_is_unauthorized(solo, header):
    response = Client().get("/api/characters", HTTP_AUTHORIZATION=header)
    assert (response.status_code, response.json()["error"]) == (401, "unauthorized")


def test_a_login_cookie_does_not_open_the_api(solo):
    assert solo.browser.get("/api/characters").status_code == 401


def test_unknown_addresses_and_methods_answer_in_json(solo):
    assert solo.get("nothing").json()["error"] == "not_found"
    assert solo.get(f"characters/{10**30}").json()["error"] == "not_found"
    assert solo.get(f"characters/{solo.sheet}/actions").status_code == 405


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ('{"action": "rest"', "body"),
        ("[]", "body"),
        ("[" * 100_000, "body"),
        (b"\xff\xfe", "body"),
        ('{"action": "edit", "name": "\\ud800"}', "body"),
        ('{"action": "edit", "name": "a\\u0000"}', "body"),
        ('{"action": "heal", "amount": %s}' % ("9" * 5000), "body"),
        ('{"action": "heal", "amount": NaN}', "body"),
        ({}, "action"),
        ({"action": ["rest"]}, "action"),
        ({"action": "fly"}, "action"),
        ({"action": "drink", "name": "Cola"}, "name"),
        ({"action": "drink", "name": "Sushi"}, "name"),
        ({"action": "drink", "name": "Sake", "free": "perhaps"}, "free"),
        ({"action": "drink", "name": "Sake", "ice": True}, "ice"),
        ({"action": "damage"}, "amount"),
        ({"action": "damage", "amount": "1_0"}, "amount"),
        ({"action": "shelter"}, "sheltered"),
        ({"action": "damage", "amount": 0}, "amount"),
        ({"action": "damage", "amount": 100_000}, "amount"),
        ({"action": "damage", "amount": 5.5}, "amount"),
        ({"action": "damage", "amount": [5]}, "amount"),
        ({"action": "damage", "amount": 5, "attack": None}, "attack"),
        ({"action": "edit", "hea": None}, "hea"),
        ({"action": "edit", "hea": 111}, "hea"),
        ({"action": "drink", "name": "Sake", "dice": [5, 1]}, "dice"),
        ({"action": "drink", "name": "Sake", "dice": [4, 2, 1]}, "dice"),
        ({"action": "drink", "name": "Sake", "dice": ["4", 2]}, "dice"),
        ({"action": "drink", "name": "Sake", "dice": [True, 2]}, "dice"),
        ({"action": "drink", "name": "Sake", "dice": 4}, "dice"),
        ({"action": "heal", "amount": 1, "key": "k" * 65}, "key"),
        ({"action": "heal", "amount": 1, "key": 5}, "key"),
    ],
    ids=lambda value: str(value)[:50],
)
def test_bad_input_names_its_field_and_changes_nothing(solo, body, field):
    before = everything_stored(), Entry.objects.count()
    response = solo.post(f"characters/{solo.sheet}/actions", body)
    assert (response.status_code, response.json()["error"]) == (400, "invalid")
    assert list(response.json()["fields"]) == [field]
    assert (everything_stored(), Entry.objects.count()) == before


def test_access_is_checked_before_input_and_input_before_the_rules(party):
    party.ann.do(party.akira, "damage", amount=105)
    assert party.stranger.attempt(party.akira, "drink", name="Cola").status_code == 404
    assert party.ben.attempt(party.akira, "drink", name="Cola").status_code == 403
    assert party.ann.attempt(party.akira, "drink", name="Cola").status_code == 400
    assert party.ann.attempt_at(party.id, "advance", dice="x").status_code == 403
    assert party.stranger.post("characters", {"campaign": party.id}).status_code == 404
    assert party.ann.post("characters", {"campaign": party.id, "npc": True}).status_code == 403
    refused = party.ann.attempt(party.akira, "drink", name="sAkE")
    assert refused.json() == {"error": "refused", "message": "Akira is in a coma."}


def test_a_body_past_the_limit_is_too_large(solo):
    response = solo.post(f"characters/{solo.sheet}/actions", " " * (1024 * 1024 + 1))
    assert (response.status_code, response.json()["error"]) == (413, "too_large")


def test_typed_dice_that_run_out_ask_for_the_next_and_save_nothing(solo):
    response = solo.attempt(solo.sheet, "drink", 1, name="Sake")
    roll = {"sides": 4, "by": "gm", "character": solo.sheet, "reason": "Tolerance"}
    assert (response.status_code, response.json()["roll"]) == (422, roll)
    assert solo.see(solo.sheet)["hansatsu"] == 50


def test_the_app_can_roll_the_rest(solo):
    entry = solo.do(solo.sheet, "drink", 1, 4, name="Sake", roll_rest=True)["entry"]
    assert [roll["typed"] for roll in entry["rolls"]] == [True, True, False]


def test_an_entry_holds_its_dice_in_the_order_rolled_across_characters(party):
    party.run("weather", weather="heat")
    entry = party.run("advance", 1, 2, 3, 5, hours=2)["entry"]
    assert [roll["face"] for roll in entry["rolls"]] == [1, 2, 3, 5]
    assert [roll["face"] for roll in party.ben.journal(party.benkei)[0]["rolls"]] == [2, 5]


def test_a_repeated_key_counts_once_and_answers_with_the_first_entry(solo):
    first, again = (solo.do(solo.sheet, "damage", amount=5, key="tap") for _ in range(2))
    assert again["entry"] == first["entry"]
    assert again["character"]["hea"] == 105


def test_a_key_with_other_fields_or_another_target_is_refused(solo):
    solo.do(solo.sheet, "damage", amount=5, key="tap")
    assert solo.attempt(solo.sheet, "damage", amount=6, key="tap").status_code == 409
    assert solo.attempt(solo.sheet, "damage", 3, amount=5, key="tap").status_code == 409
    assert solo.attempt(solo.create(), "damage", amount=5, key="tap").status_code == 409


def test_keys_are_each_players_own(party):
    party.ann.do(party.akira, "damage", amount=5, key="tap")
    assert party.gm.do(party.akira, "damage", amount=5, key="tap")["character"]["hea"] == 100


def test_a_failure_does_not_use_up_its_key(solo):
    assert solo.attempt(solo.sheet, "drink", 4, name="Sake", key="tap").status_code == 422
    assert solo.do(solo.sheet, "drink", 4, 2, name="Sake", key="tap")["character"]["hansatsu"] == 45


@pytest.mark.parametrize(
    ("path", "body"),
    [("characters", AKIRA), ("campaigns", {"name": "Edo"}), ("campaigns/demo", {})],
)
def test_what_creates_things_takes_a_key_too(solo, path, body):
    assert len({ok(solo.post(path, body | {"key": "tap"}))["id"] for _ in range(2)}) == 1


def test_the_journal_comes_in_pages_of_fifty(solo):
    for _ in range(55):
        solo.do(solo.sheet, "damage", amount=1)
    campaign = solo.see(solo.sheet)["campaign"]
    for path in (f"characters/{solo.sheet}/journal", f"campaigns/{campaign}/journal"):
        first = ok(solo.get(path))["entries"]
        second = ok(solo.get(path, before=first[-1]["id"]))["entries"]
        ids = [entry["id"] for entry in first + second]
        assert (len(first), len(second), ids) == (50, 6, sorted(set(ids), reverse=True))
        assert solo.get(path, before="soon").status_code == 400
