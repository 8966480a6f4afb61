"""The bestiary, through its pages and the API."""

import json
from dataclasses import replace
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from nvs_site.accounts.deletion import delete_account
from rules.core.belongings import Item
from rules.core.character import Character
from rules.core.refusal import Refused
from sheets.models import BestiaryEntry
from sheets.operations import bestiary
from sheets.storage.creatures import Creature, as_stored, from_stored
from tests.people import Person, ok
from tests.sheets.bestiary_samples import BANDIT, CSV, PERSON, YOKAI
from tests.sheets.forms_on_a_page import fields_in

ONI = {
    **{"name": "Oni", "hea_max": "150", "ki_max": "30", "hansatsu": "-1,200", "reacts": "on"},
    **{f"base_{key}": "4" for key in ("car", "phb", "mov", "awa", "def", "str", "sta", "ste")},
    "weapons": 'Iron club 14 (weight 3)\r\n"Tooth, long" 2 (x3, "=1+1")',
    "techniques": "Roar 2 (Ki 5)",
    "armor": "Hide 3\r\nMask 1 (head, not worn)",
    "gear": "Sake (drink 1D4+1)",
    **{"reward_experience": "80", "reward_ki": "12", "belt": "Red", "reaction_modifier": "-2"},
    "notes": '=SUM(A1)\r\n<b>Hates</b> "beans", and; 豆\r\nRoll: 1, 2, 3, 4, 5, 6, 7, 8, 9, 10',
}


@pytest.fixture
def gm(db):
    return Person("gm")


def kept(person):
    return {one["name"]: one for one in ok(person.get("bestiary"))["creatures"]}


def load(person, text):
    return ok(person.post("bestiary/import", text))


def many(count, start=0):
    return "\n".join(f"Rat {n} 12/1/1/1/1/1/1/1/1, Teeth 1" for n in range(start, start + count))


def send(person, path, **fields):
    return person.tap(path, **{"_form": "1"} | fields)


def address(person, name):
    return f"/bestiary/{BestiaryEntry.objects.get(player=person.player, name=name).pk}/"


def test_one_form_makes_an_armed_monster(gm, jpeg):
    photo = SimpleUploadedFile("oni.jpg", jpeg())
    assert send(gm, "/bestiary/new/", portrait=photo, **ONI)["HX-Redirect"] == "/bestiary/"
    oni = kept(gm)["Oni"]
    assert (oni["hea_max"], oni["ki"], oni["hansatsu"], oni["base"]["ste"]) == (150, 30, -1200, 4)
    assert oni["reward"] == {"experience": 80, "ki": 12}
    assert [(one["name"], one["kind"], one["worn"]) for one in oni["items"]] == [
        ("Iron club", "weapon", False),
        ("Tooth, long", "weapon", False),
        ("Roar", "technique", False),
        ("Hide", "armor", True),
        ("Mask", "armor", False),
        ("Sake", "drink", False),
    ]
    assert (oni["items"][0]["weight"], oni["items"][2]["ki_cost"]) == (3, 5)
    assert gm.browser.get(address(gm, "Oni") + "portrait.jpg").content.startswith(b"\xff\xd8")
    assert "&lt;b&gt;Hates" in gm.page("/bestiary/")


def test_a_name_stands_once_on_an_account_in_any_letter_case(gm):
    load(gm, "ÖNI 40/3/1/2/2/2/3/2/1")
    reply = send(gm, "/bestiary/new/", **ONI | {"name": "öni"})
    assert (reply.status_code, "already in your bestiary" in reply.text) == (400, True)
    assert fields_in(reply.text)["weapons"] == ONI["weapons"].replace("\r", "\r\r")
    other = Person("other")
    assert load(other, "Öni 50/3/1/2/2/2/3/2/1")["replaced"] == []
    assert (kept(gm)["ÖNI"]["hea_max"], list(kept(other))) == (40, ["Öni"])


