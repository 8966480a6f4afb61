"""A fight from its preparation to its loot, through the API and on the pages."""

import pytest

from sheets.models import BestiaryEntry, Encounter
from sheets.storage.loading import load_characters
from tests.people import ok
from tests.sheets.forms_on_a_page import fields_in
from tests.sheets.test_secrets import all_that_ann_can_fetch
from tests.sheets.visiting import soup

BESTIARY = """Name,HEA,CAR,PhB,MOV,AWA,DEF,STR,STA,STE,Hansatsu,Weapons,Reward experience,Notes
Bandit,15,3,1,2,2,0,3,2,1,7,"Club 4, Dart 1 (x3)",5,Fears dogs
Kappa,7373,3,1,2,2,2,3,2,1,0,,40,
"""
TWO_BANDITS = [{"name": "bandit", "count": 2}]


@pytest.fixture
def ambush(party):
    ok(party.gm.post("bestiary/import", BESTIARY))
    party.run("plan_encounter", name="Treachery", creatures=TWO_BANDITS, notes="The monk sent them")
    return party


@pytest.fixture
def battle(ambush):
    """It is Akira's turn, and then come Bandit 1, Benkei and Bandit 2."""
    ambush.began = ambush.run("start_encounter", 12, 6, 9, 3, name="treachery")
    ambush.bandits = [one["id"] for one in ambush.began["campaign"]["characters"] if one["npc"]]
    return ambush


def path(party, rest=""):
    return f"/campaigns/{party.id}/{rest}"


def words(element):
    return " ".join(element.get_text(" ").split())


def test_an_encounter_is_on_no_card_picker_or_timeline_and_players_get_nothing(ambush):
    assert len(ambush.gm.table(ambush.id)["characters"]) == 2
    assert "Bandit" not in ambush.gm.dialog(path(ambush, "do/start_fight/"))
    assert "2 × Bandit" in words(soup(ambush.gm.page(path(ambush))).select_one("#encounters"))
    everything = all_that_ann_can_fetch(ambush) + ambush.gm.page(path(ambush, "table/"))
    assert not any(secret in everything for secret in ("Treachery", "Bandit", "monk"))
    assert ok(ambush.gm.get(f"campaigns/{ambush.id}/encounters"))["encounters"] == [
        {
            "name": "Treachery",
            "notes": "The monk sent them",
            "creatures": [{"name": "Bandit", "count": 2}],
        }
    ]


def test_starting_it_is_one_entry_that_brings_in_whole_copies(battle):
    assert battle.began["campaign"]["fight"]["order"] == [
        *(battle.akira, battle.bandits[0], battle.benkei, battle.bandits[1])
    ]
    second = battle.gm.see(battle.bandits[1])
    assert (second["name"], second["hansatsu"], second["reward_experience"]) == ("Bandit 2", 7, 5)
    assert [item["name"] for item in second["items"]] == ["Club", "Dart"]
    assert "Fears dogs" in battle.gm.page(f"/characters/{second['id']}/story/")
    assert "The monk sent them" in battle.began["entry"]["text"]
    everything = all_that_ann_can_fetch(battle) + battle.gm.page(path(battle, "table/"))
    assert "Bandit 2" in everything
    assert not any(secret in everything for secret in ("Treachery", "monk", "dogs", "Dart"))


def test_undoing_its_start_leaves_nothing_of_it(battle):
    ok(battle.gm.undo(battle.began))
    table = battle.gm.table(battle.id)
    assert (table["fight"], len(table["characters"])) == (None, 2)
    assert "Bandit" not in all_that_ann_can_fetch(battle)
    again = battle.run("start_encounter", name="Treachery")["campaign"]["characters"]
    assert [one["name"] for one in again[2:]] == ["Bandit 1", "Bandit 2"]


def test_a_start_that_wants_a_die_or_is_refused_makes_nobody(ambush):
    start = {"name": "Treachery", "dice": [12]}
    assert ambush.gm.attempt_at(ambush.id, "start_encounter", **start).status_code == 422
    ambush.run("grant_downtime", hours=1)
    assert ambush.gm.attempt_at(ambush.id, "start_encounter", name="Treachery").status_code == 409
    assert len(ambush.gm.table(ambush.id)["characters"]) == 2


@pytest.mark.parametrize(("then", "hea"), [("stays", 44), ("is deleted", 15)])
def test_an_encounter_follows_the_bestiary_and_outlives_it(ambush, then, hea):
    ok(ambush.gm.post("bestiary/import", "Bandit 44/3/1/2/2/0/3/2/1"))
    if then == "is deleted":
        ok(ambush.gm.post("bestiary/delete", {"name": "Bandit"}))
        ambush.run("plan_encounter", name="Treachery", notes="Changed")
    assert (
        ambush.run("start_encounter", name="Treachery")["campaign"]["characters"][2]["hea"] == hea
    )


