"""Every URL and every action, as each kind of visitor."""

import re

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from rules.sheet.creation import blank
from sheets.actions.catalog import ON_A_CAMPAIGN, ON_A_SHEET
from sheets.operations.bestiary import keep_creature, names_by_id
from sheets.storage.creatures import Creature
from tests.people import Person

VISITORS = ("gm", "owner", "teammate", "stranger", "signed out")
IN, OUT = "in", "sign in"
# What each policy lets each visitor do with the owner's character, in the order above.
EXPECTED = {
    "anyone": (IN, IN, IN, IN, IN),
    "signed_in": (IN, IN, IN, IN, OUT),
    "member": (IN, IN, IN, 404, OUT),
    "reader": (IN, IN, IN, 404, OUT),
    "keeper": (IN, IN, 403, 404, OUT),
    "gm": (IN, 403, 403, 404, OUT),
    "admin": (404, 404, 404, 404, OUT),
}
# Stated here a second time on purpose: loosening a view's policy must fail a test.
POLICIES = {
    "anyone": "login logout signup join link health manifest rules blank-print worker kept",
    "signed_in": """home new-character roll-character write-character import-character
        found-campaign demo choose-dice entry undo account change-password new-token revoke-token
        export-account delete-account api-characters api-roll api-import api-campaigns api-demo
        api-accept api-undo notes note api-notes api-note bestiary bestiary-add bestiary-paste
        bestiary-import bestiary-csv creature creature-delete creature-portrait api-bestiary
        api-bestiary-csv api-bestiary-import api-bestiary-delete
        waiting api-waiting api-dice-wanted import-campaign api-import-campaign""",
    "member": """sheet sheet-journal-csv portrait board campaign-action campaign-journal
        campaign-journal-csv menu menu-csv people settings api-sheet api-sheet-journal
        api-sheet-journal-csv api-sheet-notes api-portrait api-campaign api-campaign-actions
        api-campaign-journal api-campaign-journal-csv api-campaign-notes api-menu api-menu-csv
        api-attack-odds sheet-action api-sheet-actions table-view campaign-story search chronicle
        chronicle-md api-sessions api-chronicle-md""",
    "reader": """sheet-health sheet-gear sheet-story sheet-party sheet-journal sheet-print export
        api-export api-sheet-odds""",
    "keeper": "sheet-actions item-actions api-portrait-upload",
    "gm": """campaign-actions invite party-print api-invites api-menu-import api-collapse-odds
        api-journey-odds api-encounter-odds api-encounters encounter-forecast
        export-campaign api-export-campaign""",
    "admin": "admin invite-gm reset-link change-account",
}
POLICY_OF = {name: policy for policy, names in POLICIES.items() for name in names.split()}
# These look further than their policy, at the entry or at whose turn it is.
STRICTER = {
    "entry": (IN, IN, IN, 404, OUT),
    "undo": (IN, IN, 403, 404, OUT),
    "api-undo": (IN, IN, 403, 404, OUT),
    "api-attack-odds": (IN, 403, 403, 404, OUT),
    "sheet-action": EXPECTED["keeper"],
    "api-sheet-actions": EXPECTED["keeper"],
    "waiting": (IN, IN, IN, 404, OUT),
    "api-waiting": (IN, IN, IN, 404, OUT),
    "note": (404, IN, 404, 404, OUT),
    "api-note": (404, IN, 404, 404, OUT),
    "creature": (IN, 404, 404, 404, OUT),
    "creature-delete": (IN, 404, 404, 404, OUT),
    "creature-portrait": (IN, 404, 404, 404, OUT),
    "signup": (403,) * 5,
    "link": (404,) * 5,
}


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield f"/{prefix}{pattern.pattern}", pattern


def visit(person, method, path):
    client, headers = Client(), {}
    if person and path.startswith("/api/"):
        headers = {"Authorization": f"Bearer {person.token}"}
    elif person:
        client.force_login(person.player)
    with transaction.atomic():
        response = client.generic(method, path, headers=headers)
        transaction.set_rollback(True)
    assert response.status_code < 500
    if response.status_code == 401 or "/login/?next=" in response.get("Location", ""):
        return OUT
    return response.status_code if response.status_code in (403, 404) else IN


