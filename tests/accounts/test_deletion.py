import pytest
from django.apps import apps

from sheets.models import Campaign, Character, Note, Player
from tests.accounts.visitors import Visitor, signed_in
from tests.people import PASSWORD, Person, ok


def delete(person, password=PASSWORD):
    return person.tap("/account/delete/", password=password)


def exists(person):
    return Player.objects.filter(pk=person.id).exists()


def tables_in_use():
    return [model for model in apps.get_app_config("sheets").get_models() if model.objects.exists()]


def test_nothing_is_left_of_an_account_that_shared_nothing(solo):
    solo.do(solo.sheet, "damage", amount=30, key="a tap")
    solo.do(solo.sheet, "note", kind="private", text="I stole the fan")
    demo = ok(solo.post("campaigns/demo"))["id"]
    solo.do_at(demo, "note", kind="gm", text="The inn is a trap")
    solo.do_at(demo, "archive", archived=True)
    assert delete(solo)["HX-Redirect"] == "/accounts/login/"
    assert tables_in_use() == []
    assert not signed_in(solo.browser)
    assert Visitor().sign_in("mika").status_code == 200


def test_it_takes_the_password_and_few_guesses_at_it(mika):
    assert [delete(mika, "a guess").status_code for _ in range(9)] == [400] * 8 + [429]
    assert exists(mika)


def test_the_campaign_goes_on_and_its_journal_forgets_the_name(party):
    party.ann.do(party.akira, "damage", amount=7)
    ok(party.ann.undo(party.ann.do(party.akira, "damage", amount=9)))
    party.run("start_fight", characters=[party.akira, party.benkei, party.npc()])
    delete(party.ann)
    table = party.gm.table(party.id)
    assert {one["name"] for one in table["characters"]} == {"Benkei", "Bandit"}
    assert party.akira not in table["fight"]["order"]
    journal = party.gm.get(f"campaigns/{party.id}/journal.csv").text
    assert "a former player" in journal
    assert ",ann," not in journal
    assert not Campaign.objects.filter(solo=True).exists()


def test_a_sole_gm_is_refused_and_loses_nothing(party):
    own = party.gm.create()
    refusal = delete(party.gm)
    assert refusal.status_code == 409
    assert "The Road to Edo needs a GM" in refusal.text
    assert party.gm.see(own)["name"] == "Akira"


def test_a_gm_with_a_co_gm_leaves_the_table_whole(party):
    bandit = party.npc()
    party.run("note", kind="gm", text="The inn is a trap")
    party.run("set_gm", member=party.ann.id, gm=True)
    delete(party.gm)
    assert not exists(party.gm)
    assert party.ann.see(bandit)["name"] == "Bandit"
    assert ok(party.ann.get(f"campaigns/{party.id}/notes"))["gm"]["text"] == "The inn is a trap"


def test_private_notes_go_even_from_a_character_that_was_handed_on(party):
    party.ann.do(party.akira, "note", kind="private", text="I stole the fan")
    party.ann.do(party.akira, "note", kind="shared", text="Owes the inn")
    party.gm.do(party.akira, "hand_over", member=party.ben.id)
    delete(party.ann)
    assert [note.text for note in Note.objects.all()] == ["Owes the inn"]
    assert Character.objects.get(pk=party.akira).player_id == party.ben.id


def test_a_character_who_has_played_at_several_tables_goes_from_all(party):
    wanderer = party.ann.create(name="Wanderer")
    party.ann.do(wanderer, "move", campaign=party.id)
    party.ann.do(party.akira, "move")
    party.run("archive", archived=True)
    delete(party.ann)
    assert [one.name for one in Character.objects.all()] == ["Benkei"]
    assert Campaign.objects.count() == 1


@pytest.mark.parametrize("other", [{}, {"is_superuser": True, "is_active": False}])
def test_the_only_working_admin_is_refused(admin, other):
    Person("ren", **other)
    assert "only admin" in delete(admin).text
    assert exists(admin)


def test_one_of_two_admins_may_go(admin):
    Person("ren", is_superuser=True)
    delete(admin)
    assert not exists(admin)