@pytest.mark.parametrize(
    "creatures",
    [
        [],
        "Bandit",
        [{"name": "Oni"}],
        [{"name": "Bandit", "count": 0}],
        [{"nome": "Bandit"}],
        [{"name": "Bandit", "count": 40}, {"name": "Kappa", "count": 21}],
    ],
)
def test_a_bad_plan_names_its_field(ambush, creatures):
    reply = ambush.gm.attempt_at(ambush.id, "plan_encounter", name="Other", creatures=creatures)
    assert (reply.status_code, list(reply.json()["fields"])) == (400, ["creatures"])


def test_its_dialog_renames_an_encounter_and_never_overwrites_another(ambush):
    address = path(ambush, "do/plan_encounter/")
    new = fields_in(ambush.gm.dialog(address)) | {"name": "treachery", "creatures-0-name": "Kappa"}
    assert "already an encounter" in ambush.gm.tap(address, **new).text
    edit = fields_in(ambush.gm.dialog(address, was="Treachery")) | {"name": "Ford"}
    assert ambush.gm.tap(address, **edit).status_code == 200
    assert list(Encounter.objects.values_list("name", "notes")) == [("Ford", "The monk sent them")]
    ambush.run("delete_encounter", name="ford")
    assert not Encounter.objects.exists()


def test_a_forecast_saves_nothing(ambush, monkeypatch):
    monkeypatch.setattr("sheets.telling.forecast.ENOUGH", [(25, 0)])
    ambush.run("plan_encounter", name="River", creatures=[{"name": "Kappa", "count": 3}])
    before = ambush.gm.table(ambush.id)
    easy, hard = (
        ok(ambush.gm.get(f"campaigns/{ambush.id}/odds/encounter", name=name))
        for name in ("Treachery", "River")
    )
    assert (easy["runs"], easy["wins"], easy["dies"], easy["margin"]) == (25, 1, 0, 0.196)
    assert (hard["wins"], hard["falls"]) == (0, 1)
    assert "The party wins 100%" in words(
        soup(ambush.gm.dialog(path(ambush, "forecast/"), name="Treachery"))
    )
    assert ambush.gm.table(ambush.id) == before


def test_npcs_come_from_the_bestiary_and_go_back_to_it(ambush):
    made = ambush.run("add_npcs", creature="BANDIT", name="Chief")["campaign"]["characters"][2]
    assert (made["name"], made["hea"], made["hidden"], len(made["items"])) == ("Chief", 15, True, 2)
    ambush.gm.do(made["id"], "damage", amount=3)
    ambush.gm.do(made["id"], "keep_in_bestiary")
    kept = {one["name"]: one for one in ok(ambush.gm.get("bestiary"))["creatures"]}
    assert kept["Chief"] == kept["Bandit"] | {"name": "Chief"}
    assert ambush.gm.attempt(made["id"], "keep_in_bestiary", name="kappa").status_code == 409
    assert ambush.gm.attempt_at(ambush.id, "add_npcs", creature="Oni").status_code == 400


def test_hidden_npcs_are_folded_away_and_several_are_hidden_or_archived_at_once(party):
    npcs = [party.npc(name) for name in ("Monk", "Monkey")]
    party.run("hide", characters=npcs)
    assert len(soup(party.gm.page(path(party))).select("#hidden-npcs .card")) == 2
    assert len(party.ann.table(party.id)["characters"]) == 2
    archived = party.run("archive_npcs", characters=[party.akira, *npcs])["campaign"]["characters"]
    assert [one["archived"] for one in archived] == [False, False, True, True]


def test_an_attack_offers_the_last_target_and_weapon_and_never_a_friend(battle):
    battle.run("end_turn")
    dialog = battle.gm.dialog(path(battle, "do/attack/"))
    assert (fields_in(dialog)["target"], fields_in(dialog)["weapon"]) == (
        [str(battle.akira)],
        ["Club"],
    )
    assert "Benkei (110 HEA, 2 Reactions)" in dialog
    battle.run("attack", 6, 1, target=battle.benkei, weapon="Dart", thrown=True)
    shown = fields_in(battle.gm.dialog(path(battle, "do/attack/")))
    assert (shown["target"], shown["weapon"], "thrown" in shown) == (
        [str(battle.benkei)],
        ["Dart"],
        True,
    )
    assert words(soup(battle.gm.page(path(battle))).select_one(".again")) == "Again Benkei, Dart"
    for one in (battle.akira, battle.benkei):
        battle.gm.do(one, "leave_fight")
    assert "target" not in fields_in(battle.gm.dialog(path(battle, "do/attack/")))


def test_a_player_is_shown_no_targets_numbers(battle):
    assert "HEA" not in words(soup(battle.ann.dialog(path(battle, "do/attack/"))).fieldset)


