import base64
import json
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from sheets.files import history
from sheets.models import Character
from sheets.storage import loading, shapes
from tests.people import Person, ok
from tests.sheets.random_play import RandomPlay


def export(person, sheet):
    return person.get(f"characters/{sheet}/export").content


def essence(sheet):
    """All of a character but which row and table they are in."""
    one = loading.load_characters("id", sheet)[sheet]
    lists = {
        name: tuple(replace(row, slot=0) for row in getattr(one, name))
        for name in shapes.CHARACTER.lists
    }
    return replace(one, id=0, player_id=None, downtime_hours=0, fight_damage=0, **lists)


@pytest.mark.parametrize("seed", range(4))
def test_export_then_import_is_the_same_character_in_any_state(party, monkeypatch, seed):
    game = RandomPlay(seed, monkeypatch, party.gm, party.id, [party.akira, party.benkei])
    states = set()
    for _ in range(14):
        for _ in range(9):
            game.step()
        sheet = game.random.choice(game.characters)
        copy = ok(party.stranger.post("characters/import", export(party.gm, sheet)))
        assert essence(copy["id"]) == essence(sheet)
        states.add(tuple(copy["conditions"]))
    assert len(states) >= 2


def test_notes_portrait_history_and_the_hour_come_along(solo, jpeg):
    solo.do(solo.sheet, "damage", amount=105)
    solo.do(solo.sheet, "admit", 12)
    solo.do_at(solo.see(solo.sheet)["campaign"], "advance", hours=30)
    for kind in ("shared", "private"):
        solo.do(solo.sheet, "note", kind=kind, text=f"My {kind} note")
    ok(solo.post(f"characters/{solo.sheet}/portrait/upload", jpeg()))
    first = json.loads(export(solo, solo.sheet))
    assert first["history"][1]["text"] == "Takes 105 damage. Falls into a coma."

    other = Person("other")
    copy = ok(other.post("characters/import", first))
    second = json.loads(export(other, copy["id"]))
    assert second["history"].pop()["title"] == "Imported"
    assert second == first
    assert other.undo({"entry": other.journal(copy["id"])[1]}).status_code == 409
    assert (
        other.do_at(copy["campaign"], "advance", hours=546)["campaign"]["characters"][0]["hea"]
        == 110
    )


def test_an_import_never_overwrites(solo):
    file = export(solo, solo.sheet)
    solo.do(solo.sheet, "damage", amount=5)
    assert ok(solo.post("characters/import", file))["id"] != solo.sheet
    assert solo.see(solo.sheet)["hea"] == 105


def test_a_history_too_long_to_import_is_cut_to_its_newest_and_says_so(solo, monkeypatch):
    monkeypatch.setattr(history, "HISTORY_ENTRIES", 2)
    for amount in (1, 2, 3):
        solo.do(solo.sheet, "damage", amount=amount)
    file = json.loads(export(solo, solo.sheet))
    assert [entry["text"] for entry in file["history"]] == ["Takes 2 damage.", "Takes 3 damage."]
    assert file["history_is_whole"] is False


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: json.dumps(json.loads(text, parse_int=float)).encode(),
        lambda text: text.encode("cp1252"),
        lambda text: f"\n\n{text}\n\n".encode(),
        lambda text: json.dumps(json.loads(text), sort_keys=True).encode(),
        lambda text: text.replace('"hea_max"', '"HEA_Max"').replace('"mov"', '"MOV"').encode(),
    ],
)
def test_a_file_as_editors_save_it_is_the_same_character(solo, save):
    solo.do(solo.sheet, "edit", name="Renée Müller")
    copy = ok(solo.post("characters/import", save(export(solo, solo.sheet).decode())))
    assert essence(copy["id"]) == essence(solo.sheet)


def changed(**parts):
    return lambda file: json.dumps(json.loads(file) | parts)


def state(**values):
    return lambda file: changed(character=json.loads(file)["character"] | values)(file)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file[:400], "cut short"),
        (lambda file: b"", "not whole, valid JSON"),
        (lambda file: b"\x89PNG\r\n\x1a\n\x00\x81\x8d\xff\x00", "not"),
        (lambda file: '{"name": "Akira"}', "not a character exported from this app"),
        (lambda file: file + b" " * (10 * 1024 * 1024), "limit of 10 MB"),
        (changed(version=99), "newer release"),
        (changed(character=[]), "must be an object"),
        (changed(portrait=base64.b64encode(b"hello").decode()), "portrait"),
        (changed(history=[{"text": "Once"}]), "Entry 1 of the history"),
        (changed(notes={"gm": "x"}), "no field “gm”"),
        (state(hea=10_000), "“hea”: Enter a whole number from 0 to 9,999"),
        (state(hea=111), "HEA is above its maximum"),
        (state(hea=5), "a coma goes with HEA below 10"),
        (state(hansatsu=None), "has no “hansatsu”"),
        (state(npc=True), "no field “npc”"),
        (state(items=[{"name": "Rope"}]), "Row 1 of “items” has no “kind”"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_for_what_it_is_and_changes_nothing(solo, spoil, cause):
    response = solo.post("characters/import", spoil(export(solo, solo.sheet)))
    assert response.status_code in (400, 413)
    assert cause in response.json()["message"]
    assert Character.objects.count() == 1


def test_the_page_imports_and_shows_a_bad_files_cause_at_the_field(solo):
    file = export(solo, solo.sheet)
    bad = solo.tap("/characters/import/", _form=1, file=SimpleUploadedFile("a.json", file[:99]))
    assert "cut short" in bad.text.partition('id="id_file_error"')[2]
    good = solo.tap("/characters/import/", _form=1, file=SimpleUploadedFile("a.json", file))
    assert good["HX-Redirect"].startswith("/characters/")


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ("服部 半蔵", "filename*=utf-8''%E6%9C%8D%E9%83%A8%20%E5%8D%8A%E8%94%B5.json"),
        ('../"x"', 'filename="..-\\"x\\".json"'),
    ],
)
def test_the_files_name_is_the_characters(solo, name, header):
    solo.do(solo.sheet, "edit", name=name)
    assert (
        solo.get(f"characters/{solo.sheet}/export")["Content-Disposition"]
        == f"attachment; {header}"
    )


def test_a_yes_or_no_that_is_mistyped_is_not_taken_for_no(solo):
    solo.do(solo.sheet, "attribute_test", 4, attribute="str")
    file = json.loads(export(solo, solo.sheet))
    assert "“npc”" in solo.post("characters/import", file | {"npc": "maybe"}).json()["message"]
    file["history"][1]["dice"][0][2] = "true"
    assert "Entry 2" in solo.post("characters/import", file).json()["message"]


def test_a_history_edited_by_hand_is_read_as_a_form_would_and_keeps_a_long_reason(solo):
    solo.do(solo.sheet, "roll", 4, formula="1D6", reason="x" * 200)
    file = json.loads(export(solo, solo.sheet))
    edited = file["history"][1] | {"hour": "1,200", "changes": {"HEA": ["110", 100.0]}}
    copy = ok(solo.post("characters/import", file | {"history": [edited]}))
    [line] = (entry := solo.journal(copy["id"])[1])["lines"]
    assert (entry["hour"], line["changes"]) == (1200, {"hea": [110, 100]})
    assert line["rolls"][0]["reason"] == "x" * 200
    edited["changes"] = {"luck": [1, 2]}
    assert "Entry 1" in solo.post("characters/import", file | {"history": [edited]}).text
