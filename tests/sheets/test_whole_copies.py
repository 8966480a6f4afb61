"""A file or a copy is whole, or says what it leaves out."""

import json

from tests.people import ok


def test_the_button_that_shares_leaves_out_private_notes(solo):
    solo.do(solo.sheet, "note", kind="private", text="I am the spy")
    page, call = f"/characters/{solo.sheet}/export.json", f"characters/{solo.sheet}/export"
    assert "spy" not in solo.page(page) + solo.get(call, private="false").text
    assert "spy" in solo.page(page, private="true") and "spy" in solo.get(call).text
    assert solo.get(call, private="perhaps").status_code == 400
    assert "with your private notes" in solo.page(f"/characters/{solo.sheet}/story/")


def test_one_who_plays_alone_takes_their_table_and_chart_along(solo):
    home = solo.see(solo.sheet)["campaign"]
    solo.do_at(home, "house_rules", rest_wait=6, ties="gm")
    solo.do_at(home, "add_to_menu", name="Eel", hea=12)
    solo.do(solo.sheet, "damage", amount=47)
    solo.do_at(home, "advance", hours=5)
    solo.do(solo.sheet, "heal", amount=20)
    solo.do_at(home, "weather", weather="cold")
    copy = ok(solo.post("characters/import", solo.get(f"characters/{solo.sheet}/export").content))
    for key in ("hour", "weather", "house_rules"):
        assert solo.table(copy["campaign"])[key] == solo.table(home)[key]
    assert "Eel" in solo.get(f"campaigns/{copy['campaign']}/menu").text
    assert "Lowest 63" in solo.page(f"/characters/{copy['id']}/health/")


def test_an_npcs_file_says_what_becomes_of_it(party):
    npc = party.npc()
    assert "Whoever imports an NPC" in party.gm.page(f"/characters/{npc}/story/")
    copy = ok(party.gm.post("characters/import", party.gm.get(f"characters/{npc}/export").content))
    assert "It was an NPC" in party.gm.journal(copy["id"])[0]["text"]


def test_a_copied_npc_is_whole_and_fresh(party, jpeg):
    npc = party.npc(first_quirk="Hums", fame=3)
    party.gm.do(npc, "add_favorite", name="Natto", number=2)
    party.gm.do(npc, "note", kind="gm", text="Works for the monk")
    ok(party.gm.post(f"characters/{npc}/portrait/upload", jpeg()))
    party.gm.do(npc, "damage", amount=9)
    party.gm.do(npc, "copy")
    copy = party.gm.table(party.id)["characters"][-1]
    assert (copy["hea"], copy["first_quirk"], copy["fame"]) == (110, "Hums", 3)
    assert copy["favorite_foods"] == party.gm.see(npc)["favorite_foods"]
    assert party.gm.get(f"characters/{copy['id']}/portrait").status_code == 200
    assert "the monk" in party.gm.get(f"characters/{copy['id']}/notes").text


def test_a_character_file_in_shift_jis_is_not_read_as_western(solo):
    solo.do(solo.sheet, "edit", name="服部半蔵")
    file = json.loads(solo.get(f"characters/{solo.sheet}/export").content) | {"history": []}
    reply = solo.post("characters/import", json.dumps(file, ensure_ascii=False).encode("cp932"))
    assert reply.status_code == 400
