"""What is stored does not depend on Python's names, and is never guessed at."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from rules.body.recovery import rest
from rules.body.weather import set_safe
from rules.core.events import FALLS, Kind
from rules.core.party import for_one
from sheets import models
from sheets.access.seats import seat_at_campaign, seat_at_sheet
from sheets.actions.action import OnTable
from sheets.actions.perform import perform
from sheets.journal import reading, stored
from sheets.operations.tap import Tap
from sheets.storage import keys, shapes
from sheets.storage.unloaded import NotLoaded
from tests.people import ok


def test_a_rule_made_of_steps_saves_the_tables_changes_too(party):
    def nap(table, scene):
        scene.step(set_safe, True)
        return scene.step(for_one, party.akira, rest)

    party.run("safe", safe=False)
    party.ann.do(party.akira, "damage", amount=30)
    perform(seat_at_campaign(party.gm.player, party.id), OnTable("nap", "Nap", nap), Tap(faces=[4]))
    assert (party.gm.table(party.id)["safe"], party.ann.see(party.akira)["hea"]) == (True, 88)


def test_state_that_was_not_loaded_raises(party):
    bare = seat_at_sheet(party.ann.player, party.akira)
    table = bare.loaded().table
    assert table.characters[party.akira].name == "Akira"
    for read in (
        lambda: bare.character,
        lambda: list(table.menu),
        lambda: bool(table.menu),
        lambda: list(table.characters.values()),
        lambda: table.characters.get(party.benkei),
        lambda: party.benkei in table.with_characters().characters,
    ):
        with pytest.raises(NotLoaded):
            read()


def test_a_field_without_a_key_stops_the_start(monkeypatch):
    monkeypatch.setitem(keys.FIRST_KEYS, "menu", "slot name")
    with pytest.raises(ImproperlyConfigured, match="price"):
        shapes.Shape("menu", shapes.MENU.state, shapes.MENU.model)


def test_every_subject_fits_its_column():
    longest = max(len(stored.subject_of(key)) for key in shapes.TABLE.column_of)
    assert longest <= models.Line._meta.get_field("subject").max_length


def test_undo_writes_only_the_columns_that_the_entry_changed(solo):
    solo.do(solo.sheet, "add_item", name="Rope", quantity=3)
    drop = solo.do(solo.sheet, "drop_item", name="Rope", quantity=1)
    models.Item.objects.update(note="Set by a migration")
    ok(solo.undo(drop))
    [rope] = solo.see(solo.sheet)["items"]
    assert (rope["quantity"], rope["note"]) == (3, "Set by a migration")


@pytest.mark.parametrize(
    "meddle",
    [
        lambda: models.Character.objects.update(hansatsu=7),
        lambda: models.Item.objects.update(quantity=9),
        lambda: models.Item.objects.all().delete(),
    ],
)
def test_undo_refuses_a_value_that_is_no_longer_the_recorded_one(solo, meddle):
    bought = solo.do(solo.sheet, "buy", name="Onigiri")
    meddle()
    before = solo.see(solo.sheet)
    assert "changed again" in solo.undo(bought).json()["message"]
    assert solo.see(solo.sheet) == before


def test_undo_refuses_a_key_that_it_does_not_know(solo):
    blow = solo.do(solo.sheet, "damage", amount=1)
    models.Line.objects.filter(entry=blow["entry"]["id"]).update(changes={"luck": [1, 2]})
    assert solo.undo(blow).status_code == 409


def test_a_row_from_before_a_key_gets_the_value_that_is_stated_for_it(monkeypatch):
    monkeypatch.setattr(keys, "ADDED", (keys.Added(3, "items", "cursed", False),))
    dropped = {"items.1": [{"name": "Rope"}, None], "hea": [5, 4]}
    assert stored.upgraded(2, [], dropped)[1] == {
        "items.1": [{"name": "Rope", "cursed": False}, None],
        "hea": [5, 4],
    }


@pytest.mark.parametrize("version", [1, keys.VERSION])
def test_who_fell_can_be_asked_of_old_and_new_entries(party, version):
    party.ann.do(party.akira, "damage", amount=50)
    blow = party.run("damage", amount=55, characters=[party.akira, party.benkei])["entry"]["id"]
    if version == 1:
        models.Entry.objects.filter(pk=blow).update(version=1)
        for line in models.Line.objects.filter(entry=blow):
            line.events = [event[:2] for event in line.events]
            line.save()
    entry = reading.report(blow, party.gm.id, seat_at_campaign(party.gm.player, party.id))
    assert (entry.who(FALLS), entry.who({Kind.HURT})) == (["Akira"], ["Akira", "Benkei"])


def test_a_line_does_not_outlive_its_players_right_to_it(party):
    party.gm.do(party.akira, "damage", amount=1)
    party.ann.do(party.akira, "delete")
    party.ann.do_at(party.id, "leave")
    party.ann.player.delete()
    assert set(models.Line.objects.filter(name="Akira").values_list("player")) == {(None,)}
