import pytest

from sheets.models import Combatant
from tests.people import BASE, ok
from tests.sheets.forms_on_a_page import fields_in
from tests.sheets.random_play import RandomPlay
from tests.sheets.visiting import soup


@pytest.fixture
def bandit(party):
    """In a fight in which Akira is first, the bandit second and Benkei third."""
    bandit = party.npc(hidden=True, hea_max=30)
    party.run("start_fight", 12, 2, 7, characters=[bandit, party.benkei, party.akira])
    return bandit


def fight(party):
    return party.ann.table(party.id)["fight"]


def test_a_fight_reveals_its_npcs_and_shows_who_attacks_and_who_defends(party, bandit):
    assert fight(party) == {
        "round": 1,
        "order": [party.akira, bandit, party.benkei],
        "current": party.akira,
    }
    hers, his = (
        party.ann.page(f"/characters/{party.akira}/"),
        party.ben.page(f"/characters/{party.benkei}/"),
    )
    assert "Your turn" in hers and "Your turn" not in his
    assert [one.get_text(" ", strip=True) for one in soup(his).select(".order .name")] == [
        "Akira Attacking · 2 attacks, 2 Reactions",
        "Bandit Enemy",
        "Benkei Defending · 2 attacks, 2 Reactions",
    ]


def test_a_player_attacks_an_npc_on_their_turn_and_nothing_else(party, bandit):
    assert party.ben.attempt_at(party.id, "attack", target=bandit, damage=1).status_code == 403
    assert party.ben.attempt_at(party.id, "end_turn").status_code == 403
    for fields in ({"target": party.benkei}, {"react": False}, {"reaction_modifier": -9}):
        assert (
            party.ann.attempt_at(party.id, "attack", **{"target": bandit} | fields).status_code
            == 403
        )
    party.ann.do_at(party.id, "attack", 6, 1, target=bandit, damage=5)
    assert party.gm.see(bandit)["hea"] == 25


def test_an_npc_reacts_as_its_sheet_says(party, bandit):
    party.gm.do(bandit, "edit", reacts=False)
    party.ann.do_at(party.id, "attack", 1, target=bandit, damage=5)
    assert party.gm.see(bandit)["hea"] == 25


def test_a_weapon_offers_its_damage_and_a_technique_spends_ki(party, bandit):
    party.ann.do(
        party.akira, "add_item", name="Fire fist", kind="technique", attack_points=9, ki_cost=5
    )
    party.ann.do_at(party.id, "attack", 6, 1, target=bandit, weapon="fire fist")
    assert (party.gm.see(bandit)["hea"], party.ann.see(party.akira)["ki"]) == (17, 19)


def test_a_missed_first_attack_moves_the_attacker_and_undo_moves_them_back(party, bandit):
    before = fight(party)
    reply = party.ann.do_at(party.id, "attack", 1, 6, 1, target=bandit, damage=5)
    assert fight(party) == {
        "round": 1,
        "order": [bandit, party.benkei, party.akira],
        "current": bandit,
    }
    assert "A missed first attack ends the turn" in party.ann.page(f"/characters/{party.akira}/")
    ok(party.ann.undo(reply))
    assert fight(party) == before


def test_a_felled_npc_takes_its_test_at_once_and_players_see_only_the_result(party, bandit):
    entry = party.ann.do_at(party.id, "attack", 6, 1, 1, 6, target=bandit, damage=99)["entry"]
    assert "Bandit: Condition: dead." in entry["text"]
    assert len(entry["rolls"]) == 1
    assert "Dealt 30 damage and took 0" in party.run("end_fight")["entry"]["text"]


@pytest.mark.parametrize("how", ["delete", "move", "leave_fight"])
def test_the_fight_goes_on_when_whoever_is_up_vanishes(party, bandit, how):
    party.ann.do_at(party.id, "attack", 6, 1, target=bandit, damage=5)
    party.ann.do(party.akira, how)
    assert fight(party) == {"round": 1, "order": [bandit, party.benkei], "current": bandit}
    assert "Attacks Bandit" in party.ben.page(f"/campaigns/{party.id}/journal/")
    party.run("end_turn")


def test_waking_cannot_be_undone_from_under_a_turn(party, bandit):
    party.gm.do(bandit, "set_timer", hours=5)
    waking = party.gm.do(bandit, "set_timer", hours=0)
    party.run("end_turn")
    assert party.gm.undo(waking).status_code == 409


def test_the_attack_dialog_gives_the_chance_with_the_modifiers_of_conditions(party, bandit):
    party.gm.do(bandit, "add_effect", name="Stunned")
    path = f"/campaigns/{party.id}/do/attack/"
    assert "81% to hit</b> (13 in 16" in party.ann.dialog(path)
    assert "Target stunned: Action +2" in party.ann.dialog(path)
    assert "50% to hit" in party.ann.dialog(path, target=bandit, action_modifier=-2)
    odds = ok(party.gm.get(f"campaigns/{party.id}/odds/attack", target=bandit, react="false"))
    assert (odds["chance"], odds["damage"]) == ("1", 4)


