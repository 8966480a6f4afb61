import io
import json
import zipfile

import pytest

from rules.sheet.creation import blank
from sheets.operations import bestiary
from sheets.storage.creatures import Creature
from tests.people import Person, ok


def exported(person):
    with zipfile.ZipFile(io.BytesIO(person.browser.get("/account/export.zip").content)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


@pytest.fixture
def secrets(party):
    party.npc("Lurker", hidden=True)
    party.gm.do(party.akira, "note", kind="gm", text="Akira is the heir")
    party.run("note", kind="gm", text="The inn is a trap")
    party.ann.do(party.akira, "note", kind="private", text="I stole the fan")
    party.ben.do(party.benkei, "note", kind="private", text="I fear water")


def test_an_exported_character_can_be_imported(solo):
    solo.do(solo.sheet, "damage", amount=30)
    file = exported(solo)[f"characters/{solo.sheet} akira.json"]
    assert ok(Person("ren").post("characters/import", file))["hea"] == 80


def test_a_player_gets_their_own_secrets_and_nobody_elses(party, secrets):
    files = exported(party.ann)
    notes = json.loads(files["account.json"])["private_notes"]
    assert notes == [{"character": "Akira", "text": "I stole the fan"}]
    assert "Benkei" in files[f"campaigns/{party.id} the-road-to-edo/journal.csv"]
    for secret in ("Lurker", "the heir", "a trap", "I fear water", party.ann.player.password):
        assert secret not in str(files)


def test_a_gm_gets_npcs_and_the_gms_notes_but_no_private_note(party, secrets):
    everything = str(exported(party.gm))
    for own in ("Lurker", "the heir", "a trap"):
        assert own in everything
    for private in ("I stole the fan", "I fear water"):
        assert private not in everything


def test_no_name_escapes_the_archive_or_hides_another(mika):
    sheets = [mika.create(name=name) for name in ("../../x", "服部 半蔵", "🥷", "🥷")]
    stems = [f"{sheets[0]} x", f"{sheets[1]} 服部-半蔵", sheets[2], sheets[3]]
    characters = {name for name in exported(mika) if name.startswith("characters/")}
    characters -= {f"characters/{stem} journal.csv" for stem in stems}
    assert characters == {f"characters/{stem}.json" for stem in stems}


def test_the_bestiary_comes_along_with_its_portraits(party):
    ok(party.gm.post("bestiary/import", "Bandit 40/3/1/2/2/2/3/2/1, Club 4"))
    bestiary.keep_creature(party.gm.player, Creature(blank("Oni"), portrait=b"a face"))
    files = exported(party.gm)
    assert [file for name, file in files.items() if name.endswith(" oni.jpg")] == ["a face"]

    assert not [name for name in exported(party.ann) if name.startswith("bestiary")]
    ok(party.ann.post("bestiary/import", files["bestiary/bestiary.csv"]))
    assert ok(party.ann.get("bestiary")) == ok(party.gm.get("bestiary"))
