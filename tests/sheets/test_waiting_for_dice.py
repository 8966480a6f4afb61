"""An action that waits for dice from several people."""

from datetime import timedelta

import pytest
from django.utils import timezone

from nvs_site.accounts.deletion import delete_account
from nvs_site.server import housekeeping
from sheets.models import Campaign, Encounter, Entry, Player, Presence, Waiting
from tests.people import ok
from tests.sheets.forms_on_a_page import fields_in
from tests.sheets.test_races import race
from tests.sheets.test_secrets import all_that_ann_can_fetch
from tests.sheets.visiting import soup


def waits(reply):
    assert reply.status_code == 202, reply.content
    return reply.json()["waiting"]["id"]


def a_round(party, *dice, **fields):
    both = [party.akira, party.benkei]
    fields = {"name": "Sake", "characters": both, "ask": both, **fields}
    return party.gm.attempt_at(party.id, "drink", *dice, **fields)


def wanted_of(person):
    return [(die["character"], die["reason"]) for die in ok(person.get("waiting"))["dice"]]


def give(person, waiting, **fields):
    return person.post(f"waiting/{waiting}", fields)


def faces(reply):
    return [(roll["face"], roll["typed"]) for roll in ok(reply)["entry"]["rolls"]]


def newest(party):
    return ok(party.gm.get(f"campaigns/{party.id}/journal"))["entries"][0]


@pytest.fixture
def attacked(party):
    """A bandit's Action is 4, and Akira's Reaction is awaited."""
    party.bandit = party.npc()
    party.run("start_fight", 1, 12, characters=[party.akira, party.bandit])
    strike = {"target": party.akira, "ask": [party.akira]}
    party.waiting = waits(party.gm.attempt_at(party.id, "attack", 4, **strike))
    return party


def test_a_round_asks_both_at_once_saves_nothing_and_finishes_in_any_order(party):
    waiting = waits(a_round(party, 1, 2, 3))
    assert wanted_of(party.ann) == [(party.akira, "Tolerance")]
    assert (wanted_of(party.gm), party.ann.see(party.akira)["hansatsu"]) == ([], 50)

    assert waits(give(party.ben, waiting, character=party.benkei, face=1)) == waiting
    assert wanted_of(party.ben) == []
    party.ann.do(party.akira, "gain", amount=1)  # it stops nobody from playing
    done = give(party.ann, waiting, character=party.akira, face=4)

    assert faces(done) == [(face, True) for face in (4, 1, 1, 2, 3)]
    assert done.json()["entry"]["by"] == "gm"
    assert [one["hansatsu"] for one in done.json()["campaign"]["characters"]] == [46, 45]
    assert give(party.ann, waiting, character=party.akira, face=4).status_code == 409
    assert not Campaign.objects.get().awaits_dice


def test_without_a_die_of_theirs_nothing_waits(party):
    assert a_round(party, name="Matcha").status_code == 200
    assert not Waiting.objects.exists()


def test_an_author_who_types_too_few_dice_is_asked_like_anyone(party):
    waiting = waits(a_round(party, dice=[], characters=[party.akira]))
    assert wanted_of(party.gm) == wanted_of(party.ann) == [(party.akira, "Tolerance")]
    waits(give(party.gm, waiting, character=party.akira, face=1))
    assert faces(give(party.ann, waiting, character=party.akira, face=4)) == [(4, True), (1, True)]


def test_a_mistyped_face_is_refused_before_anyone_is_asked(party):
    assert a_round(party, 9).status_code == 400
    assert wanted_of(party.ann) == []


def test_the_app_rolls_one_die_or_the_rest(attacked):
    assert give(attacked.ann, attacked.waiting, roll_rest=True).status_code == 403
    assert faces(give(attacked.gm, attacked.waiting, roll_rest=True))[0] == (4, True)
    test = attacked.gm.attempt_at(
        attacked.id, "attribute_test", attribute="awa", ask=[attacked.akira]
    )
    assert len(faces(give(attacked.ann, waits(test), character=attacked.akira))) == 2


@pytest.mark.parametrize(
    ("who", "fields", "status"),
    [
        ("ben", {"face": 3}, 403),
        ("stranger", {"face": 3}, 404),
        ("ann", {"face": 7}, 400),
        ("ann", {"face": 0}, 400),
        ("ann", {"face": "x"}, 400),
        ("ann", {"face": 3, "cancel": True}, 400),
        ("ann", {"face": 3, "die": "another"}, 409),
        ("ann", {"character": None, "cancel": True}, 403),
    ],
)
def test_a_bad_reply_changes_nothing(attacked, who, fields, status):
    fields = {"character": attacked.akira} | fields
    assert give(getattr(attacked, who), attacked.waiting, **fields).status_code == status
    assert wanted_of(attacked.ann) == [(attacked.akira, "Reaction")]


