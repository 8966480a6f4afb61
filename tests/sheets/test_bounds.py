"""The work of one request is bounded, and nothing that is sent back grows with what is stored."""

import csv
import io
from zipfile import ZipFile

import pytest

from nvs_site.accounts.export import export_account
from rules.core import dice
from sheets import limits, models
from sheets.access.seats import seat_at_sheet
from sheets.journal import reading
from sheets.operations import sweeping
from sheets.storage.prepared import prepared
from sheets.storage.unloaded import at_hand
from tests.people import BASE, ok


@pytest.fixture
def blizzard(party):
    for sheet in (party.akira, party.benkei):
        party.gm.do(sheet, "edit", base={"sta": 999})
    party.run("weather", weather="cold")
    return party


def test_a_skip_of_too_many_dice_is_refused_whole(blizzard, monkeypatch):
    monkeypatch.setattr(dice, "MOST_DICE", 100)
    reply = blizzard.gm.attempt_at(blizzard.id, "advance", hours=51)
    assert "Pass less time at once" in reply.json()["message"]
    assert blizzard.run("advance", hours=50)["campaign"]["hour"] == 58


@pytest.mark.parametrize("pairs", [70, 200_000])
def test_typed_dice_that_tie_without_end_are_refused(party, pairs):
    reply = party.ann.attempt(party.akira, "drink", *[1] * 2 * pairs, 6, 1, name="Shochu")
    assert reply.status_code in (400, 413)
    fight = party.gm.attempt_at(
        party.id, "start_fight", *[1] * 140, 2, 1, characters=[party.akira, party.benkei]
    )
    assert "tie more than" in fight.json()["message"]


def test_the_details_of_a_long_skip_are_short_and_the_csv_has_every_die(blizzard):
    entry = blizzard.run("advance", hours=2_000)["entry"]
    assert len(entry["rolls"]) == 4_000
    assert len(blizzard.gm.dialog(f"/journal/{entry['id']}/")) < 30_000
    assert blizzard.gm.page(f"/campaigns/{blizzard.id}/journal.csv").count("Odds & Evens") == 4_000


def test_a_page_of_the_apis_journal_stops_at_so_many_dice(blizzard, monkeypatch):
    monkeypatch.setattr(reading, "MOST_DICE", 25)
    for _ in range(3):
        blizzard.run("advance", hours=5)
    assert len(ok(blizzard.gm.get(f"campaigns/{blizzard.id}/journal"))["entries"]) == 2


def test_a_campaigns_sheets_have_room_for_so_many_items(party, monkeypatch):
    monkeypatch.setattr(limits, "ITEMS_PER_CAMPAIGN", 2)
    npc, alone = party.npc(), party.ann.create()
    for sheet in (party.akira, npc, alone):
        (party.ann if sheet == alone else party.gm).do(sheet, "add_item", name="Rope")
    for reply in (
        party.ben.attempt(party.benkei, "add_item", name="Rope"),
        party.gm.attempt(npc, "copy"),
        party.ann.attempt(alone, "move", campaign=party.id),
    ):
        assert "room for 2 items" in reply.json()["message"]
    party.ann.do(party.akira, "add_item", name="Rope")


def test_a_fight_of_two_loads_only_those_two(party):
    bandit = party.npc()
    party.run("start_fight", 12, 1, characters=[party.akira, bandit])
    table = seat_at_sheet(party.ann.player, party.akira).loaded().table
    assert [one.id for one in at_hand(table)] == [party.akira, bandit]


@pytest.mark.parametrize("whose", ["campaigns/{id}", "characters/{akira}"])
def test_a_csv_that_comes_in_pieces_has_each_line_once(party, monkeypatch, whose):
    for amount in range(1, 8):
        party.run("damage", amount=amount, characters=[party.akira, party.benkei])
    path = f"{whose.format(**vars(party))}/journal.csv"
    whole = party.gm.get(path).text
    monkeypatch.setattr(reading, "LINES_AT_ONCE", 3)
    for name in ("_sheet_lines_from", "_campaign_lines_from"):
        build = getattr(reading, name).__wrapped__
        monkeypatch.setattr(reading, name, prepared(build))
    assert party.gm.get(path).text == whole
    assert len(list(csv.reader(io.StringIO(whole)))) == (17 if "campaigns" in whose else 9)


def test_an_export_goes_on_past_what_is_deleted_meanwhile(party):
    second = party.ann.create(name="Second")
    pieces = export_account(party.ann.player)
    begun = b"".join(next(pieces) for _ in range(2))
    party.ann.do(second, "delete")
    party.run("delete")
    names = ZipFile(io.BytesIO(begun + b"".join(pieces))).namelist()
    assert any("akira" in name for name in names) and not any("second" in name for name in names)


def test_a_deletion_that_is_cut_short_is_out_of_reach_and_is_swept_later(party, monkeypatch):
    for number in range(5):
        party.ann.create(name=f"Ronin {number}", campaign=party.id)
    npc = party.npc()
    party.run("start_fight", characters=[party.akira, npc])
    with monkeypatch.context() as killed:
        killed.setattr(sweeping, "sweep", lambda: None)
        party.run("delete")
        party.ann.do(party.akira, "delete")
    assert party.gm.get(f"characters/{npc}").status_code == 404
    assert len(ok(party.ann.get("characters"))["characters"]) == 5
    sweeping.sweep()
    assert not models.Campaign.objects.filter(abandoned=True).exists()
    assert models.Character.objects.count() == 6
    assert not models.Line.objects.filter(entry__campaign=None, character=None).exists()
    assert not models.Entry.objects.filter(lines=None).exists()
    assert "Control Roll" not in str(party.ben.journal(party.benkei))


def test_the_home_page_shows_so_many_sheets_at_a_time(solo):
    for number in range(25):
        solo.create(name=f"Ronin {number}", base=BASE)
    assert (solo.page("/").count('class="card '), solo.page("/", page=2).count('class="card ')) == (
        24,
        2,
    )
    assert len(ok(solo.get("characters"))["characters"]) == 26
