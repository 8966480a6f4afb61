"""What the service worker is told to keep, and that keeping it leaves no trace."""

from django.test import Client

from nvs_site.web import offline
from sheets.models import Membership

UNSEEN = {"HX-Request": "true", "X-Unseen": "true"}


def browser_of(person):
    client = Client()
    client.force_login(person.player)
    return client


def test_every_tab_of_a_listed_sheet_is_marked_as_its_players_and_has_a_listed_stamp(party):
    alone, ann = party.ann.create(name="Mika"), browser_of(party.ann)
    party.ann.do(party.akira, "damage", amount=1)
    sheets = ann.get("/kept.json").json()["sheets"]
    assert [one["tabs"][0] for one in sheets] == [f"/characters/{n}/" for n in (alone, party.akira)]
    for sheet in sheets:
        for tab in sheet["tabs"]:
            reply = ann.get(tab, headers=UNSEEN)
            assert reply["X-Revision"] in sheet["stamps"]
            bar = reply.text.split("<!--own tabs-->")[1].split("</nav>")[0]
            assert bar.count("<a ") == len(sheet["tabs"])


def test_the_gm_keeps_neither_a_players_sheet_nor_an_npc(party):
    npc, gm = party.gm.create(name="Oni", campaign=party.id, npc=True), browser_of(party.gm)
    assert gm.get("/kept.json").json()["sheets"] == []
    for sheet in (npc, party.akira):
        assert "own tabs" not in gm.get(f"/characters/{sheet}/").text


def test_past_the_limit_those_in_play_come_first(solo, monkeypatch):
    monkeypatch.setattr(offline, "MOST_SHEETS", 2)
    *_, last = [solo.create(name=name) for name in ("Second", "Third", "Archived")]
    solo.do(last, "archive")
    sheets = browser_of(solo).get("/kept.json").json()["sheets"]
    assert [one["name"] for one in sheets] == ["Third", "Second"]


def test_a_tab_fetched_to_be_kept_does_not_count_as_seen(party):
    ann, sheet = browser_of(party.ann), f"/characters/{party.akira}/"
    ann.get(sheet)
    party.gm.do(party.akira, "damage", amount=5)
    seen = list(Membership.objects.values_list("seen_revision"))
    assert not ann.get(sheet, headers=UNSEEN).cookies
    assert list(Membership.objects.values_list("seen_revision")) == seen
    assert "Since you were last here" in ann.get(sheet).text


def test_the_worker_is_the_same_for_everyone_and_is_sent_only_when_it_has_changed(solo):
    worker = Client().get("/worker.js")
    assert browser_of(solo).get("/worker.js").content == worker.content
    assert worker["Cache-Control"] == "no-cache"
    assert Client().get("/worker.js", headers={"If-None-Match": worker["ETag"]}).status_code == 304
