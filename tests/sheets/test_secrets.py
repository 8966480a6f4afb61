"""What a player must never get, in any page, reply or file."""

import io
import re
from zipfile import ZipFile

import pytest
from django.db import connection
from django.utils import timezone

from tests.people import BASE, ok
from tests.sheets.visiting import and_then_forget

SHEET_PAGES = (
    "",
    "health/",
    "gear/",
    "story/",
    "party/",
    "journal/",
    "print/",
    "export.json",
    "journal.csv",
)
CAMPAIGN_PAGES = (
    "story/",
    "table/",
    "chronicle/",
    "",
    "journal/",
    "menu/",
    "people/",
    "settings/",
    "journal.csv",
)


def all_that_ann_can_fetch(party):
    ann, akira = party.ann, party.akira
    export = ZipFile(io.BytesIO(ann.browser.get("/account/export.zip").content))
    texts = [ann.page("/"), *(export.read(name).decode() for name in export.namelist())]
    texts += [ann.page(f"/characters/{akira}/{page}") for page in SHEET_PAGES]
    texts += [ann.page(f"/campaigns/{party.id}/{page}") for page in CAMPAIGN_PAGES]
    texts += [ann.dialog(f"/characters/{akira}/do/{name}") for name in ("", "give_money/")]
    for path in (f"characters/{akira}", f"campaigns/{party.id}"):
        texts += [ann.get(path + call).text for call in ("", "/journal", "/notes")]
    for entry in ok(party.gm.get(f"campaigns/{party.id}/journal"))["entries"]:
        texts.append(ann.browser.get(f"/journal/{entry['id']}/").text)
        texts.append(ann.undo({"entry": entry}).text)
    return "\n".join(texts)


def test_a_hidden_npc_is_absent_from_everything(party):
    ghost = party.npc("Yurei", hidden=True, hea_max=7373)
    party.gm.do(ghost, "drink", 1, 4, 4, name="Sake")
    party.gm.do(ghost, "give_money", to=party.akira, amount=1)
    party.run("damage", amount=3, characters=[ghost, party.akira])
    party.run("weather", weather="cold")
    party.run("advance", 1, 1, hours=1)
    party.run("rest", characters=[ghost, party.benkei], roll_rest=True)
    everything = all_that_ann_can_fetch(party)
    assert "Akira" in everything
    for secret in (
        "Yurei",
        "7373",
        "7370",
        f"/characters/{ghost}/",
        f'"character": {ghost}',
        "takes hold.",
    ):
        assert secret not in everything
    for path in ("", "/journal", "/export", "/portrait"):
        assert party.ann.get(f"characters/{ghost}{path}").status_code == 404
    assert ok(party.ann.get(f"campaigns/{party.id}/journal", character=ghost)) == {"entries": []}


def test_what_an_npc_did_while_hidden_stays_secret_once_it_is_revealed(party):
    ghost = party.npc("Yurei", hidden=True)
    party.gm.do(ghost, "drink", 1, 4, 4, name="Awamori")
    party.gm.do(ghost, "reveal")
    assert [entry["action"] for entry in party.ann.journal(ghost)] == ["reveal"]


@pytest.mark.parametrize("then", ["stays", "is deleted"])
def test_undoing_a_reveal_hides_the_npc_again(party, then):
    ghost = party.npc("Yurei", hidden=True)
    ok(party.gm.undo(party.gm.do(ghost, "reveal")))
    if then == "is deleted":
        party.gm.do(ghost, "delete")
    assert "Yurei" not in all_that_ann_can_fetch(party)


