"""Each house rule reaches play. What each does to the last detail is tested with the rules."""

import html
import json
import re

import pytest

from tests.people import ok


def drink(*dice):
    return lambda party: party.ann.attempt(
        party.akira, "drink", *dice, name="Sake", roll_rest=False
    )


def cold(*dice, hours=1):
    def play(party):
        party.gm.do(party.benkei, "shelter", sheltered=True)
        party.run("weather", weather="cold")
        return party.gm.attempt_at(party.id, "advance", *dice, hours=hours)

    return play


def steps(*actions):
    def play(party):
        return [
            party.ann.attempt(party.akira, name, *dice, **fields) for name, dice, fields in actions
        ][-1]

    return play


def hurt(amount):
    return "damage", (), {"amount": amount}


def second_round(party):
    party.run("start_fight", 2, 1, characters=[party.akira, party.benkei])
    party.run("end_turn")
    return party.gm.attempt_at(party.id, "end_turn", 1, 2)


@pytest.mark.parametrize(
    ("rule", "play", "expected"),
    [
        ({"ties": "player"}, drink(3, 2), "no effect"),
        ({"ties": "gm"}, drink(3, 2, 2), "Tipsy"),
        ({"drink_hours": "die_minus_bonus"}, drink(1, 1, 3), "for 2 hours"),
        ({"odds_and_evens": "even"}, cold(1), "−1 STA"),
        ({"odds_and_evens": "versus"}, cold(1, 5), "−1 STA"),
        ({"collapse": "below_zero"}, cold(2, 2, hours=2), "−2 STA"),
        ({"collapse": "below_zero", "weather_pass": "all"}, cold(2, 2, 1, 2, hours=4), "−1 STA"),
        (
            {"injury_at_zero": "test"},
            steps(hurt(200), ("fortitude_test", (6, 1), {}), hurt(1)),
            "Dying",
        ),
        (
            {"rest_wait": 8},
            steps(hurt(50), ("rest", (1,), {}), ("rest", (1,), {})),
            "again in 8 hours",
        ),
        ({"hospital_fee": 10}, steps(hurt(5), ("admit", (1,), {})), "fee of 20"),
        ({"scars": False}, steps(hurt(60), ("heal", (), {"amount": 60})), "'scars': 0"),
        ({"control_roll": "each_round"}, second_round, "Control Roll: 2"),
    ],
    ids=lambda value: str(value) if isinstance(value, dict) else "",
)
@pytest.mark.parametrize("changed", [True, False])
def test_a_house_rule_changes_an_outcome(party, rule, play, expected, changed):
    *others, last = rule
    settings = {key: rule[key] for key in (rule if changed else others)}
    assert (
        settings.items() <= party.run("house_rules", **settings)["campaign"]["house_rules"].items()
    )
    assert (expected in str(play(party).json())) == changed, last


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("drink", {"name": "Sake", "dice": [4, 1]}),
        ("drink", {"name": "Sake", "free": True}),
        ("heal", {"amount": 1}),
        ("damage", {"amount": 1, "dice": []}),
        ("edit", {"hansatsu": 0}),
        ("edit", {"base": {"str": 9}}),
        ("gain", {"amount": 1}),
        ("archive", {}),
        ("attribute_test", {"attribute": "awa", "modifier": 99}),
        ("add_favorite", {"name": "Natto", "number": 9}),
        ("edit_favorite", {"name": "Mochi", "number": 9}),
        ("add_item", {"name": "Feast", "kind": "dish", "hea": 999}),
        ("add_effect", {"name": "Mighty", "change_str": 9}),
    ],
)
def test_at_a_strict_table_this_is_for_the_gm_alone(party, name, fields):
    party.ann.do(party.akira, "damage", amount=1)
    party.run("house_rules", strict=True)
    assert party.ann.attempt(party.akira, name, **fields).status_code == 403
    ok(party.gm.undo(party.gm.do(party.akira, name, **fields)))
    party.run("house_rules", strict=False)
    party.ann.do(party.akira, name, **fields)


def test_at_a_strict_table_a_player_still_plays_and_undoes_what_was_not_rolled(party):
    party.run("house_rules", strict=True)
    party.ann.do(party.akira, "edit", name="Akiko")
    ok(party.ann.undo(party.ann.do(party.akira, "damage", amount=3)))
    assert (
        party.ann.undo(party.ann.do(party.akira, "drink", name="Sake", free=False)).status_code
        == 403
    )
    assert 'name="hea"' not in party.ann.dialog(f"/characters/{party.akira}/do/edit/")


