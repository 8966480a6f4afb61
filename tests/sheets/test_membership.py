from datetime import timedelta

import pytest
from django.utils import timezone

from sheets.models import Campaign, Character, Entry, Invite, Line
from tests.people import Person, ok


def test_one_invite_serves_the_whole_table_and_accepting_twice_is_once(party):
    table = ok(party.ann.post(f"invites/{party.code}/accept"))
    assert [(one["name"], one["gm"]) for one in table["members"]] == [
        ("gm", True),
        ("ann", False),
        ("ben", False),
    ]


def test_the_gm_sees_the_link_with_its_qr_code_and_players_do_not(party):
    page = party.gm.page(f"/campaigns/{party.id}/people/")
    assert f"http://testserver/join/{party.code}/" in page and "QR code" in page
    assert party.code not in party.ann.page(f"/campaigns/{party.id}/people/")


@pytest.mark.parametrize("how", ["expires", "is revoked"])
def test_an_invite_that(party, how):
    if how == "expires":
        Invite.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    else:
        party.run("revoke_invite", code=party.code)
    response = party.stranger.post(f"invites/{party.code}/accept")
    assert (response.status_code, "Ask the GM" in response.json()["message"]) == (404, True)


def test_a_removed_player_takes_their_character_and_the_old_link_is_dead(party):
    party.gm.do(party.akira, "damage", amount=30)
    party.run("advance", hours=5)
    party.run("remove_member", member=party.ann.id)
    assert party.ann.get(f"campaigns/{party.id}").status_code == 404
    assert party.gm.get(f"characters/{party.akira}").status_code == 404
    assert party.ann.post(f"invites/{party.code}/accept").status_code == 404

    sheet = party.ann.see(party.akira)
    assert (sheet["hea"], party.ann.table(sheet["campaign"])["hour"]) == (80, 13)
    assert "Takes 30 damage" in str(party.ann.journal(party.akira))
    assert "Takes 30 damage" in party.gm.page(f"/campaigns/{party.id}/journal/")
    ok(
        party.ann.post(
            f"invites/{ok(party.gm.post(f'campaigns/{party.id}/invites'))['code']}/accept"
        )
    )


def test_a_campaign_always_has_a_gm(party):
    for name, fields in (("leave", {}), ("set_gm", {"gm": False}), ("remove_member", {})):
        fields |= {} if name == "leave" else {"member": party.gm.id}
        assert party.gm.attempt_at(party.id, name, **fields).status_code == 409
    party.run("set_gm", member=party.ann.id)
    assert party.run("leave") == {"campaign": None, "entry": None}
    party.ann.do_at(party.id, "advance", hours=1)


def test_deleting_a_campaign_keeps_players_characters_and_their_journals(party):
    bandit = party.npc()
    party.run("damage", amount=7, characters=[party.akira, bandit])
    party.run("start_fight", 3, 2, 1, characters=[party.akira, party.benkei, bandit])
    party.run("delete")
    assert not Campaign.objects.filter(pk=party.id).exists()
    assert sorted(Character.objects.values_list("name", flat=True)) == ["Akira", "Benkei"]
    assert "Takes 7 damage" in party.ann.page(f"/characters/{party.akira}/journal/")
    assert not Line.objects.filter(name="Bandit").exists()
    party.ann.do(party.akira, "rest")


def test_an_archived_campaign_is_frozen_until_it_is_brought_back(party):
    blow = party.ann.do(party.akira, "damage", amount=1)
    party.run("archive")
    assert party.ann.attempt(party.akira, "damage", amount=1).status_code == 409
    assert party.ann.undo(blow).status_code == 409
    assert party.stranger.post(f"invites/{party.code}/accept").status_code == 404
    party.ben.do_at(party.id, "leave")
    party.run("archive", archived=False)
    party.ann.do(party.akira, "damage", amount=1)


def test_a_character_handed_over_is_the_new_players(party):
    party.gm.do(party.akira, "hand_over", member=party.ben.id)
    assert party.ann.attempt(party.akira, "damage", amount=1).status_code == 403
    party.ben.do_at(party.id, "leave")
    assert [one["name"] for one in ok(party.ben.get("characters"))["characters"]] == [
        "Akira",
        "Benkei",
    ]


def test_a_character_brings_their_timers_and_finds_their_own_table_again(party):
    sheet = party.ann.create()
    home = party.ann.see(sheet)["campaign"]
    party.ann.do_at(home, "house_rules", hospital_fee=7)
    party.ann.do(sheet, "drink", 1, 1, 3, name="Sake")
    assert party.ann.do(sheet, "move", campaign=party.id)["character"]["hours"]["intoxication"] == 3
    assert party.ann.do(sheet, "move")["character"]["campaign"] == home
    assert party.ann.table(home)["house_rules"]["hospital_fee"] == 7


def test_deleting_one_who_plays_alone_leaves_nothing(solo):
    solo.do(solo.sheet, "damage", amount=5)
    assert "gone for good" in solo.dialog(f"/characters/{solo.sheet}/do/delete/")
    reply = solo.tap(
        f"/characters/{solo.sheet}/do/delete/", on=f"/characters/{solo.sheet}/", _form=1
    )
    assert reply["HX-Redirect"] == "/"
    assert [model.objects.count() for model in (Character, Campaign, Entry, Line)] == [0] * 4


def test_campaigns_know_nothing_of_each_other(party):
    other = Person("other")
    table = ok(other.post("campaigns", {"name": "Kyoto"}))["id"]
    other.do_at(table, "advance", hours=9)
    other.do_at(table, "remove_from_menu", name="Sake")
    assert party.gm.table(party.id)["hour"] == 8
    party.ann.do(party.akira, "drink", name="Sake")


def test_founding_a_campaign_asks_about_rests(solo):
    assert "How often can a character rest?" in solo.dialog("/campaigns/new/")
    reply = solo.tap("/campaigns/new/", _form=1, name="Edo", rest_wait=24)
    assert solo.table(reply["HX-Redirect"].split("/")[2])["house_rules"]["rest_wait"] == 24


def test_nobody_slips_away_from_an_owed_fortitude_test(party):
    party.ann.do(party.akira, "damage", amount=200)
    assert [party.ann.attempt(party.akira, name).status_code for name in ("move", "archive")] == [
        409,
        409,
    ]
    assert party.gm.attempt(party.akira, "hand_over", member=party.ben.id).status_code == 409
