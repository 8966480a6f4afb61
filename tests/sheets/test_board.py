import re

from tests.people import ok
from tests.sheets.forms_on_a_page import fields_in


def board(party, person=None, **query):
    return (person or party.gm).page(f"/campaigns/{party.id}/", **query)


def test_cards_come_most_urgent_first(party):
    names = ("Dead", "Hospital", "Hurt", "Out", "Frozen", "Coma", "Dying")
    dead, hospital, hurt, out, frozen, coma, dying = (
        party.gm.create(name=n, campaign=party.id) for n in names
    )
    party.run(
        "shelter",
        sheltered=True,
        characters=[party.akira, party.benkei, dead, hospital, hurt, out, coma, dying],
    )
    party.run("weather", weather="cold")
    party.run("advance", 2, 2, 1, hours=2)
    party.ben.do(party.benkei, "drink", 1, 1, 1, name="Sake")
    for sheet, amount in (
        (dead, 200),
        (hospital, 9),
        (hurt, 1),
        (out, 100),
        (coma, 105),
        (dying, 200),
    ):
        party.gm.do(sheet, "damage", amount=amount)
    party.gm.do(dead, "fortitude_test", 1, 6)
    party.gm.do(hospital, "admit")
    order = [int(key) for key in re.findall(r'id="card-(\d+)"', board(party))]
    assert order == [dying, coma, frozen, out, party.benkei, hurt, hospital, party.akira, dead]


def test_a_round_of_drinks_is_one_entry_that_names_who_was_left_out(party):
    third = party.gm.create(name="Chiyo", campaign=party.id)
    party.ben.do(party.benkei, "damage", amount=105)
    reply = party.run(
        "drink", 1, 1, 2, 4, 1, name="Sake", characters=[third, party.benkei, party.akira]
    )
    assert [one["conditions"] for one in reply["campaign"]["characters"]] == [
        ["tipsy"],
        ["coma"],
        [],
    ]
    assert "Left out. Benkei is in a coma." in reply["entry"]["text"]
    party.ben.do(party.benkei, "heal", amount=1)
    ok(party.gm.undo(reply))
    assert [one["hansatsu"] for one in party.gm.table(party.id)["characters"]] == [50, 50, 50]


def test_an_action_that_nobody_can_take_part_in_is_refused(party):
    response = party.gm.attempt_at(party.id, "rest", characters=[party.akira, party.benkei])
    assert response.json()["message"] == "Akira is at full health. Benkei is at full health."


def test_the_gm_awards_the_whole_party_with_a_reason(party):
    everyone = [party.akira, party.benkei]
    reply = party.run(
        "gain", resource="experience", amount=25, reason="The ambush", characters=everyone
    )
    assert [one["experience"] for one in reply["campaign"]["characters"]] == [25, 25]
    assert "Gains 25 experience: The ambush" in party.ben.journal(party.benkei)[0]["text"]


def test_the_timeline_shows_what_is_coming_and_one_tap_goes_there(party):
    party.ann.do(party.akira, "damage", 5, amount=100)
    party.ben.do(party.benkei, "drink", 1, 1, 3, name="Sake")
    page = board(party)
    assert "Hour of the Dragon" in page
    assert page.index("Benkei sobers up<small>Day 1, 11:00") < page.index(
        "Akira wakes<small>Day 1, 13:00"
    )
    reply = party.run("advance_to_next")
    assert (reply["campaign"]["hour"], reply["entry"]["text"]) == (
        11,
        "3 hours pass. Benkei: Sobers up.",
    )


def test_a_skips_hourly_dice_are_folded_away_until_asked_for(party):
    party.run("weather", weather="heat")
    entry = party.run("advance", *[1] * 20, hours=10)["entry"]
    assert "Show 20 more rolls" in board(party) and 'class="die' not in board(party)
    assert party.gm.dialog(f"/journal/{entry['id']}/").count('class="die') == 20


