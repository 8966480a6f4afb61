"""A note belongs to its author, who can always read and edit it."""

import pytest

from tests.people import ok
from tests.sheets.forms_on_a_page import fields_in

MISHAPS = {
    "deleted by its new player": lambda p: (
        p.gm.do(p.akira, "hand_over", member=p.ben.id),
        p.ben.do(p.akira, "delete"),
    ),
    "taken away by its new player": lambda p: (
        p.gm.do(p.akira, "hand_over", member=p.ben.id),
        p.ben.do_at(p.id, "leave"),
    ),
    "deleted": lambda p: p.ann.do(p.akira, "delete"),
    "the campaign is deleted": lambda p: p.run("delete"),
    "the campaign is archived": lambda p: p.run("archive"),
}


def texts(person):
    return [note["text"] for note in ok(person.get("notes"))["notes"]]


@pytest.mark.parametrize("mishap", MISHAPS)
@pytest.mark.parametrize(("who", "kind"), [("ann", "private"), ("gm", "shared"), ("gm", "gm")])
def test_whatever_becomes_of_the_sheet(party, mishap, who, kind):
    author = getattr(party, who)
    author.do(party.akira, "note", kind=kind, text="I am the spy")
    MISHAPS[mishap](party)
    assert "I am the spy" in author.page("/notes/")
    address = f"/notes/{ok(author.get('notes'))['notes'][0]['id']}/"
    fields = fields_in(author.dialog(address)) | {"text": "I was the spy"}
    assert author.tap(address, **fields)["HX-Redirect"] == "/notes/"
    assert texts(author) == ["I was the spy"]
    assert texts(party.ben) == []


def test_a_private_note_is_edited_in_place_after_a_hand_over(party):
    party.ann.do(party.akira, "note", kind="private", text="One")
    party.gm.do(party.akira, "hand_over", member=party.ben.id)
    party.ann.do(party.akira, "note", kind="private", text="Two", version=1)
    assert texts(party.ann) == ["Two"]
    assert party.ann.attempt(party.akira, "note", text="Shared").status_code == 403


def test_an_author_keeps_their_own_words_and_learns_nobody_elses(party):
    party.ann.do(party.akira, "note", text="Hers")
    party.gm.do(party.akira, "hand_over", member=party.ben.id)
    party.ann.do_at(party.id, "leave")
    party.ben.do(party.akira, "note", text="His", version=1)
    [note] = ok(party.ann.get("notes"))["notes"]
    ok(party.ann.post(f"notes/{note['id']}", {"text": "Hers still", "version": note["version"]}))
    assert ok(party.ben.get(f"characters/{party.akira}/notes"))["shared"]["text"] == "His"


def test_a_note_that_others_read_is_edited_where_it_is(party):
    party.ann.do(party.akira, "note", text="Hers")
    [note] = ok(party.ann.get("notes"))["notes"]
    assert party.ann.browser.get(f"/notes/{note['id']}/").url.endswith("/do/note/?kind=shared")
    assert party.ann.post(f"notes/{note['id']}", {"text": "x", "version": 1}).status_code == 409


def test_a_stale_version_of_ones_own_note_is_refused(solo):
    solo.do(solo.sheet, "note", kind="private", text="One")
    [note] = ok(solo.get("notes"))["notes"]
    assert solo.post(f"notes/{note['id']}", {"text": "Two", "version": 0}).status_code == 409


def test_shared_notes_are_not_offered_on_an_npc(party):
    assert "Shared notes" not in party.gm.page(f"/characters/{party.npc()}/story/")
