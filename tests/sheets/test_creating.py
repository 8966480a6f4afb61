import pytest

from sheets import limits
from sheets.models import Campaign, Character
from tests.people import AKIRA, BASE, ok


def test_a_new_character_is_answered_as_documented(solo):
    response = solo.post("characters", AKIRA)
    assert response.status_code == 201
    expected = {
        "name": "Akira",
        "npc": False,
        "hea": 110,
        "hea_max": 110,
        "ki": 24,
        "ki_max": 24,
        "hansatsu": 50,
        "base": BASE,
        "effective": BASE,
        "conditions": [],
        "hours": {"intoxication": 0, "knockout": 0, "coma_day": 0, "hospital": 0},
        "effects": [],
        "favorite_foods": [{"name": "Mochi", "number": 5, "price": 2}],
        "hospital_stays": [],
    }
    assert {key: response.json()[key] for key in expected} == expected


def test_one_who_plays_alone_has_a_private_table_that_takes_nobody_else(solo):
    table = solo.table(solo.see(solo.sheet)["campaign"])
    assert (table["hour"], table["weather"], table["fight"]) == (8, "mild", None)
    assert solo.post(f"campaigns/{table['id']}/invites").status_code == 409
    assert solo.post("characters", AKIRA | {"campaign": table["id"]}).status_code == 409
    other = solo.create(name="Other")
    assert solo.attempt(other, "move", campaign=table["id"]).status_code == 409
    assert "ampaign" not in solo.page(f"/campaigns/{table['id']}/settings/").replace(
        "/campaigns/", ""
    ).replace('class="campaign"', "")


@pytest.mark.parametrize(("hea", "conditions"), [(10, []), (9, ["coma"]), (0, ["dying"])])
def test_a_typed_sheet_may_start_hurt(solo, hea, conditions):
    assert solo.see(solo.create(hea=hea))["conditions"] == conditions


def test_rolling_a_character_shows_each_die(solo):
    dice = [14, 8, 1, 2, 3, 4, 1, 2, 3, 12, 6]
    sheet = ok(solo.post("characters/roll", {"name": "Hana", "dice": dice}))
    assert (sheet["hea_max"], sheet["ki"], sheet["hansatsu"]) == (114, 24, 100)
    assert list(sheet["base"].values()) == [8, 1, 2, 3, 4, 1, 2, 3]
    [entry] = solo.journal(sheet["id"])
    assert [roll["face"] for roll in entry["rolls"]] == dice
    assert solo.page(f"/characters/{sheet['id']}/").count('class="die ') == len(dice)


def test_a_roll_that_runs_out_of_dice_leaves_nothing_behind(solo):
    before = Character.objects.count(), Campaign.objects.count()
    assert solo.post("characters/roll", {"name": "Hana", "dice": [14]}).status_code == 422
    assert (Character.objects.count(), Campaign.objects.count()) == before


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"name": ""}, "name"),
        ({"name": "x" * 81}, "name"),
        ({"name": 7}, "name"),
        ({"name": "two\nlines"}, "name"),
        ({"hea_max": 10}, "hea_max"),
        ({"hea_max": True}, "hea_max"),
        ({"hea": 111}, "hea"),
        ({"ki": 25}, "ki"),
        ({"hansatsu": 10_000_000}, "hansatsu"),
        ({"base": BASE | {"mov": -1}}, "base"),
        ({"base": BASE | {"luck": 1}}, "base"),
        ({"base": {"mov": 1}}, "base"),
        ({"base": [1]}, "base"),
        ({"favorite_foods": [{"name": "Mochi", "number": 1000}]}, "favorite_foods"),
        (
            {"favorite_foods": [{"name": n, "number": 1} for n in ("Mochi", "MOCHI")]},
            "favorite_foods",
        ),
        ({"favorite_foods": [{"name": f"f{n}", "number": 1} for n in range(11)]}, "favorite_foods"),
        ({"favorite_foods": "Mochi"}, "favorite_foods"),
        ({"hidden": True}, "hidden"),
        ({"npc": True}, "campaign"),
        ({"dead": True}, "dead"),
        ({"_form": "1"}, "_form"),
    ],
)
def test_bad_input_is_named_and_makes_nothing(solo, changes, field):
    response = solo.post("characters", AKIRA | changes)
    assert (response.status_code, response.json()["error"]) == (400, "invalid")
    assert list(response.json()["fields"]) == [field]
    assert Character.objects.count() == 1