def test_at_a_strict_table_players_tap_to_roll(party):
    party.run("house_rules", strict=True)
    waiting = waits(a_round(party))
    assert give(party.ann, waiting, character=party.akira, face=4).status_code == 403
    assert give(party.ann, waiting, character=party.akira).status_code == 202


def test_an_author_cancels_only_until_a_die_has_been_seen(party):
    def begin():
        return waits(party.ann.attempt(party.akira, "roll", formula="2D6", ask=[party.akira]))

    assert ok(give(party.ann, begin(), cancel=True))["entry"] is None
    waits(give(party.ann, waiting := begin(), character=party.akira, face=1))
    assert give(party.ann, waiting, cancel=True).status_code == 403
    ok(give(party.gm, waiting, cancel=True))
    assert party.ann.journal(party.akira)[0]["text"].startswith("Called off: Roll. Akira: It was")


def test_a_repeat_begins_and_answers_only_once(party):
    waiting = waits(a_round(party, key="round"))
    assert waits(a_round(party, key="round")) == waits(a_round(party)) == waiting
    done = ok(give(party.gm, waiting, roll_rest=True, key="rest"))["entry"]["id"]
    assert ok(give(party.gm, waiting, roll_rest=True, key="rest"))["entry"]["id"] == done
    assert ok(a_round(party, key="round"))["entry"]["id"] == done
    assert party.ann.see(party.akira)["hansatsu"] == 45


def test_a_die_stands_until_it_would_answer_another_roll(party):
    waiting = waits(a_round(party))
    waits(give(party.ann, waiting, character=party.akira, face=4))
    party.gm.do(party.akira, "damage", amount=5)
    assert [4, True] in Waiting.objects.get().pool["given"].values()
    party.run("edit_menu_item", name="Sake", tolerance="1D8")
    assert [die["sides"] for die in ok(party.ann.get("waiting"))["dice"]] == [8]


ENDS = {
    "the turn passes": lambda party: party.run("end_turn"),
    "the fight is undone": lambda party: party.gm.undo({"entry": newest(party)}),
    "its author is a GM no more": lambda party: (
        party.run("set_gm", member=party.ben.id),
        party.ben.do_at(party.id, "set_gm", member=party.gm.id, gm=False),
        party.ben.do_at(party.id, "set_gm", member=party.gm.id),
    ),
    "it is abandoned": lambda party: (
        Waiting.objects.update(heard_at=timezone.now() - timedelta(hours=13)),
        party.ben.do(party.benkei, "gain", amount=1),
    ),
    "it is abandoned, and nobody plays on": lambda party: (
        Waiting.objects.update(heard_at=timezone.now() - timedelta(hours=13)),
        housekeeping.clear_away(),
    ),
}


@pytest.mark.parametrize("end", ENDS)
def test_what_can_no_longer_be_played_goes_away_and_says_so(attacked, end):
    ENDS[end](attacked)
    assert wanted_of(attacked.ann) == []
    assert attacked.ann.journal(attacked.akira)[0]["text"].startswith("Called off: An attack by")
    late = give(attacked.ann, attacked.waiting, character=attacked.akira, face=1)
    assert (late.status_code, "Nothing of it was saved" in late.text) == (409, True)
    assert attacked.ann.see(attacked.akira)["hea"] == 110


def test_housekeeping_keeps_what_waits_and_forgets_what_ended_long_ago(party):
    ok(give(party.gm, waits(a_round(party)), cancel=True))
    Waiting.objects.update(heard_at=timezone.now() - timedelta(days=8))
    waiting = waits(a_round(party))
    housekeeping.clear_away()
    assert list(Waiting.objects.values_list("pk", "ended")) == [(waiting, "")]


@pytest.mark.parametrize(
    "goes",
    [lambda p: p.ann.do_at(p.id, "leave"), lambda p: p.ann.do(p.akira, "delete")],
    ids=["leaves", "is deleted"],
)
def test_one_who_goes_is_not_waited_for_and_is_not_said_to_have_called_it_off(party, goes):
    waits(a_round(party))
    goes(party)
    assert wanted_of(party.ben) == []
    assert (newest(party)["action"], newest(party)["by"]) == ("called_off", "gm")


def test_one_who_has_given_their_die_is_told_that_it_was_called_off(party):
    waiting = waits(give(party.ann, waits(a_round(party)), character=party.akira, face=4))
    ok(give(party.gm, waiting, cancel=True))
    assert party.ann.journal(party.akira)[0]["text"].startswith("Called off: A round of Sake")