def test_an_edit_saves_only_what_was_changed(gm, jpeg):
    send(gm, "/bestiary/new/", portrait=SimpleUploadedFile("oni.jpg", jpeg()), **ONI)
    path, before = address(gm, "Oni"), kept(gm)["Oni"]
    stale = fields_in(gm.dialog(path))
    load(gm, "Oni 200/4/4/4/4/4/4/4/4")
    assert gm.tap(path, **stale | {"name": "Red Oni", "gear": ""}).status_code == 200
    changes = {"name": "Red Oni", "hea_max": 200, "items": before["items"][:-1]}
    assert kept(gm) == {"Red Oni": before | changes}
    assert bestiary.find_creature(gm.player, "red oni").portrait
    gm.tap(path, **fields_in(gm.dialog(path)), no_portrait="on")
    assert not bestiary.find_creature(gm.player, "red oni").portrait


def test_a_paste_is_shown_before_it_is_saved(gm):
    load(gm, "Bandit 30/3/1/2/2/2/3/2/1/5, Knife 2")
    shown = send(gm, "/bestiary/paste/", text=f"{BANDIT}\nRat 5/1/1/1\n{YOKAI}")
    words = unescape(shown.text).replace("<bdi>", "").replace("</bdi>", "")
    for part in ("1 new, 1 to replace", "HEA: 30 → 40", "Knife 2 → Club 4", "Line 2, Rat"):
        assert part in words
    assert list(kept(gm)) == ["Bandit"]
    for _ in range(2):
        assert "HX-Redirect" in gm.tap("/bestiary/paste/", key="once", **fields_in(shown.text))
    assert [(one["hea_max"], one["ki"]) for one in kept(gm).values()] == [(40, 5), (85, 22)]


@pytest.mark.parametrize("moved", ["the text", "the bestiary"])
def test_nothing_is_saved_that_was_not_shown(gm, moved):
    fields = fields_in(send(gm, "/bestiary/paste/", text=BANDIT).text)
    if moved == "the text":
        fields["text"] += ", Knife 2"
    else:
        load(gm, BANDIT.replace("40", "99"))
    before = kept(gm)
    assert "look again" in gm.tap("/bestiary/paste/", **fields).text
    assert kept(gm) == before


def test_a_file_is_shown_and_then_saved_without_being_chosen_again(gm):
    file = SimpleUploadedFile("foes.csv", CSV.replace("Rōnin", "浪人").encode("cp932"))
    garbled = send(gm, "/bestiary/import/", file=file).text
    assert "not in Unicode" in garbled
    shown = gm.tap("/bestiary/import/", **fields_in(garbled) | {"encoding": "shift_jis"}).text
    assert ("浪人" in shown, kept(gm)) == (True, {})
    gm.tap("/bestiary/import/", **fields_in(shown))
    assert kept(gm)["浪人"]["hansatsu"] == 1500


def test_the_api_does_not_guess_an_encoding(gm):
    raw = CSV.replace("Rōnin", "Ronin").replace("Katana", "刀").encode("cp932")
    assert "encoding=shift_jis" in gm.post("bestiary/import", raw).json()["message"]
    ok(gm.post("bestiary/import?encoding=shift_jis", raw))
    assert kept(gm)["Ronin"]["items"][0]["name"] == "刀"


def test_the_api_says_what_it_could_not_read(gm):
    answer = load(gm, CSV.replace("105", "lots") + "Total,145,8,3,5,5,5,7,5,3\n,points\n")
    assert [one["name"] for one in answer["creatures"]] == list(kept(gm)) == ["Bandit"]
    assert answer["unread"][0].startswith("Row 3, Rōnin: HEA is “lots”.")
    assert answer["passed_over"] == ["Row 4, a sum.", "Row 5, which has no name and no numbers."]


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("", "not empty"),
        ("Once upon a time", "No creature could be read"),
        ("Name,HEA,CAR\nRat,12,1", "No header row"),
        (b"PK\3\4", "workbook"),
        ("word " * 50_000, "a part at a time"),
        ("Rat\0 12/1/1/1/1/1/1/1/1", "control characters"),
    ],
    ids=range(6),
)
def test_what_holds_no_creature_is_refused(gm, body, why):
    reply = gm.post("bestiary/import", body.encode() if isinstance(body, str) else body)
    assert (reply.status_code, why in reply.json()["message"]) == (400, True)


def test_the_download_imports_to_the_same_creatures(gm):
    send(gm, "/bestiary/new/", **ONI)
    load(gm, f"{PERSON}{YOKAI}Total 20/1/1/1/1/1/1/1/1\n=cmd 20/1/1/1/1/1/1/1/1, @Claw 1")
    file, other = gm.get("bestiary.csv").content, Person("other")
    assert b"'=cmd" in file and b"'=SUM" in file
    assert load(other, file)["unread"] == load(gm, file)["replaced"] == []
    assert len(kept(gm)) == 5
    assert kept(other) == kept(gm)


