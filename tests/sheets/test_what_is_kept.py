"""What stays, and in what order, when notes are written over and sheets are moved or copied."""

import pytest

from tests.people import ok
from tests.sheets.forms_on_a_page import fields_in
from tests.sheets.visiting import soup


def own(person):
    return ok(person.get("notes"))["notes"]


@pytest.mark.parametrize("the_gms", ["", "Mine now"])
def test_a_note_that_another_wrote_over_is_edited_as_its_authors_own(party, the_gms):
    party.ann.do(party.akira, "note", text="A saga")
    party.gm.do(party.akira, "note", text=the_gms, version=1)
    address = f"/notes/{own(party.ann)[0]['id']}/"
    fields = fields_in(party.ann.dialog(address))
    assert fields["text"] == "A saga"

    party.ann.tap(address, **fields | {"text": "A saga, and more"})
    assert [note["text"] for note in own(party.ann)] == ["A saga, and more"]
    assert ok(party.gm.get(f"characters/{party.akira}/notes"))["shared"]["text"] == the_gms


@pytest.mark.parametrize(
    ("the_gms", "hers", "kept"),
    [
        ("", "One line", ["One line", "A saga"]),
        ("", "A saga again", ["A saga again"]),
        ("A saga. Is it?", "One line", ["One line"]),
    ],
)
def test_writing_on_the_sheet_loses_no_words_that_were_out_of_sight(party, the_gms, hers, kept):
    party.ann.do(party.akira, "note", text="A saga")
    party.gm.do(party.akira, "note", text=the_gms, version=1)
    party.ann.do(party.akira, "note", text=hers, version=2)
    assert [note["text"] for note in own(party.ann)] == kept


def test_a_note_that_was_set_aside_can_be_emptied(party):
    for version, (author, text) in enumerate([(party.ann, "A"), (party.gm, ""), (party.ann, "B")]):
        author.do(party.akira, "note", text=text, version=version)
    aside = own(party.ann)[-1]
    ok(party.ann.post(f"notes/{aside['id']}", {"text": "", "version": aside["version"]}))
    assert [note["text"] for note in own(party.ann)] == ["B"]


def test_two_notes_on_one_sheet_are_told_apart_by_their_headings(party):
    for kind in ("shared", "private"):
        party.ann.do(party.akira, "note", kind=kind, text="Words")
    headings = [one.text for one in soup(party.ann.page("/notes/")).select(".panel h2")]
    assert headings == ["Private notes on Akira", "Shared notes on Akira"]


@pytest.mark.parametrize(("rule", "left"), [(0, 0), (8, 8), (48, 30)])
def test_a_wait_for_a_rest_is_no_longer_than_the_new_tables(party, rule, left):
    party.run("house_rules", rest_wait=30)
    party.ann.do(party.akira, "damage", amount=50)
    party.ann.do(party.akira, "rest")
    other = ok(party.ann.post("campaigns", {"name": "Other", "rest_wait": rule}))["id"]
    assert party.ann.do(party.akira, "move", campaign=other)["character"]["rest_wait"] == left


def test_a_copied_npc_keeps_the_effects_that_last_until_removed(party):
    oni = party.npc("Oni")
    party.gm.do(oni, "add_effect", name="Dazzled", change_awa=-1, hours=2)
    party.gm.do(oni, "add_effect", name="Thick hide", change_def=2)
    party.gm.do(oni, "copy")
    copy = party.gm.table(party.id)["characters"][-1]
    assert (copy["name"], [one["name"] for one in copy["effects"]]) == ("Oni 2", ["Thick hide"])


def test_the_home_page_lists_names_as_people_sort_them(party):
    names = ["Émile", "ronin 2", "Ronin 10", "Zed"]
    for name in (names[2], names[0], names[3], names[1]):
        party.stranger.create(name=name)
        last = ok(party.stranger.post("campaigns", {"name": f"{name}’s table"}))["id"]
    home = party.stranger.page("/")
    assert sorted(names, key=home.index) == names
    assert sorted(names, key=lambda name: home.index(f"{name}’s table")) == names
    assert sorted(
        [names[0], *names[2:]], key=party.stranger.page("/characters/new/", campaign=last).index
    ) == [names[0], *names[2:]]
