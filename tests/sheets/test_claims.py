"""A GM holds a character for someone, who can claim it."""

import pytest
from django.urls import reverse

from sheets import limits
from sheets.models import Character
from tests.accounts.test_deletion import delete
from tests.people import ok
from tests.sheets.visiting import buttons, soup


@pytest.fixture
def goro(party):
    goro = party.gm.create(name="Goro", campaign=party.id)
    party.gm.do(goro, "damage", amount=7)
    party.gm.do(goro, "played_by", name="Ann Lee")
    return goro


def standing(sheet):
    return Character.objects.values_list("player", "played_by", "claimed_by").get(pk=sheet)


def refusal(response, status=409):
    assert response.status_code == status, response.content
    return response.text


def taps_on(person, path):
    found = buttons(soup(person.page(path)).main)
    return {(address, str(sent)) for method, address, sent, _ in found if method == "post"}


@pytest.mark.parametrize("strict", [False, True])
def test_an_approved_claim_hands_it_over_with_its_journal(party, goro, strict):
    party.run("house_rules", strict=strict)
    party.ann.do(goro, "claim")
    refusal(party.ann.attempt(goro, "damage", amount=1), 403)
    refusal(party.ann.attempt(goro, "answer_claim", member=party.ann.id), 403)

    entry = party.gm.do(goro, "answer_claim", member=party.ann.id)["entry"]

    assert entry["action"] == "hand_over"
    assert standing(goro) == (party.ann.id, "", None)
    party.ann.do(goro, "move")
    assert [one["action"] for one in party.ann.journal(goro)][-2:] == ["damage", "create"]


def test_a_newcomer_is_offered_all_who_wait_and_their_own_first(party, goro):
    aki = party.gm.create(name="Aki", campaign=party.id)
    party.gm.do(aki, "played_by", name="Kim")
    party.gm.create(name="The GM's own", campaign=party.id)

    def offered(person):
        page = soup(person.page("/characters/new/", campaign=party.id))
        found = page.select("button[hx-post$='/claim/']")
        return [(one["aria-label"], "primary" in one.get("class", ())) for one in found]

    assert offered(party.ann) == [("Claim Goro", True), ("Claim Aki", False)]
    assert offered(party.ben) == [("Claim Aki", False), ("Claim Goro", False)]
    assert offered(party.gm) == []


def test_one_claim_stands_at_a_time_and_only_its_maker_takes_it_back(party, goro):
    party.ben.do(goro, "claim")
    assert "Someone else has claimed Goro" in refusal(party.ann.attempt(goro, "claim"))
    assert "no claim" in refusal(party.ann.attempt(goro, "withdraw_claim"))
    party.ben.do(goro, "withdraw_claim")
    party.ann.do(goro, "claim")

    late = party.gm.attempt(goro, "answer_claim", member=party.ben.id)

    assert "ben has no claim on Goro" in refusal(late)
    assert standing(goro) == (party.gm.id, "Ann Lee", party.ann.id)


@pytest.mark.parametrize("label", ["Ann Lee", ""])
def test_a_claimer_is_told_of_a_no(party, goro, label):
    hurt = party.gm.do(goro, "damage", amount=1)
    party.ben.do(goro, "claim")
    if label:
        party.gm.do(goro, "answer_claim", member=party.ben.id, approve=False)
    else:
        party.gm.do(goro, "played_by", name="")

    assert standing(goro) == (party.gm.id, label, None)
    assert "Does not go to ben." in party.ben.journal(goro)[0]["text"]
    ok(party.gm.undo(hurt))


def test_only_one_held_for_someone_can_be_claimed(party, goro):
    for sheet in (party.benkei, party.npc(), party.gm.create(campaign=party.id)):
        assert "is not waiting for a player" in refusal(party.ann.attempt(sheet, "claim"))
    refusal(party.ann.attempt(party.npc(hidden=True), "claim"), 404)
    refusal(party.stranger.attempt(goro, "claim"), 404)
    refusal(party.gm.attempt(goro, "claim"))


def test_only_the_gm_who_holds_it_names_its_player(party, goro):
    refusal(party.ann.attempt(party.akira, "played_by", name="Kim"), 403)
    refusal(party.gm.attempt(party.akira, "played_by", name="Kim"), 403)
    refusal(party.gm.attempt(party.npc(), "played_by", name="Kim"), 403)
    for name in ("K" * 81, "Two\nlines", 7):
        refusal(party.gm.attempt(goro, "played_by", name=name), 400)
    party.gm.do(goro, "played_by")
    assert standing(goro)[1] == "Ann Lee"


def test_the_name_shows_wherever_a_players_does(party, goro):
    party.gm.do(goro, "played_by", name="<Kim>")
    table, sheet = f"/campaigns/{party.id}/", f"/characters/{goro}/"
    for path in ("/", table, f"{table}people/", f"{table}print/", f"{sheet}print/"):
        assert "&lt;Kim&gt;" in party.gm.page(path), path
    assert "&lt;Kim&gt;" in party.ann.page(f"/characters/{party.akira}/party/")
    party.ann.do(goro, "claim")
    seen = party.ben.see(goro)
    assert (seen["played_by"], seen["claimed_by"]) == ("<Kim>", party.ann.id)