def test_at_a_strict_table_the_gm_lets_in_one_who_has_played_elsewhere(party):
    party.run("house_rules", strict=True)
    fresh = ok(party.ann.post("characters/roll", {"name": "Fresh"}))["id"]
    veteran = party.ann.create(name="Veteran")
    party.ann.do(veteran, "gain", amount=9999)
    imported = ok(
        party.ann.post("characters/import", party.ann.get(f"characters/{fresh}/export").content)
    )
    party.ann.do(fresh, "move", campaign=party.id)
    for sheet in (veteran, imported["id"]):
        assert (
            party.ann.attempt(sheet, "move", campaign=party.id).json()["character"]["campaign"]
            != party.id
        )
    assert "Waiting for the GM of The Road to Edo" in party.ann.page(f"/characters/{veteran}/")
    assert "<b>Veteran</b>, played by ann" in party.gm.page(f"/campaigns/{party.id}/")
    party.run("let_in", character=imported["id"], admit=False)
    table = party.run("let_in", character=veteran)["campaign"]
    assert [one["name"] for one in table["characters"]] == ["Akira", "Benkei", "Fresh", "Veteran"]


def test_only_the_gm_takes_a_favorite_food_off_sale(party):
    assert (
        party.ann.attempt(party.akira, "edit_favorite", name="Mochi", on_sale=False).status_code
        == 403
    )
    party.gm.do(party.akira, "edit_favorite", name="Mochi", on_sale=False)
    assert party.ann.attempt(party.akira, "eat_favorite", name="Mochi").status_code == 409
    party.ann.do(party.akira, "eat_favorite", name="Mochi", free=True)


@pytest.mark.parametrize("dialog", ["drink", "eat"])
def test_at_a_strict_table_the_buttons_that_a_player_is_given_work(party, dialog):
    party.run("house_rules", strict=True)
    shown = party.ann.dialog(f"/characters/{party.akira}/do/{dialog}/")
    path, values = re.search(r'hx-post="([^"]*)" hx-vals="([^"]*)"', shown).groups()
    as_htmx_sends = {
        key: json.dumps(value) if isinstance(value, bool) else value
        for key, value in json.loads(html.unescape(values)).items()
    }
    assert party.ann.tap(path, **as_htmx_sends).status_code == 200
    assert party.ann.see(party.akira)["hansatsu"] < 50


@pytest.mark.parametrize("fields", [{"damage": 500}, {"action_modifier": 99}])
def test_at_a_strict_table_a_player_does_not_set_an_attacks_numbers(party, fields):
    bandit = party.npc()
    party.run("house_rules", strict=True)
    party.run("start_fight", 12, 1, characters=[party.akira, bandit])
    assert party.ann.attempt_at(party.id, "attack", target=bandit, **fields).status_code == 403
    party.ann.do_at(party.id, "attack", target=bandit, aim="head")


@pytest.mark.parametrize("way", ["typed for it", "typed alone", "rolled with typed dice"])
def test_at_a_strict_table_a_sheet_that_the_app_did_not_roll_waits_to_be_let_in(party, way):
    party.run("house_rules", strict=True)
    if way == "rolled with typed dice":
        sheet = ok(party.ann.post("characters/roll", {"name": "X", "dice": [4] * 11}))["id"]
    else:
        sheet = party.ann.create(
            hea_max=9_999, campaign=party.id if way == "typed for it" else None
        )
    if way != "typed for it":
        party.ann.do(sheet, "move", campaign=party.id)
    assert party.ann.see(sheet)["campaign"] != party.id
    assert f"{party.ann.see(sheet)['hea_max']:,} HEA" in party.gm.page(f"/campaigns/{party.id}/")
    party.run("let_in", character=sheet)
    assert party.ann.see(sheet)["campaign"] == party.id


def test_a_favorite_food_that_the_gm_switched_off_comes_back_off(party):
    party.gm.do(party.akira, "edit_favorite", name="Mochi", on_sale=False)
    party.ann.do(party.akira, "remove_favorite", name="Mochi")
    again = party.ann.do(party.akira, "add_favorite", name="Mochi", number=5)
    assert again["character"]["favorites_off_sale"] == ["Mochi"]