def test_a_players_odds_do_not_give_away_an_npcs_reactions(party, bandit):
    party.gm.do(bandit, "edit", base={"def": 0})
    path = f"campaigns/{party.id}/odds/attack"
    assert [ok(one.get(path, target=bandit))["chance"] for one in (party.ann, party.gm)] == [
        "1/2",
        "1",
    ]


@pytest.mark.parametrize("seed", range(4))
def test_random_fights_with_undos_and_deletions_stay_fair_and_never_stick(party, monkeypatch, seed):
    sheets = [party.akira, party.benkei, *(party.npc(base=BASE | {"sta": n}) for n in range(4))]
    game = RandomPlay(seed, monkeypatch, party.gm, party.id, sheets)
    pick = game.random.choice
    party.run("start_fight", characters=sheets[:4])
    # The turns begun by each entry that still stands, as (round, character).
    turns = {0: (1, fight(party)["current"])}
    replies, undone, rounds = [], 0, set()

    def state():
        table = party.gm.table(party.id)
        out = {"dead", "dying", "coma", "knocked_out"}
        awake = {one["id"] for one in table["characters"] if not out & set(one["conditions"])}
        return table["fight"], awake & set(table["fight"]["order"])

    for _ in range(110):
        was, were_awake = state()
        who, chance = pick(sheets), game.random.random()
        if chance < 0.2 and replies:
            reply = pick(replies[-4:])
            if party.gm.undo(reply).status_code == 200:
                turns.pop(reply["entry"]["id"], None)
                undone += 1
            response = None
        elif chance < 0.215 and len(sheets) > 4:
            response = party.gm.attempt(sheets.pop(), "delete")
        elif chance < 0.5:
            name, fields = pick(
                [
                    ("leave_fight", {}),
                    ("set_timer", {"hours": pick([0, 2])}),
                    ("edit", {"hea": 110}),
                    *[("fortitude_test", {})] * 2,
                ]
            )
            response = party.gm.attempt(who, name, **fields)
        else:
            name, fields = pick(
                [
                    *[("attack", {"target": who, "damage": pick([2, 9, 50])})] * 3,
                    *[("end_turn", {})] * 2,
                    ("join_fight", {"characters": [who]}),
                ]
            )
            response = party.gm.attempt_at(party.id, name, **fields)

        now, awake = state()
        assert now["current"] in awake if awake else now["current"] is None
        assert set(Combatant.objects.filter(gone_as="").values_list("slot", flat=True)) <= set(
            sheets
        )
        if not (response and response.status_code == 200):
            continue
        entry = response.json()["entry"]
        replies += [response.json()] if entry else []
        turn = (now["round"], now["current"])
        if now["current"] and turn != (was["round"], was["current"]):
            assert turn not in turns.values(), "acted twice in a round"
            acted = {one for number, one in turns.values() if number == now["round"]}
            assert turn[1] == next(one for one in now["order"] if one in awake - acted)
            if now["round"] != was["round"]:
                had_turns = {one for number, one in turns.values() if number == was["round"]}
                assert awake & were_awake <= had_turns, "passed over"
            turns[entry["id"] if entry else -len(turns)] = turn
            rounds.add(now["round"])
    assert undone >= 3 and len(rounds) >= 3


def test_the_target_of_an_attack_is_told_what_happened_and_cause_comes_first(party, bandit):
    party.run("end_turn")
    entry = party.run("attack", 2, 2, 1, 6, 4, target=party.akira)["entry"]
    assert entry["text"].startswith(
        "Bandit misses Akira. Bandit: Attacks Akira. Action 1 against Reaction 6, after 1 tie"
    )
    page = party.ann.page(f"/characters/{party.akira}/")
    assert "Attacks Akira. A miss." in page and "Fends off Bandit." in page


def test_any_wound_in_a_fight_counts_in_its_summary_and_blocks_no_other_players_undo(party, bandit):
    hers = party.ann.do(party.akira, "damage", amount=5)
    party.ben.do(party.benkei, "damage", amount=7)
    ok(party.ann.undo(hers))
    assert "Benkei: Dealt 0 damage and took 7." in party.run("end_fight")["entry"]["text"]


@pytest.mark.parametrize("action", ["end_turn", "attack"])
def test_a_late_tap_does_not_spend_the_next_combatants_turn(party, bandit, action):
    path = f"/campaigns/{party.id}/do/{action}/"
    opened = fields_in(party.gm.dialog(path))
    party.ann.do_at(party.id, "end_turn")
    assert party.gm.tap(path, **opened).text == "That turn has passed."
    assert fight(party)["current"] == bandit


def test_every_page_of_the_campaign_says_when_it_is_your_turn(party, bandit):
    for tab in ("", "journal/", "menu/", "people/", "settings/"):
        page = party.ann.page(f"/campaigns/{party.id}/{tab}")
        assert "Your turn, Akira" in page and "2 attacks left" in page