def test_a_sheet_that_is_handed_over_takes_its_die_along(party):
    waits(a_round(party, characters=[party.akira]))
    party.gm.do(party.akira, "hand_over", member=party.ben.id)
    assert (wanted_of(party.ann), wanted_of(party.ben)) == ([], [(party.akira, "Tolerance")])


def test_what_was_called_off_is_not_in_the_way_of_an_undo(party):
    hurt = party.gm.do(party.akira, "damage", amount=5)
    ok(give(party.gm, waits(a_round(party)), cancel=True))
    party.gm.undo(hurt)
    assert party.ann.see(party.akira)["hea"] == 110


def test_a_deleted_account_leaves_no_name_and_nothing_waiting(party):
    roll = {"formula": "2D6", "ask": [party.akira]}
    ok(give(party.ann, waits(party.ann.attempt(party.akira, "roll", **roll)), cancel=True))
    waits(party.ann.attempt(party.akira, "roll", **roll))
    delete_account(party.ann.player)
    housekeeping.clear_away()
    assert not Campaign.objects.get().awaits_dice
    assert "ann " not in party.gm.get(f"campaigns/{party.id}/journal").text


def test_a_deleted_campaign_takes_its_encounters_and_what_waits(party):
    ok(party.gm.post("bestiary/import", "Kappa 40/3/1/2/2/2/3/2/1"))
    party.run("plan_encounter", name="Treachery", creatures=[{"name": "Kappa"}])
    waiting = waits(a_round(party))
    party.run("delete")
    assert not (Waiting.objects.exists() or Encounter.objects.exists())
    assert give(party.ann, waiting, character=party.akira).status_code == 404


@pytest.mark.parametrize(("strict", "status"), [(False, 200), (True, 403)])
def test_a_strict_table_cancels_nothing_that_the_app_has_rolled_in(party, strict, status):
    party.run("house_rules", strict=strict)
    opens_a_page(party, party.gm, own_dice=True)
    party.ann.tap(f"/characters/{party.akira}/do/drink/", name="Sake")
    assert give(party.ann, Waiting.objects.get().pk, cancel=True).status_code == status


def test_players_cannot_count_the_hidden_by_the_gms_dice(party):
    ghosts = [party.npc(name=f"Ghost {number}", hidden=True) for number in range(3)]
    test = {"attribute": "awa", "characters": [party.akira, *ghosts], "ask": [party.akira]}
    waiting = waits(party.gm.attempt_at(party.id, "attribute_test", dice=[], **test))
    heard = Campaign.objects.values_list("revision", "sheets_revision")
    before = heard.get()
    for ghost in ghosts[:2]:
        waits(give(party.gm, waiting, character=ghost, face=3))
    assert heard.get() == before and "Ghost" not in all_that_ann_can_fetch(party)


@pytest.mark.parametrize("change", ["disabled", "price"])
def test_access_and_prices_are_checked_again_when_it_finishes(party, change):
    waiting = waits(a_round(party, characters=[party.akira]))
    if change == "disabled":
        Player.objects.filter(pk=party.gm.id).update(is_active=False)
    else:
        Campaign.objects.get().menu.update(price=9)
    assert give(party.ann, waiting, character=party.akira, face=4).status_code == 409
    assert party.ann.see(party.akira)["hansatsu"] == 50


def test_a_die_that_is_no_longer_needed_is_not_waited_for(attacked):
    attacked.gm.do(attacked.akira, "edit", base={"def": 0})
    assert (wanted_of(attacked.ann), attacked.ann.see(attacked.akira)["hea"]) == ([], 106)


def test_an_encounter_waits_for_its_control_roll_with_nobody_brought_in(party):
    ok(party.gm.post("bestiary/import", "Kappa 40/3/1/2/2/2/3/2/1"))
    party.run("plan_encounter", name="Treachery", creatures=[{"name": "Kappa"}])
    start = {"name": "Treachery", "ask": [party.akira], "dice": []}
    waiting = waits(party.gm.attempt_at(party.id, "start_encounter", **start))
    everything = all_that_ann_can_fetch(party) + party.ann.get("waiting").text
    assert "Kappa" not in everything and "Treachery" not in everything
    assert len(party.gm.table(party.id)["characters"]) == 2
    for face in (5, 9):
        [(character, _), *_] = wanted_of(party.gm)
        waits(give(party.gm, waiting, character=character, face=face))
    table = ok(give(party.ann, waiting, character=party.akira, face=12))["campaign"]
    assert [one["control"] for one in table["combatants"]] == [12, 9, 5]