def test_in_downtime_a_player_spends_their_own_hours_and_the_gm_sees_it(party):
    party.ann.do(party.akira, "damage", amount=30)
    party.ann.do(party.akira, "admit", 1)
    assert "Waiting on the clock" in party.ann.page(f"/characters/{party.akira}/")
    party.run("grant_downtime", hours=72)
    assert "2 d, paid for" in party.ann.page(f"/characters/{party.akira}/")
    assert party.ann.do(party.akira, "spend_downtime", hours=48)["character"]["hea"] == 110
    assert "1 d of downtime left" in board(party) and "3 d of downtime left" in board(party)
    assert party.gm.attempt_at(party.id, "advance", hours=1).status_code == 409
    assert party.run("end_downtime")["campaign"]["hour"] == 80


def test_the_journal_filters_by_character_and_topic(party):
    party.ann.do(party.akira, "damage", amount=11)
    party.ben.do(party.benkei, "damage", amount=22)
    party.ben.do(party.benkei, "drink", name="Matcha")

    def titles(**filters):
        return [
            e["action"]
            for e in ok(party.ann.get(f"campaigns/{party.id}/journal", **filters))["entries"]
        ]

    assert titles(topic="health") == ["damage", "damage"]
    assert titles(character=party.benkei) == ["drink", "damage", "create"]
    page = party.ben.page(f"/campaigns/{party.id}/journal/", topic="health", character=party.akira)
    listed = page.partition('id="journal"')[2]
    assert "Takes 11" in listed and "Takes 22" not in listed


def test_a_returning_player_is_told_once_what_others_did(party):
    sheet = f"/characters/{party.akira}/"
    party.ann.page(sheet)
    party.ben.do(party.benkei, "damage", amount=22)
    party.ann.do(party.akira, "damage", amount=11)
    missed = party.ann.page(sheet).partition("Since you were last here")[2].partition("<main")[0]
    assert "Takes 22" in missed and "Takes 11" not in missed
    assert "Since you were last here" not in party.ann.page(sheet)


def test_what_was_seen_live_was_not_missed(party):
    sheet = f"/characters/{party.akira}/"
    party.ann.page(sheet)
    party.ben.do(party.benkei, "damage", amount=22)
    party.ann.dialog(sheet)
    assert "Since you were last here" not in party.ann.page(sheet)


def test_the_gm_edits_the_menu(party):
    party.run("add_to_menu", name="Moonshine", kind="drink", tolerance="d20 + 5", price=1)
    party.run("edit_menu_item", name="sushi", hea=30)
    party.run("edit_menu_item", name="Sake", on_sale=False)
    assert (
        party.ann.attempt(party.akira, "drink", 20, name="Moonshine").json()["roll"]["sides"] == 20
    )
    assert party.ann.attempt(party.akira, "drink", name="Sake").status_code == 409
    menu = {item["name"]: item for item in ok(party.ann.get(f"campaigns/{party.id}/menu"))["menu"]}
    assert (menu["Sushi"]["hea"], menu["Sushi"]["price"], menu["Sushi"]["sample"]) == (30, 5, False)
    assert (menu["Sake"]["tolerance_sides"], menu["Sake"]["tolerance_bonus"]) == (4, 1)
    assert party.gm.attempt_at(party.id, "add_to_menu", name="SAKE").status_code == 409


def test_downtime_from_the_dialog_is_in_a_safe_place_with_a_market(party):
    party.run("safe", safe=False)
    party.run("market", market=False)
    path = f"/campaigns/{party.id}/do/grant_downtime/"
    party.gm.tap(path, **fields_in(party.gm.dialog(path)) | {"hours": 48})
    party.ann.do(party.akira, "damage", amount=30)
    party.ann.do(party.akira, "rest")
    party.ann.do(party.akira, "eat", name="Sushi")
    assert "Day 1, 08:00</b>" in party.ann.page(f"/characters/{party.akira}/")