def test_of_an_npc_players_get_name_and_conditions_and_no_numbers(party):
    oni = party.npc(
        "Oni", hea_max=7373, hansatsu=9191, base=BASE | {"str": 858, "sta": 777, "def": 666}
    )
    party.gm.do(oni, "drink", 1, 4, 4, name="Sake")
    party.run("start_fight", 12, 1, characters=[party.akira, oni])
    reply = party.ann.attempt_at(party.id, "attack", 6, 1, target=oni, damage=3)
    everything = "\n".join(
        [
            reply.text,
            party.ann.dialog(f"/campaigns/{party.id}/do/attack/"),
            party.ann.page(f"/characters/{oni}/"),
            party.ann.get(f"characters/{oni}/journal").text,
            party.ann.browser.get(f"/characters/{oni}/journal.csv").text,
        ]
    )
    party.run("end_fight")
    everything += all_that_ann_can_fetch(party)
    assert "Oni" in everything
    for secret in (
        "7373",
        "7370",
        "9186",
        "9,186",
        ">858<",
        ": 858",
        "777 attacks",
        "665 Re",
        "664 Re",
    ):
        assert secret not in everything
    seen = party.ann.see(oni)
    assert (seen["name"], seen["conditions"]) == ("Oni", ["tipsy"])
    assert not {"hea", "base", "effective", "hansatsu", "hours"} & set(seen)
    for page in SHEET_PAGES[1:-1]:
        assert party.ann.browser.get(f"/characters/{oni}/{page}").status_code == 403


def test_the_gms_notes_reach_no_player(party):
    party.run("note", text="The monk is the killer")
    party.gm.do(party.akira, "note", kind="gm", text="Akira is the heir")
    assert "The monk is the killer" in party.gm.page(f"/campaigns/{party.id}/settings/")
    assert "Akira is the heir" in party.gm.page(f"/characters/{party.akira}/story/")
    everything = all_that_ann_can_fetch(party)
    assert "killer" not in everything and "the heir" not in everything
    assert party.ann.browser.get(f"/characters/{party.akira}/do/note/?kind=gm").status_code == 403


def test_private_notes_stay_their_authors_whoever_gets_the_character(party):
    party.ann.do(party.akira, "note", kind="private", text="I am the spy")
    party.gm.do(party.akira, "hand_over", member=party.ben.id)
    for person in (party.gm, party.ben):
        for path in ("story/", "export.json", "print/"):
            assert "spy" not in person.page(f"/characters/{party.akira}/{path}")
    assert "spy" not in party.ben.dialog(f"/characters/{party.akira}/do/note/", kind="private")
    assert "I am the spy" in party.ann.page(f"/characters/{party.akira}/story/")


def test_a_new_table_sees_only_what_was_written_since_the_character_joined(party):
    sheet = party.ann.create(name="Wanderer")
    old = party.ann.do(sheet, "gain", amount=1, reason="A dark deed")["entry"]
    party.ann.do(sheet, "move", campaign=party.id)
    assert "A dark deed" in str(party.ann.journal(sheet))
    for person in (party.gm, party.ben):
        assert [entry["action"] for entry in person.journal(sheet)] == ["join"]
        assert "dark deed" not in person.get(f"characters/{sheet}/export").text
        assert person.browser.get(f"/journal/{old['id']}/").status_code == 404


def test_undoing_the_fight_that_revealed_an_npc_takes_back_all_word_of_it(party):
    ghost = party.npc("Yurei", hidden=True)
    start = party.run("start_fight", 12, 3, characters=[party.akira, ghost])
    ok(party.gm.undo(party.ann.do_at(party.id, "attack", 6, 1, target=ghost)))
    ok(party.gm.undo(start))
    everything = all_that_ann_can_fetch(party)
    assert "Yurei" not in everything and "Control Roll: 3" not in everything
    assert "Attacks Yurei" in party.gm.page(f"/campaigns/{party.id}/journal/")


def test_a_fights_counts_of_attacks_and_reactions_are_the_gms(party):
    bandit = party.npc()
    party.run("start_fight", 12, 3, characters=[party.akira, bandit])
    party.ann.do_at(party.id, "attack", 6, 1, target=bandit)
    assert not re.search(
        "reactions.used|attacks.made", all_that_ann_can_fetch(party), re.IGNORECASE
    )
    assert "reactions_used" in party.gm.get(f"campaigns/{party.id}/journal").text