@pytest.mark.parametrize("text", ['"' * 10_000, "a\n" * 2_000 + "a", "鬼" * 20_000], ids=range(3))
def test_the_download_of_a_full_bestiary_can_be_imported(gm, text):
    with pytest.raises(Refused, match="no room"):
        for number in range(100):
            npc = Character(name=f"Oni {number}", hea=20, hea_max=20)
            bestiary.keep_creature(gm.player, Creature(npc, text))
    assert len(load(Person("other"), gm.get("bestiary.csv").content)["creatures"]) == number


def test_a_bestiary_and_a_creature_are_bounded(gm):
    assert gm.post("bestiary/import", many(501)).status_code == 409
    load(gm, many(500))
    assert gm.post("bestiary/import", many(2, start=499)).status_code == 409
    assert "room for 500" in send(gm, "/bestiary/new/", **ONI).text
    armory = "".join(f", Dart {n} 1" for n in range(100))
    assert "room for 100" in gm.post("bestiary/import", many(1) + armory).json()["message"]
    assert load(gm, many(1).replace("12", "13"))["replaced"] == ["Rat 0"]


def test_the_list_is_paged_in_natural_order_with_no_query_for_each(gm):
    def cost(text):
        with CaptureQueriesContext(connection) as queries:
            load(gm, text), gm.page("/bestiary/"), kept(gm), gm.get("bestiary.csv")
        return len(queries)

    gm.page("/bestiary/")
    assert cost(many(2)) == cost(many(60))
    assert list(kept(gm)) == [f"Rat {n}" for n in range(60)]
    second = gm.page("/bestiary/", page=2)
    assert second.count('class="card"') == 24
    assert second.index("Edit Rat 24") < second.index("Edit Rat 47")
    assert gm.page("/bestiary/", q="RAT 5").count('class="card"') == 11


def test_repeated_taps_count_once(gm):
    for _ in range(2):
        assert "HX-Redirect" in send(gm, "/bestiary/new/", key="add", **ONI)
    path = address(gm, "Oni") + "delete/"
    for _ in range(2):
        assert "HX-Redirect" in send(gm, path, key="delete")
    assert kept(gm) == {}


def test_the_api_deletes_by_name_and_only_ones_own(gm):
    load(gm, BANDIT)
    assert Person("other").post("bestiary/delete", {"name": "Bandit"}).status_code == 404
    ok(gm.post("bestiary/delete", {"name": "bandit"}))
    assert kept(gm) == {}


def test_a_bestiary_goes_with_its_account(gm):
    load(gm, BANDIT)
    delete_account(gm.player)
    assert not BestiaryEntry.objects.exists()


def test_an_npc_is_kept_fresh_and_replaces_its_namesake(gm):
    load(gm, BANDIT)
    bow = Item(slot=7, name="Bow", kind="weapon", attack_points=6)
    npc = Character(id=9, name="BANDIT", hea=0, hea_max=60, ki_max=8, dead=True, items=(bow,))
    npc = replace(npc, reward_experience=5, reward_ki=2)
    bestiary.keep_creature(gm.player, Creature(npc, "Limps", b"jpeg"))
    fresh = replace(npc, id=0, hea=60, ki=8, dead=False, npc=True, items=(replace(bow, slot=1),))
    found = bestiary.find_creature(gm.player, "bandit")
    assert found == Creature(fresh, "Limps", b"jpeg")
    assert bestiary.creature_names(gm.player) == ["BANDIT"]
    assert from_stored(json.loads(json.dumps(as_stored(found)))) == replace(found, portrait=b"")


def test_what_an_earlier_version_stored_is_upgraded():
    stored = {
        "version": 1,
        "character": {"name": "Rat", "hea_max": 12, "base_mov": 5},
        "items": [{"name": "Teeth", "kind": "weapon", "attack_points": 1}],
        "notes": "",
        "reward": {"experience": 3, "ki": 0},
    }
    rat = from_stored(stored)
    assert (rat.npc.hea, rat.npc.base["mov"], rat.npc.reward_experience) == (12, 5, 3)
    assert as_stored(rat)["items"][0]["wards"] == ""
