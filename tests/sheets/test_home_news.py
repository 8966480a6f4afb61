"""The home page marks what is new, and what waits on you."""

from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from sheets.models import Waiting
from tests.people import ok
from tests.sheets.visiting import soup


def news(person):
    marked = soup(person.page("/")).select(".doors a:has(.tag) small:last-child")
    return [one.get_text() for one in marked]


def calls(person):
    found = soup(person.page("/")).select("#calls li")
    return [(next(one.strings), one.a["href"]) for one in found]


def test_news_is_what_others_did_since_the_last_look(party):
    board = f"/campaigns/{party.id}/"
    party.ann.page(board)
    party.ann.do(party.akira, "damage", amount=1)
    ok(party.gm.undo(party.run("advance", hours=2)))
    assert news(party.ann) == []

    party.run("advance", hours=8)
    party.ann.do(party.akira, "damage", amount=1)
    assert news(party.ann) == news(party.ann) == ["8 hours pass · gm"]
    assert news(party.gm) == ["Hurt · ann"]

    party.ann.page(board)
    assert news(party.ann) == []


def test_what_an_open_page_showed_is_not_news(party):
    party.ann.page(sheet := f"/characters/{party.akira}/")
    party.run("advance", hours=8)
    party.ann.dialog(sheet)  # as the page refreshes itself
    assert news(party.ann) == []


def test_nothing_tells_of_a_secret(party):
    ghost = party.npc("Ghost", hidden=True)
    for _ in ("with news", "with none"):
        before = soup(party.ann.page("/")).main
        party.run("story", text="The monk is a spy", secret=True)
        party.run("roll", formula="1D6", secret=True)
        party.gm.attempt(ghost, "edit", hea=0)
        party.npc("Wraith", hidden=True)
        assert soup(party.ann.page("/")).main == before
        party.ann.page(f"/campaigns/{party.id}/")
    assert news(party.ann) == []


def test_hours_wait_on_their_player_until_they_are_spent(party):
    party.run("grant_downtime", hours=8)
    assert calls(party.ann) == [("Akira has 8 hours of downtime", f"/characters/{party.akira}/")]
    assert calls(party.gm) == []
    party.ann.do(party.akira, "spend_downtime", hours=8)
    assert calls(party.ann) == []
    party.run("archive")
    assert calls(party.ben) == []


def test_a_test_waits_on_its_player_and_the_gm(party, solo):
    for person, sheet in ((party.ann, party.akira), (solo, solo.sheet)):
        person.do(sheet, "edit", hea=0)
        assert calls(person) == [("Akira owes a Fortitude Test", f"/characters/{sheet}/")]
    assert (calls(party.gm), calls(party.ben)) == (calls(party.ann), [])


def test_a_die_waits_on_the_one_who_is_asked_for_it(party):
    party.gm.attempt_at(party.id, "attribute_test", attribute="awa", ask=[party.akira])
    assert calls(party.ann) == [("Your die is wanted: A test", f"/characters/{party.akira}/")]
    assert calls(party.gm) == calls(party.ben) == []
    Waiting.objects.update(heard_at=timezone.now() - timedelta(days=1))
    assert calls(party.ann) == []


def keep_the_gm_waiting(party, campaign):
    goro = party.gm.create(name="Goro", campaign=campaign)
    party.gm.do(goro, "played_by", name="Ann")
    party.ann.do(goro, "claim")
    party.gm.do_at(campaign, "house_rules", strict=True)
    party.ann.create(name="Kenji", campaign=campaign)


def test_a_claim_and_a_character_at_the_door_wait_on_the_gm(party):
    keep_the_gm_waiting(party, party.id)
    people = f"/campaigns/{party.id}/people/"
    assert calls(party.gm) == [
        ("Goro has been claimed", people),
        ("Kenji asks to be let in", people),
    ]
    assert calls(party.ann) == calls(party.ben) == []
    party.run("archive")
    assert calls(party.gm) == []


def test_more_campaigns_cost_no_more_queries(party):
    def queries():
        with CaptureQueriesContext(connection) as made:
            party.gm.page("/")
        return len(made)

    party.gm.page("/")
    few = queries()
    for _ in range(3):
        other = ok(party.gm.post("campaigns", {"name": "Kyoto"}))["id"]
        code = ok(party.gm.post(f"campaigns/{other}/invites"))["code"]
        ok(party.ann.post(f"invites/{code}/accept"))
        keep_the_gm_waiting(party, other)
        party.ann.do_at(other, "story", text="Rain")

    assert (len(news(party.gm)), len(calls(party.gm))) == (4, 6)
    assert queries() == few


def test_an_imported_journal_is_not_news(party, solo):
    party.ann.do(party.akira, "damage", amount=7)
    ok(solo.post("campaigns/import", party.gm.get(f"campaigns/{party.id}/export").content))
    assert news(solo) == []