def test_being_handed_a_character_opens_no_other_tables_history(party):
    sheet = party.ann.create()
    party.ann.do(sheet, "gain", amount=1, reason="A dark deed")
    party.ann.do(sheet, "move", campaign=party.id)
    party.ann.do(sheet, "gain", amount=1, reason="A good deed")
    party.gm.do(sheet, "hand_over", member=party.ben.id)
    party.ben.do(sheet, "move")
    story = party.ben.get(f"characters/{sheet}/export").text
    assert "A good deed" in story and "A dark deed" not in story


def test_another_spelling_of_a_notes_kind_opens_nothing(party):
    assert party.ann.attempt(party.akira, "note", kind="ｇｍ", text="x").status_code == 403


def twin_game(party, numbers, effect):
    """The same outcomes whatever the numbers, and all that Ann gets on the way."""
    with and_then_forget():
        oni, ann = party.npc("Oni", **numbers), party.ann
        party.gm.do(oni, "add_item", name="Do", kind="armor", rating=numbers["hansatsu"] % 4)
        party.gm.do(oni, "add_effect", name="Invisible", **effect)
        party.run("start_fight", 12, 1, characters=[party.akira, oni])
        got = [ann.dialog(f"/campaigns/{party.id}/do/attack/")]
        got.append(ann.get(f"campaigns/{party.id}/odds/attack", target=oni).text)
        got.append(ann.attempt_at(party.id, "attack", target=oni, damage=999, dice=[]).text)
        got.append(
            ann.attempt_at(
                party.id, "attack", 6, 1, 5, 5, target=oni, damage=9, action_modifier=20
            ).text
        )
        party.run("end_turn")
        party.run("attack", 6, 1, target=party.akira, damage=5, action_modifier=9)
        party.run("end_turn")
        party.run("damage", 1, 6, amount=9_999, characters=[oni])
        party.run("end_fight")
        got += [ann.page(f"/characters/{oni}/"), ann.get(f"characters/{oni}/journal").text]
        got.append(all_that_ann_can_fetch(party))
        ids = [
            entry["id"] for entry in ok(party.gm.get(f"campaigns/{party.id}/journal"))["entries"]
        ]
    return oni, ids, "\n".join(got)


def test_games_that_differ_only_in_an_npcs_numbers_look_the_same_to_a_player(party, monkeypatch):
    party.ann.page("/")  # signs in, which must outlast each game
    frozen = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: frozen)
    weak = {"hea_max": 30, "hansatsu": 1, "base": BASE | {"def": 0, "sta": 3}}
    strong = {
        "hea_max": 900,
        "hansatsu": 7,
        "reaction_modifier": 7,
        "base": BASE | {"str": 9, "sta": 5},
    }
    seen = []
    for numbers, effect in ((weak, {"attackers": -1}), (strong, {"own_reactions": 3})):
        for cookie in [name for name in party.ann.browser.cookies if name.startswith("seen")]:
            del party.ann.browser.cookies[cookie]
        oni, ids, text = twin_game(party, numbers, effect)
        if connection.vendor != "sqlite":  # a sequence is not rolled back
            text = re.sub(rf"\b(?:{'|'.join(map(str, [oni, *ids]))})\b", "0", text)
            text = re.sub(r"hue-\d|before=\d+", "", text)
        seen.append(
            re.sub(r'name="csrfmiddlewaretoken" value="\w+"|name="key" value="[\w-]+"', "", text)
        )
    assert "Akira hits Oni" in seen[0] and "Oni dies." in seen[0]
    assert seen[0].splitlines() == seen[1].splitlines()


def test_a_player_who_takes_a_character_home_reads_no_more_than_before(party):
    oni = party.npc("Oni", reaction_modifier=7)
    party.run("start_fight", 12, 1, characters=[party.akira, oni])
    entry = party.ann.do_at(party.id, "attack", 6, 5, target=oni, roll_rest=True)["entry"]
    assert "5 + 7" in party.gm.get(f"characters/{party.akira}/journal").text
    party.ann.do_at(party.id, "leave")
    for path in (f"/journal/{entry['id']}/", f"/characters/{party.akira}/export.json"):
        assert "Attacks Oni" in party.ann.page(path) and "+ 7" not in party.ann.page(path)