def test_a_table_has_room_for_so_many(party):
    replies = [a_round(party, name="Sake" + " " * spaces).status_code for spaces in range(13)]
    assert replies == [202] * 12 + [409]


@pytest.mark.parametrize(
    "action",
    [{"action": "roll", "formula": "1D20"}, {"action": "attribute_test", "attribute": "awa"}],
)
def test_players_get_nothing_of_what_is_secret(party, action):
    def heard():
        return Campaign.objects.values_list("revision", "sheets_revision").get()

    before = heard()
    entry = ok(party.gm.post(f"campaigns/{party.id}/actions", action | {"secret": True}))["entry"]
    assert entry["rolls"] and heard() == before
    assert party.ann.browser.get(f"/journal/{entry['id']}/").status_code == 404
    assert ok(party.ann.get(f"campaigns/{party.id}/journal"))["entries"][0]["id"] < entry["id"]


def test_a_players_attack_on_an_npc_waits_for_one_die_whatever_its_numbers(party):
    bandit = party.npc(
        base={"def": 9} | dict.fromkeys(("car", "phb", "mov", "awa", "str", "sta", "ste"), 1)
    )
    party.run("start_fight", 12, 1, characters=[party.akira, bandit])
    strike = {"target": bandit, "times": 2, "ask": [party.akira]}
    waiting = waits(party.ann.attempt_at(party.id, "attack", **strike))
    assert give(party.ann, waiting, character=party.akira, face=3).status_code == 200


# On the pages


def opens_a_page(party, person, *, own_dice):
    Player.objects.filter(pk=person.id).update(rolls_own_dice=own_dice)
    until = timezone.now() + timedelta(minutes=1)
    Presence.objects.create(campaign=party.id, player=person.id, until=until)


def calls_for_a_test(party, **fields):
    path = f"/campaigns/{party.id}/do/attribute_test/"
    page = party.gm.tap(path, **fields_in(party.gm.dialog(path)) | {"attribute": "awa"} | fields)
    return [" ".join(one.get_text(" ").split()) for one in soup(page.text).select(".awaited")]


def test_a_page_asks_those_who_roll_their_own_and_are_there(party):
    Player.objects.update(rolls_own_dice=False)
    Player.objects.filter(pk=party.ben.id).update(rolls_own_dice=True)
    opens_a_page(party, party.ann, own_dice=False)
    assert calls_for_a_test(party) == []

    Presence.objects.update(until=timezone.now() - timedelta(seconds=1))
    opens_a_page(party, party.ben, own_dice=True)
    assert calls_for_a_test(party, secret="on") == []
    assert calls_for_a_test(party) == ["A test Waiting for Benkei Roll the rest Cancel"]
    for tab in ("", "gear/", "journal/"):
        asked = soup(party.ben.page(f"/characters/{party.benkei}/{tab}")).select_one("#your-die")
        assert [one.text for one in asked("button")] == ["Roll", *"123456"]
    assert not soup(party.ann.page(f"/characters/{party.akira}/")).select(".awaited button")


def test_the_gm_can_ask_those_who_do_not_roll_their_own(party):
    opens_a_page(party, party.ann, own_dice=False)
    party.gm.tap("/dice/", everyone="true")
    assert calls_for_a_test(party)
    asked = soup(party.ann.page(f"/characters/{party.akira}/")).select_one("#your-die")
    assert [one.text for one in asked("button")] == ["Roll"]


def test_a_gm_who_rolls_their_own_is_asked_in_a_players_action(party):
    opens_a_page(party, party.gm, own_dice=True)
    page = party.ann.tap(f"/characters/{party.akira}/do/drink/", name="Sake")
    assert "Waiting for the GM" in page.text
    assert wanted_of(party.gm) == [(party.akira, "Tolerance")]


@pytest.mark.django_db(transaction=True)
def test_it_finishes_exactly_once_however_the_replies_race(party):
    both = [party.akira, party.benkei]
    for number in range(1, 5):
        test = party.gm.attempt_at(party.id, "attribute_test", attribute="awa", ask=both)
        waiting = waits(test)
        replies = [
            lambda at=waiting: give(party.ann, at, character=party.akira, face=6),
            lambda at=waiting: give(party.ben, at, character=party.benkei, face=2),
        ] * 2 + [lambda at=waiting: give(party.gm, at, roll_rest=True)] * (number % 2)
        statuses = race(*replies)
        assert statuses.count(200) == 1 and set(statuses) <= {200, 202, 403, 409}
        assert Entry.objects.filter(action="attribute_test").count() == number
        if not number % 2:
            assert [roll["face"] for roll in newest(party)["rolls"]] == [6, 2]