def test_every_phone_follows_the_fight(battle):
    battle.run("end_turn")
    battle.run("attack", 6, 1, target=battle.akira, damage=110)
    for page in ("", "gear/"):
        banner = soup(battle.ben.page(f"/characters/{battle.benkei}/{page}")).select_one(".banner")
        assert words(banner) == (
            "Akira is dying Bandit 1’s turn · Next: Benkei · Round 1 "
            "Akira is dying. Bandit 1 hits Akira for 110."
        )


def test_the_table_view_is_the_same_for_the_gm_as_for_a_player(battle):
    battle.npc("Yurei", hidden=True)
    battle.run("attack", target=battle.bandits[0], damage=2)
    gms, anns = (soup(one.page(path(battle, "table/"))).main for one in (battle.gm, battle.ann))
    assert gms == anns and not gms.select("button")
    assert "Akira hits Bandit 1." in words(gms) and "13" not in words(gms)


def test_the_usual_aftermath_is_one_form_and_one_undo(battle):
    for bandit in battle.bandits:
        battle.gm.do(bandit, "damage", amount=10)
    before, address = load_characters("campaign", battle.id), path(battle, "do/end_fight/")
    form = fields_in(battle.gm.dialog(address)) | {"loot club": battle.benkei}
    assert battle.gm.tap(address, **form).status_code == 200

    akira, benkei, *bandits = battle.gm.table(battle.id)["characters"]
    assert [(one["experience"], one["hansatsu"]) for one in (akira, benkei)] == [(10, 57)] * 2
    assert [(item["name"], item["quantity"]) for item in benkei["items"]] == [("Club", 2)]
    assert all(one["archived"] for one in bandits)
    assert "Dart" not in all_that_ann_can_fetch(battle)
    ok(battle.gm.undo({"entry": battle.gm.journal(battle.akira)[0]}))
    assert load_characters("campaign", battle.id) == before
    assert battle.gm.table(battle.id)["fight"]["current"] == battle.akira


def test_through_the_api_ending_a_fight_does_only_what_it_is_told(battle):
    battle.gm.do(battle.bandits[0], "damage", amount=10)
    gear = [{"from": battle.bandits[0], "name": "dart", "to": battle.akira}]
    akira, _, bandit, _ = battle.run("end_fight", gear=gear)["campaign"]["characters"]
    assert (akira["experience"], akira["hansatsu"], akira["items"][0]["quantity"]) == (0, 50, 3)
    assert (bandit["archived"], bandit["hansatsu"]) == (False, 7)


def test_only_the_gm_takes_from_the_dead(party):
    party.ann.do(party.akira, "add_item", name="Rope")
    party.gm.do(party.akira, "damage", amount=110)
    party.gm.do(party.akira, "fortitude_test", 1, 6)
    for action, fields in (("give_money", {"amount": 5}), ("give_item", {"name": "Rope"})):
        assert party.ann.attempt(party.akira, action, to=party.benkei, **fields).status_code == 409
        party.gm.do(party.akira, action, to=party.benkei, **fields)
    party.gm.do(party.akira, "loot", coin=True)
    assert party.ben.see(party.benkei)["hansatsu"] == 100


def test_gear_that_was_typed_once_is_suggested_even_when_nobody_has_it(party):
    party.ann.do(party.akira, "add_item", name="Yari", kind="weapon", attack_points=7)
    party.ann.do(party.akira, "drop_item", name="Yari")
    dialog = soup(party.ben.dialog(f"/characters/{party.benkei}/do/add_item/", kind="weapon"))
    assert '"attack_points": 7' in dialog.select_one("option[value=Yari]")["data-fills"]


def test_a_co_gm_who_changes_the_notes_leaves_the_creatures_as_they_were(ambush):
    ambush.run("set_gm", member=ambush.ann.player.pk, gm=True)
    ok(ambush.ann.post("bestiary/import", "Bandit 44/3/1/2/2/0/3/2/1"))
    address = path(ambush, "do/plan_encounter/")
    fields = fields_in(ambush.ann.dialog(f"{address}?was=Treachery"))
    ambush.ann.tap(address, on=path(ambush), **fields | {"notes": "At dawn"})
    assert Encounter.objects.get().notes == "At dawn"
    began = ambush.run("start_encounter", name="Treachery")
    assert began["campaign"]["characters"][2]["hea"] == 15


def test_a_creature_that_is_renamed_is_renamed_in_its_encounters(ambush):
    address = f"/bestiary/{BestiaryEntry.objects.get(name='Bandit').pk}/"
    fields = fields_in(ambush.gm.dialog(address))
    ambush.gm.tap(address, on="/bestiary/", **fields | {"name": "Ronin"})
    assert "2 × Ronin" in words(soup(ambush.gm.page(path(ambush))).select_one("#encounters"))


def test_for_several_lists_only_what_there_is_an_npc_for(party):
    assert "NPCs" not in party.gm.dialog(path(party, "do/"))
    party.npc("Monk", hidden=True)
    listed = party.gm.dialog(path(party, "do/"))
    assert "Reveal NPCs" in listed and "Hide NPCs" not in listed