def test_every_url_has_a_stated_policy_and_keeps_to_it(party, jpeg):
    party.ann.do(party.akira, "add_item", name="Rope")
    party.ann.post(f"characters/{party.akira}/portrait/upload", jpeg())
    entry = party.ann.do(party.akira, "damage", amount=1)["entry"]
    people = (party.gm, party.ann, party.ben, party.stranger, None)
    values = {"character_id": party.akira, "campaign_id": party.id, "entry_id": entry["id"]}
    values |= {"code": party.code, "token_id": 1, "player_id": party.ben.id}

    party.ann.do(party.akira, "note", kind="private", text="Mine")
    values["note_id"] = party.ann.get("notes").json()["notes"][0]["id"]
    keep_creature(party.gm.player, Creature(blank("Oni"), portrait=jpeg()))
    [values["creature_id"]] = names_by_id(party.gm.player)
    asked = party.gm.attempt_at(party.id, "attribute_test", attribute="awa", ask=[party.akira])
    values["waiting_id"] = asked.json()["waiting"]["id"]
    seen = set()
    for route, pattern in routes():
        policy = getattr(pattern.callback, "policy", None)
        assert policy == POLICY_OF.get(pattern.name, "no policy is stated"), route
        values["name"] = "leave" if "campaigns" in route else "rest"
        path = re.sub(r"<\w+:(\w+)>", lambda part: str(values[part[1]]), route)
        path += "?name=Rope" if pattern.name == "item-actions" else ""
        for method in pattern.callback.methods:
            found = tuple(visit(person, method, path) for person in people)
            assert found == STRICTER.get(pattern.name, EXPECTED[policy]), (method, path, VISITORS)
        seen.add(pattern.name)
    assert seen == set(POLICY_OF)


GM_ONLY = {
    *("treat", "shelter", "set_timer", "reveal", "hide", "copy", "hand_over"),
    *("loot", "keep_in_bestiary", "answer_claim"),
}
PLAYER_ONLY = {"move", "delete"}
# The GM does not hold this character, and so cannot say who plays it.
OF_CLAIMS = {"played_by": [False] * 3, "claim": [True] * 3, "withdraw_claim": [True] * 3}


def may(attempt):
    with transaction.atomic():
        status = attempt().status_code
        transaction.set_rollback(True)
    assert status < 500
    return status not in (403, 404)


# At a strict table these are the GM's too.
TRUSTED = {
    *("heal", "gain", "archive", "add_favorite", "edit_favorite", "remove_favorite"),
    *("add_item", "edit_item", "add_effect", "edit_effect", "end_effect", "promote"),
}


@pytest.mark.parametrize("strict", [False, True])
def test_who_may_do_each_action_on_a_sheet(party, strict):
    party.run("house_rules", strict=strict)
    gm_only = GM_ONLY | TRUSTED if strict else GM_ONLY
    for name in ON_A_SHEET:
        people = (party.gm, party.ann, party.ben, party.stranger)
        found = [may(lambda one=one, name=name: one.attempt(party.akira, name)) for one in people]
        members = OF_CLAIMS.get(name, [name not in PLAYER_ONLY, name not in gm_only, False])
        assert found == [*members, False], name


def test_a_player_may_do_nothing_to_the_campaign_but_tell_its_story_and_leave(party):
    for name in ON_A_CAMPAIGN:
        people = (party.gm, party.ann, party.stranger)
        found = [may(lambda one=one, name=name: one.attempt_at(party.id, name)) for one in people]
        assert found == [True, name in ("leave", "story", "edit_story"), False], name


def test_an_admin_has_no_seat_at_other_peoples_tables(party):
    admin = Person("admin", is_superuser=True)
    assert admin.get(f"characters/{party.akira}").status_code == 404


def test_characters_of_another_campaign_cannot_be_reached_through_a_field(party):
    theirs = party.stranger.create()
    assert party.gm.attempt_at(party.id, "damage", amount=1, characters=[theirs]).status_code == 400
    assert party.ann.attempt(party.akira, "give_money", to=theirs, amount=1).status_code == 400
    assert party.gm.attempt_at(party.id, "let_in", character=theirs).status_code == 400
    assert party.stranger.attempt(theirs, "move", campaign=party.id).status_code == 404
    assert (
        party.stranger.post("characters/roll", {"name": "X", "campaign": party.id}).status_code
        == 404
    )


@pytest.mark.parametrize("dice", [(), (1, 6)], ids=["dying", "dead"])
def test_only_the_gm_edits_the_dying_or_the_dead(party, dice):
    party.ann.do(party.akira, "damage", amount=200)
    if dice:
        party.ann.do(party.akira, "fortitude_test", *dice)
    assert party.ann.attempt(party.akira, "edit", hea=50).status_code == 403
    assert party.gm.do(party.akira, "edit", hea=50)["character"]["conditions"] == []


def test_a_tap_without_the_csrf_token_is_turned_away(solo):
    client = Client(enforce_csrf_checks=True)
    client.force_login(solo.player)
    assert client.post(f"/characters/{solo.sheet}/do/damage/", {"amount": 5}).status_code == 403
    assert solo.see(solo.sheet)["hea"] == 110
