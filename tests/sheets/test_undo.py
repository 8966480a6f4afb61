import pytest

from tests.people import ok
from tests.sheets.random_play import RandomPlay, everything_stored


@pytest.fixture
def play(party, monkeypatch):
    characters = [party.akira, party.benkei, party.npc(), party.npc("Ghost", hidden=True)]
    return lambda seed: RandomPlay(seed, monkeypatch, party.gm, party.id, characters)


@pytest.mark.parametrize("seed", range(4))
def test_any_action_followed_by_undo_restores_everything(party, play, seed):
    game, undone = play(seed), set()
    for _ in range(130):
        before = everything_stored()
        response = game.step()
        if response.status_code != 200 or not response.json()["entry"]:
            assert everything_stored() == before
        elif game.coin():
            assert ok(party.gm.undo(response.json()))["entry"]["undone"]
            assert everything_stored() == before
            undone.add(response.json()["entry"]["action"])
    assert len(undone) >= 10


@pytest.mark.parametrize("seed", range(10, 12))
def test_a_whole_evening_can_be_undone_newest_first(party, play, seed):
    game = play(seed)
    start = everything_stored()
    replies = [
        reply.json() for reply in (game.step() for _ in range(120)) if reply.status_code == 200
    ]
    assert everything_stored() != start
    for reply in reversed([one for one in replies if one["entry"]]):
        ok(party.gm.undo(reply))
    assert everything_stored() == start


def test_the_entry_stays_struck_out_with_who_undid_it(party):
    reply = party.ann.do(party.akira, "damage", amount=5)
    ok(party.gm.undo(reply))
    assert party.ann.journal(party.akira)[0]["undone_by"] == "gm"
    assert "Undone by gm" in party.ann.page(f"/characters/{party.akira}/")
    assert "already undone" in party.ann.undo(reply).json()["message"]


def test_a_double_tap_on_undo_is_one_undo(solo):
    reply = solo.do(solo.sheet, "damage", amount=5)
    path = f"/journal/{reply['entry']['id']}/undo/"
    taps = [solo.tap(path, on=f"/characters/{solo.sheet}/", key="tap") for _ in range(2)]
    assert [tap.status_code for tap in taps] == [200, 200]


def test_a_later_entry_on_the_same_character_is_named(solo):
    first = solo.do(solo.sheet, "damage", amount=5)
    solo.do(solo.sheet, "eat", name="Sushi")
    response = solo.undo(first)
    assert response.status_code == 409
    assert "“Sushi” for Akira" in response.json()["message"]


def test_two_players_own_actions_never_block_each_other(party):
    hers = party.ann.do(party.akira, "damage", amount=5)
    party.ben.do(party.benkei, "damage", amount=7)
    ok(party.ann.undo(hers))
    assert [one["hea"] for one in party.gm.table(party.id)["characters"]] == [110, 103]


def test_the_clock_touches_every_living_character_and_not_the_dead(party):
    hers = party.ann.do(party.akira, "damage", amount=5)
    party.ben.do(party.benkei, "damage", amount=200)
    death = party.ben.do(party.benkei, "fortitude_test", 1, 6)
    hour = party.run("advance", hours=1)
    assert party.ann.undo(hers).status_code == 409
    ok(party.gm.undo(death))
    party.ann.do(party.akira, "attribute_test", attribute="awa")
    assert party.gm.undo(hour).status_code == 409


def test_weather_that_hours_were_played_in_stays(party):
    cold = party.run("weather", weather="cold")
    party.run("advance", 1, 1, hours=1)
    assert party.gm.undo(cold).status_code == 409


def test_undo_leaves_alone_what_the_entry_did_not_change(party):
    hour = party.run("advance", hours=5)
    party.run("house_rules", hospital_fee=9)
    party.ann.do(party.akira, "note", kind="shared", text="Owes Ben a drink")
    ok(party.gm.undo(hour))
    table = party.gm.table(party.id)
    assert (table["hour"], table["house_rules"]["hospital_fee"]) == (8, 9)
    assert ok(party.ann.get(f"characters/{party.akira}/notes"))["shared"]["text"]


def test_only_the_author_or_the_gm_undoes_and_only_the_gm_a_death(party):
    blow = party.gm.do(party.akira, "damage", amount=200)
    assert [who.undo(blow).status_code for who in (party.ann, party.ben, party.stranger)] == [
        403,
        403,
        404,
    ]
    death = party.ann.do(party.akira, "fortitude_test", 1, 6)
    assert party.ann.undo(death).status_code == 403
    ok(party.gm.undo(death))


def test_one_who_plays_alone_can_undo_their_death(solo):
    solo.do(solo.sheet, "damage", amount=200)
    ok(solo.undo(solo.do(solo.sheet, "fortitude_test", 1, 6)))
    assert solo.see(solo.sheet)["conditions"] == ["dying"]


def test_creation_cannot_be_undone(solo):
    assert solo.undo({"entry": solo.journal(solo.sheet)[0]}).status_code == 409


@pytest.mark.parametrize("change", ["move", "hand_over", "delete", "leave"])
def test_nothing_from_before_a_change_of_hands_can_be_undone(party, change):
    blow = party.gm.do(party.akira, "damage", amount=5)
    if change == "leave":
        party.ann.do_at(party.id, "leave")
    elif change == "hand_over":
        party.gm.do(party.akira, "hand_over", member=party.ben.id)
    else:
        party.ann.do(party.akira, change)
    assert party.gm.undo(blow).status_code == 409


def test_undo_is_offered_only_where_it_can_work(solo):
    solo.do(solo.sheet, "damage", amount=5)
    latest = solo.do(solo.sheet, "damage", amount=5)
    page = solo.page(f"/characters/{solo.sheet}/")
    assert page.count("/undo/") == 1
    assert f"/journal/{latest['entry']['id']}/undo/" in page


@pytest.mark.parametrize("then", ["weather", "a fight"])
def test_a_downtime_cannot_be_reopened_into_weather_or_a_fight(party, then):
    party.run("grant_downtime", hours=8)
    ended = party.run("end_downtime")
    if then == "weather":
        party.run("weather", weather="cold")
    else:
        party.run("start_fight", characters=[party.npc(), party.npc()])
    assert party.gm.undo(ended).status_code == 409


def test_what_can_never_be_undone_is_named_before_what_can(party):
    blow = party.gm.do(party.akira, "damage", amount=5)
    party.gm.do(party.akira, "hand_over", member=party.ben.id)
    party.gm.do(party.akira, "eat", name="Soba")
    assert "“Handed over”" in party.gm.undo(blow).json()["message"]
