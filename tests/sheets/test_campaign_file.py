"""A campaign moves in one file."""

import base64
import json
import random
import threading
import tracemalloc
from functools import partial

import pytest
from django.conf import settings as site
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nvs_site.server import housekeeping
from sheets import limits
from sheets.files.campaign import importing, pieces, writing
from sheets.models import Campaign, Character, Entry, Line, Note, OwnNote, Portrait
from sheets.operations import sweeping
from tests.people import Party, ok
from tests.sheets.moved import as_shown, whole_journal
from tests.sheets.random_play import RandomPlay, everything_stored


def export(party, **query):
    response = party.gm.get(f"campaigns/{party.id}/export", **query)
    assert response.status_code == 200, response.content
    return response.content


def move(party):
    response = party.stranger.post("campaigns/import", export(party))
    assert response.status_code == 201, response.content
    return response.json()


def reading(person):
    def get(address):
        path, _, before = address.partition("?before=")
        return ok(person.get(path, **{"before": before} if before else {}))

    return get


def shown(person, campaign, **how):
    return as_shown(reading(person), campaign, **how)


def ids_in(table):
    return [one["id"] for one in table["characters"]]


def invited(party, copy, person):
    code = ok(party.stranger.post(f"campaigns/{copy['id']}/invites"))["code"]
    ok(person.post(f"invites/{code}/accept"))


def stored():
    models = (Campaign, Character, Entry, Line, Note, OwnNote, Portrait)
    return [model.objects.count() for model in models]


@pytest.fixture
def played(party, jpeg):
    """In a fight, in its second session, with something of everything."""
    gm, ann = party.gm, party.ann
    party.run("start_session", title="The ford")
    party.spy, old, party.bandit = party.npc("Spy", hidden=True), party.npc("Old"), party.npc()
    gm.do(old, "archive")
    for sheet in (party.akira, party.spy, party.bandit):
        ok(gm.post(f"characters/{sheet}/portrait/upload", jpeg()))
    ann.do(party.akira, "add_item", name="Straw")
    ann.do(party.akira, "add_item", name="Katana", kind="weapon", attack_points=6)
    ann.do(party.akira, "drop_item", name="Straw")
    ann.do(party.akira, "roll", formula="2D6", reason="Why " * 49)
    gm.do(party.akira, "promote", belt="White", experience=0, hea=3)
    party.run("story", text="The monk is a traitor.", secret=True)
    ann.do_at(party.id, "story", text="服部 crosses the river.")
    party.run("end_session", experience=5)
    ann.do(party.akira, "note", kind="shared", text="We owe the inn")
    ann.do(party.akira, "note", kind="private", text="Ann's own plot")
    gm.do(party.spy, "note", kind="gm", text="Works for the monk")
    party.run("note", kind="gm", text="Rain next time")
    party.run("note", kind="party", text="Buy rope")
    ok(gm.post("bestiary/import", b"Wolf 60/3/1/2/2/2/3/3/1, Bite 4"))
    party.run(
        "plan_encounter", name="Howls", creatures=[{"name": "Wolf", "count": 2}], notes="Dusk"
    )
    party.run("start_session")
    party.run("start_fight", 12, 5, 2, characters=[party.akira, party.benkei, party.bandit])
    party.run("attack", 6, 1, target=party.bandit, weapon="Katana")
    gm.do(party.benkei, "add_effect", name="Dazzled", rounds=2, change_awa=-1)
    return party


class Play(RandomPlay):
    def on_a_campaign(self):
        return [
            *super().on_a_campaign(),
            ("journey", {"days": 2, "characters": self.some()}),
            ("camp", {"sheltered": self.coin()}),
            *[("resume", {})] * 2,
            *[(self.random.choice(["start_session", "end_session"]), {})] * 2,
            ("story", {"text": "A crow calls.", "secret": self.coin()}),
        ]