def test_each_is_offered_their_own_next_step(party, goro):
    do, table = f"/characters/{goro}/do/", f"/campaigns/{party.id}/"
    party.ann.do(goro, "claim")
    for path in (f"{table}people/", f"/characters/{goro}/"):
        assert (f"{do}withdraw_claim/", "{}") in taps_on(party.ann, path)
        assert not any("claim" in address for address, _ in taps_on(party.ben, path))
    for path in (table, f"{table}people/"):
        assert (f"{do}answer_claim/", str({"member": party.ann.id})) in taps_on(party.gm, path)


@pytest.mark.parametrize(
    "ending",
    [
        lambda party, goro: party.ann.do_at(party.id, "leave"),
        lambda party, goro: party.run("remove_member", member=party.ann.id),
        lambda party, goro: delete(party.ann),
        lambda party, goro: party.gm.do(goro, "move"),
        lambda party, goro: party.run("delete"),
    ],
)
def test_a_claim_lapses_once_they_share_no_table(party, goro, ending):
    party.ann.do(goro, "claim")
    ending(party, goro)
    assert standing(goro) == (party.gm.id, "Ann Lee", None)


def test_a_plain_hand_over_settles_the_claim(party, goro):
    party.ann.do(goro, "claim")
    party.gm.do(goro, "hand_over", member=party.ben.id)
    assert standing(goro) == (party.ben.id, "", None)


def test_nobody_can_claim_what_its_holder_brings_to_another_gms_table(party, goro):
    other = ok(party.ben.post("campaigns", {"name": "Kyoto"}))["id"]
    ok(party.gm.post(f"invites/{ok(party.ben.post(f'campaigns/{other}/invites'))['code']}/accept"))
    party.gm.do(goro, "move", campaign=other)
    assert standing(goro) == (party.gm.id, "", None)


@pytest.mark.parametrize(
    "stepping_down",
    [
        lambda party: party.gm.do_at(party.id, "leave"),
        lambda party: party.run("set_gm", member=party.gm.id, gm=False),
        lambda party: delete(party.gm),
    ],
)
def test_those_held_for_others_stay_when_their_gm_steps_down(party, goro, stepping_down):
    more = [party.gm.create(campaign=party.id) for _ in range(3)]
    for sheet in more:
        party.gm.do(sheet, "played_by", name="Kim")
    party.ann.do(goro, "claim")
    party.run("set_gm", member=party.ben.id)

    stepping_down(party)

    assert standing(goro) == (party.ben.id, "Ann Lee", party.ann.id)
    assert {standing(sheet) for sheet in more} == {(party.ben.id, "Kim", None)}


def test_an_archived_campaign_keeps_its_claims_as_they_are(party, goro):
    party.ann.do(goro, "claim")
    party.run("archive")
    for late in (
        party.ann.attempt(goro, "withdraw_claim"),
        party.gm.attempt(goro, "answer_claim", member=party.ann.id),
        party.gm.attempt(goro, "played_by", name=""),
    ):
        assert "archived" in refusal(late)
    for person in (party.gm, party.ann):
        assert taps_on(person, f"/campaigns/{party.id}/people/") == set()


def test_a_full_account_neither_claims_nor_gets_another(party, goro, monkeypatch):
    party.ann.do(goro, "claim")
    monkeypatch.setattr(limits, "CHARACTERS_PER_ACCOUNT", 1)
    assert "room" in refusal(party.gm.attempt(goro, "answer_claim", member=party.ann.id))
    party.ann.do(goro, "withdraw_claim")
    assert "room" in refusal(party.ann.attempt(goro, "claim"))

    party.run("set_gm", member=party.ben.id)
    party.gm.do_at(party.id, "leave")
    assert standing(goro) == (party.gm.id, "", None)


def test_its_dice_fall_to_the_gm_until_it_is_handed_over(party, goro):
    def wanted(person):
        return [die["character"] for die in ok(person.get("waiting"))["dice"]]

    party.ann.do(goro, "claim")
    test = {"attribute": "awa", "characters": [goro], "ask": [goro]}
    assert party.gm.attempt_at(party.id, "attribute_test", **test).status_code == 202
    assert (wanted(party.gm), wanted(party.ann)) == ([goro], [])

    party.gm.do(goro, "answer_claim", member=party.ann.id)

    assert (wanted(party.gm), wanted(party.ann)) == ([], [goro])


def test_a_player_gets_their_character_back_after_the_campaign_has_moved(party, solo):
    party.ann.do(party.akira, "damage", amount=7)
    before = [entry["text"] for entry in party.ann.journal(party.akira)]
    moved = ok(solo.post("campaigns/import", party.gm.get(f"campaigns/{party.id}/export").content))
    code = ok(solo.post(f"campaigns/{moved['id']}/invites"))["code"]
    ok(party.ann.post(f"invites/{code}/accept"))
    page = soup(party.ann.page("/characters/new/", campaign=moved["id"]))
    party.ann.tap(page.select_one("button.primary")["hx-post"])
    [akira] = [one["id"] for one in solo.table(moved["id"])["characters"] if one["claimed_by"]]

    solo.do(akira, "answer_claim", member=party.ann.id)
    party.ann.do_at(moved["id"], "leave")

    assert [entry["text"] for entry in party.ann.journal(akira)][-len(before) :] == before


def test_a_gms_own_sheets_are_kept_for_no_signal_before_those_held(party, monkeypatch):
    monkeypatch.setattr("nvs_site.web.offline.MOST_SHEETS", 1)
    party.gm.create(name="Mine")
    party.gm.do(party.gm.create(name="Held", campaign=party.id), "played_by", name="Cho")
    kept = party.gm.browser.get(reverse("kept")).json()
    assert [one["name"] for one in kept["sheets"]] == ["Mine"]