def test_the_paper_form_takes_a_whole_sheet(solo):
    fields = {f"base_{key}": value for key, value in BASE.items()}
    fields |= {"favorite_foods-1-name": "Natto", "favorite_foods-1-number": "４", "belt": "Green"}
    reply = solo.tap("/characters/write/", _form=1, name="Hana", hea_max=104, hea="", **fields)
    sheet = solo.see(reply["HX-Redirect"].split("/")[2])
    assert (sheet["hea"], sheet["belt"], sheet["base"]) == (104, "Green", BASE)
    assert sheet["favorite_foods"] == [{"name": "Natto", "number": 4, "price": 0}]


def test_the_paper_form_comes_back_with_what_was_typed(solo):
    typed = {"name": "Hana", "hea_max": "9", "favorite_foods-0-name": "Natto"}
    reply = solo.tap("/characters/write/", _form=1, **typed)
    assert (reply.status_code, reply["HX-Retarget"]) == (400, "#dialog")
    assert 'value="Hana"' in reply.text and 'value="Natto"' in reply.text
    assert 'id="id_hea_max_error"><p>Enter a whole number from 11 to 9,999.' in reply.text


def test_the_list_holds_only_the_callers_own(party):
    party.npc()
    assert [one["name"] for one in ok(party.ann.get("characters"))["characters"]] == ["Akira"]
    assert ok(party.gm.get("characters")) == {"characters": []}


def test_there_is_a_limit_to_characters_and_campaigns(party, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS_PER_ACCOUNT", 1)
    monkeypatch.setattr(limits, "CHARACTERS_PER_CAMPAIGN", 2)
    monkeypatch.setattr(limits, "CAMPAIGNS_PER_ACCOUNT", 1)
    monkeypatch.setattr(limits, "MEMBERS_PER_CAMPAIGN", 3)
    for response in (
        party.ann.post("characters", AKIRA),
        party.gm.post("characters", AKIRA | {"campaign": party.id}),
        party.gm.post("campaigns", {"name": "Another"}),
        party.stranger.post(f"invites/{party.code}/accept"),
    ):
        assert response.status_code == 409
        assert "has room for" in response.json()["message"]


def test_five_of_an_npc_are_numbered_and_later_copies_go_on(party):
    party.run("add_npcs", name="Bandit", hea_max=40, count=5)
    first = party.gm.table(party.id)["characters"][2]["id"]
    party.gm.do(first, "add_item", name="Club", kind="weapon", attack_points=3)
    party.gm.do(first, "damage", amount=5)
    party.gm.do(first, "copy", count=2, hidden=False)
    npcs = party.gm.table(party.id)["characters"][2:]
    assert [npc["name"] for npc in npcs] == [f"Bandit {number}" for number in range(1, 8)]
    assert [npc["hidden"] for npc in npcs] == [True] * 5 + [False] * 2
    assert (npcs[-1]["hea"], npcs[-1]["items"][0]["name"]) == (40, "Club")


def test_the_demo_is_really_played(solo):
    table = ok(solo.post("campaigns/demo"))
    party = [one for one in table["characters"] if not one["npc"]]
    assert [one["conditions"] for one in party] == [["drunk"], [], ["in_hospital"], ["coma"]]
    assert all("dish" in [item["kind"] for item in one["items"]] for one in party)
    [past] = ok(solo.get(f"campaigns/{table['id']}/sessions"))["sessions"]
    assert "defeated Shuten the Oni in 1 round. Yuki fell into a coma." in past["recap"]
    assert "Sake" in ok(solo.get(f"campaigns/{table['id']}/journal"))["entries"][0]["text"]


def test_the_demos_encounter_starts_and_leaves_the_bestiary_alone(solo):
    ok(solo.post("bestiary/import", "Thief 99/3/1/2/2/2/3/2/1"))
    bestiary = ok(solo.get("bestiary"))
    demo = ok(solo.post("campaigns/demo"))["id"]
    table = solo.do_at(demo, "start_encounter", name="The thieves")["campaign"]
    fighters = {one["name"] for one in table["characters"] if one["id"] in table["fight"]["order"]}
    assert fighters >= {"Akira", "Hanako", "Thief 1", "Thief 2"}
    assert ok(solo.get("bestiary")) == bestiary