@settings(
    max_examples=3,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(seed=st.integers(0, 2**32), steps=st.integers(20, 50))
def test_a_moved_campaign_plays_on_the_same_with_the_same_dice(played, monkeypatch, seed, steps):
    def play(person, campaign, seed, steps):
        game = Play(seed, monkeypatch, person, campaign, ids_in(person.table(campaign)))
        return [game.step().status_code for _ in range(steps)]

    with transaction.atomic():
        play(played.gm, played.id, seed, steps)
        here, there = (played.gm, played.id), (played.stranger, move(played)["id"])
        assert play(*there, seed + 1, 25) == play(*here, seed + 1, 25)
        assert shown(*there) == shown(*here)
        transaction.set_rollback(True)


def test_a_row_is_the_one_that_the_journal_knew(played):
    akira = ids_in(move(played))[0]
    entry = played.stranger.do(akira, "drop_item", name="Katana")["entry"]
    assert list(entry["lines"][0]["changes"]) == ["items.2"]


def test_a_player_reads_the_same_after_the_move_and_no_secret(played):
    copy = move(played)
    invited(played, copy, played.ben)
    seen = shown(played.ben, copy["id"], gm=False)
    assert seen == shown(played.ben, played.id, gm=False)
    assert "服部" in seen["sessions"][1]["recap"]
    assert not any(secret in str(seen) for secret in ("traitor", "Spy"))
    assert ok(played.ben.get(f"campaigns/{copy['id']}/journal", q="traitor"))["entries"] == []
    assert ok(played.stranger.get(f"campaigns/{copy['id']}/journal", q="traitor"))["entries"]


def test_notes_portraits_and_players_names_come_along(played):
    mine = played.gm.create(campaign=played.id, name="Mine")
    played.gm.do(mine, "note", kind="private", text="The GM's own plot")
    assert b"own plot" not in export(played, private="false")
    copy, gm = move(played), played.stranger
    for old, new in zip(ids_in(played.gm.table(played.id)), ids_in(copy), strict=True):
        for part in ("portrait", "notes"):
            assert (
                gm.get(f"characters/{new}/{part}").content.replace(
                    b'"private":{"text":"","version":0},', b""
                )
                == played.gm.get(f"characters/{old}/{part}").content
            )
    assert ok(gm.get(f"campaigns/{copy['id']}/notes")) == ok(
        played.gm.get(f"campaigns/{played.id}/notes")
    )
    held = Character.objects.filter(campaign=copy["id"], player=gm.id).order_by("pk")
    assert list(held.values_list("played_by", flat=True)) == ["ann", "ben", "gm"]
    again = json.loads(gm.get(f"campaigns/{copy['id']}/export").content)
    assert [one["played_by"] for one in again["characters"]][:2] == ["ann", "ben"]
    assert len(again["portraits"]) == 1
    back = ok(played.gm.post("campaigns/import", again))["characters"]
    assert [one["played_by"] for one in back if not one["npc"]] == ["ann", "ben", None]


def test_the_file_has_nothing_that_the_gm_could_not_read(played):
    elsewhere = played.ben.create(name="Ronin")
    played.ben.do(elsewhere, "gain", amount=9, reason="A bribe from the Shogun")
    played.ben.do(elsewhere, "move", campaign=played.id)
    played.run("webhook", url=f"{site.WEBHOOK_PREFIXES[0]}1/hush")
    file = export(played).decode()
    assert "Ronin" in file
    for secret in (
        "hush",
        "Shogun",
        "Ann's own",
        played.code,
        played.gm.token,
        played.gm.player.password,
    ):
        assert secret not in file


def test_whoever_claims_a_character_reads_its_old_journal_and_takes_it_along(played):
    copy = move(played)
    akira, before = ids_in(copy)[0], [one["text"] for one in played.ann.journal(played.akira)]
    invited(played, copy, played.ann)
    played.ann.do(akira, "claim")
    played.stranger.do(akira, "answer_claim", member=played.ann.id)
    played.ann.do(akira, "move")
    assert [one["text"] for one in played.ann.journal(akira)][-len(before) :] == before


def test_a_trip_that_stopped_early_and_a_downtime_go_on(party, monkeypatch):
    party.gm.do(party.akira, "edit", base={"sta": 1})
    party.run("weather", weather="cold")
    monkeypatch.setattr("sheets.operations.tap.fair_die", lambda sides: 2)
    assert party.run("journey", days=2, characters=[party.akira])["campaign"]["stopped"]
    places = (party.gm, party.id), (party.stranger, move(party)["id"])
    for gm, campaign in places:
        gm.do_at(campaign, "weather", weather="mild")
        gm.do(ids_in(gm.table(campaign))[0], "treat")
        gm.do_at(campaign, "resume")
    assert shown(*places[0]) == shown(*places[1])
    party.run("grant_downtime", hours=48)
    party.ann.do(party.akira, "spend_downtime", hours=5)
    assert [one["downtime"] for one in move(party)["characters"]] == [43, 48]


def test_one_who_left_in_mid_fight_keeps_their_tally_and_an_encounter_starts(played, monkeypatch):
    played.ann.do(played.akira, "move")
    places = (played.gm, played.id), (played.stranger, move(played)["id"])
    for gm, campaign in places:
        monkeypatch.setattr("sheets.operations.tap.fair_die", partial(random.Random(1).randint, 1))
        assert "Akira, now gone, dealt 10" in gm.do_at(campaign, "end_fight")["entry"]["text"]
        gm.do_at(campaign, "start_encounter", name="Howls")
    assert shown(*places[0]) == shown(*places[1])


def test_what_was_imported_cannot_be_undone_and_what_follows_can(played):
    copy, gm = move(played), played.stranger
    before = everything_stored()
    ok(gm.undo(gm.do_at(copy["id"], "end_turn")))
    for entry in whole_journal(reading(gm), copy["id"]):
        assert gm.undo({"entry": entry}).status_code == 409
    assert everything_stored() == before


def test_a_session_with_no_entry_left_keeps_its_place(party):
    for title in ("One", "Two", "Three"):
        entry = party.run("story", text="Snow.")["entry"]["id"]
        party.run("mark_session", entry=entry, title=title)
    party.run("edit_story", entry=entry - 1, text="")
    assert shown(party.stranger, move(party)["id"]) == shown(party.gm, party.id)


def test_an_export_with_no_room_for_all_says_so_and_can_be_imported(played, monkeypatch):
    monkeypatch.setattr(limits, "CAMPAIGN_FILE_BYTES", len(export(played)) - 2_000)
    response = played.gm.get(f"campaigns/{played.id}/export")
    file = json.loads(response.content)
    assert len(response.content) <= limits.CAMPAIGN_FILE_BYTES
    assert "(in part).json" in response["Content-Disposition"]
    copy = shown(played.stranger, move(played)["id"])
    assert f"only the newest {len(file['journal'])} " in copy["journal"][0]["text"]
    assert [one["title"] for one in copy["sessions"]] == ["", "The ford"]
    monkeypatch.setattr(limits, "CAMPAIGN_FILE_BYTES", 5_000)
    assert "do not fit" in played.gm.get(f"campaigns/{played.id}/export").json()["message"]


def test_one_who_plays_alone_has_no_campaign_to_move(solo):
    assert solo.get(f"campaigns/{solo.see(solo.sheet)['campaign']}/export").status_code == 409


def at(*path, **values):
    def spoil(raw):
        part = file = json.loads(raw)
        for step in path:
            part = part[step]
        part.update(values)
        return json.dumps(file)

    return spoil


def line(**values):
    return at("journal", 0, lines=[{"name": "Akira", **values}])


def twice(name):
    return lambda raw: at(**{name: json.loads(raw)[name] * 2})(raw)


TABLE, SHEET = ("campaign", "table"), ("characters", 0, "sheet")
BAD_FILES = {
    "cut short": lambda raw: raw[:-200],
    "not a campaign exported from this app": lambda raw: b"\x89PNG\r\n\x1a\n\x00\x81",
    "It is a character’s file": at(format="nvs-character"),
    "not whole, valid JSON": lambda raw: raw.replace(b'"notes":', b'"notes"'),
    "newer release": at(version=99, journal={}),
    "limit of 50 MB": lambda raw: raw.ljust(limits.CAMPAIGN_FILE_BYTES + 1),
    "not in UTF-8": lambda raw: raw.decode().encode("cp932", "replace"),
    "a NUL": at("journal", 0, title="\0"),
    "nested too deep": lambda raw: b'{"journal":' + b"[" * 100_000,
    "has no “sessions”": lambda raw: raw.replace(b'"sessions"', b'"evenings"'),
    "a list of up to 500 objects": at(characters=[{}] * 501),
    "is over 4 MB": at("campaign", name="x" * 5_000_000),
    "“hea”: Enter a whole number from 0 to 9,999": at(*SHEET, hea=10_000),
    "for Akira, a coma goes with HEA below 10": at(*SHEET, hea=5),
    "only an NPC is hidden": at(*SHEET, hidden=True),
    "has the id of another": twice("characters"),
    "“march”": at(*TABLE, march=24),
    "a trip is a skip": at(*TABLE, trip="voyage"),
    "the turn is a combatant's": at(*TABLE, fight_turn=999),
    "those in a fight are at the table": at(*TABLE, "combatants", -1, slot=10**9),
    "needs a higher “slot”": at(*TABLE, "menu", 1, slot=1),
    "has no place of its own": at("notes", 0, character=999),
    "has the name of another": twice("encounters"),
    "“count”": at("encounters", 0, "creatures", 0, count=61),
    "overlaps another": twice("sessions"),
    "Row 1 of “portraits” is damaged": at("portraits", 0, jpeg=base64.b64encode(b"hi").decode()),
    "someone who is not here": at("portraits", 0, characters=[999]),
    "newest entry must come first": at("journal", 0, id=1),
    "date value out of range": at("journal", 0, at="0001-01-01T00:00:00+05:00"),
    "length >= 1": lambda raw: raw.replace(b'"name":"Straw"', b'"name":""'),
    "who is not in the file": line(character=999),
    "no “player” to change": line(changes={"player": [1, 2]}),
    "<= 9999": line(changes={"hea": [1, 10_000]}),
    "missing required field": line(changes={"items.1": [None, {"name": "Rope"}]}),
    "A die of 6 sides shows 7": line(events=[["Rolls.", [[0, 6, 7, False, "gm", ""]], ""]]),
    "A promotion changes no belt": line(events=[["Rises.", [], "promoted"]]),
}


def test_a_bad_file_is_named_for_what_it_is_and_leaves_nothing(played):
    raw, before = export(played), (stored(), everything_stored())
    for cause, spoil in BAD_FILES.items():
        response = played.stranger.post("campaigns/import", spoil(raw))
        assert (response.status_code in (400, 413), cause in response.json()["message"]) == (
            True,
            True,
        ), (cause, response.json())
        assert (stored(), everything_stored()) == before, cause
    assert "Import a campaign" in played.gm.post("characters/import", raw).json()["message"]


def test_a_file_as_editors_save_it_is_the_same_campaign(played):
    text, expected = export(played).decode(), shown(played.gm, played.id)
    for saved in (
        text.replace("\n", "\r\n").encode("utf-8-sig"),
        text.encode("utf-16"),
        json.dumps(json.loads(text, parse_int=float), sort_keys=True, indent=2),
    ):
        copy = ok(played.stranger.post("campaigns/import", saved))
        assert shown(played.stranger, copy["id"]) == expected


def test_millions_of_pieces_are_refused_unkept(party):
    raw = at(journal=[{}] * 1_000_000)(export(party)).encode()
    tracemalloc.start()
    try:
        with pytest.raises(Exception, match="up to 200,000 objects"):
            pieces.Pieces(raw).of("journal")
        assert tracemalloc.get_traced_memory()[1] < 12 * limits.MB
    finally:
        tracemalloc.stop()


def test_an_import_shows_only_once_it_is_whole(played, monkeypatch):
    seen, keep_sessions = [], importing._keep_sessions

    def meanwhile(*arguments):
        sweeping.sweep()
        seen.extend(ok(played.stranger.get(part))[part] for part in ("campaigns", "characters"))
        keep_sessions(*arguments)

    monkeypatch.setattr(importing, "JOURNAL_BYTES_AT_ONCE", 2_000)
    monkeypatch.setattr(importing, "_keep_sessions", meanwhile)
    assert shown(played.stranger, move(played)["id"]) == shown(played.gm, played.id)
    assert seen == [[], []]


def test_a_refused_repeated_or_killed_import_leaves_nothing(played, monkeypatch):
    def killed(*_):
        raise SystemExit

    raw, gm = export(played), played.stranger
    made, before = ok(gm.post("campaigns/import?key=k", raw))["id"], stored()
    with monkeypatch.context() as crowded:
        crowded.setattr(limits, "CHARACTERS_PER_ACCOUNT", 3)
        assert ok(gm.post("campaigns/import?key=k", raw))["id"] == made
        assert "room for 3 characters" in gm.post("campaigns/import", raw).json()["message"]
    assert stored() == before
    with monkeypatch.context() as dying, pytest.raises(SystemExit):
        dying.setattr(importing, "_arrive", killed)
        dying.setattr(sweeping, "clear_unseated", killed)
        gm.post("campaigns/import", raw)
    assert stored() != before
    monkeypatch.setattr(housekeeping, "LONGEST_IMPORT_S", 0)
    housekeeping.clear_away()
    assert stored() == before


@pytest.mark.django_db(transaction=True)
def test_an_export_is_of_one_moment_and_holds_up_no_tap(monkeypatch):
    party, notes = Party(), writing._notes

    def blow():
        party.ann.do(party.akira, "damage", amount=7)
        connection.close()

    def meanwhile(seat, private):
        (tap := threading.Thread(target=blow)).start()
        tap.join()
        return notes(seat, private=private)

    monkeypatch.setattr(writing, "_notes", meanwhile)
    assert b"Takes 7 damage" not in export(party)
    assert party.ann.see(party.akira)["hea"] == 103


def test_the_pages_download_and_import_and_show_a_bad_files_cause_at_the_field(party):
    settings_tab, address = f"/campaigns/{party.id}/settings/", f"/campaigns/{party.id}/export.json"
    assert [address in one.page(settings_tab) for one in (party.gm, party.ann)] == [True, False]
    file = party.gm.page(address).encode()

    def send(raw):
        return party.ben.tap("/campaigns/import/", _form=1, file=SimpleUploadedFile("a.json", raw))

    assert "cut short" in send(file[:99]).text.partition('id="id_file_error"')[2]
    larger_than_other_files = file.ljust(limits.UPLOAD_BYTES + 1)
    assert "Benkei" in party.ben.page(send(larger_than_other_files)["HX-Redirect"])
