"""A tap means what its page showed, and an undo tells a player nothing new."""

import json

import pytest

from tests.people import ok
from tests.sheets.visiting import soup


def tap(person, button):
    values = json.loads(button["hx-vals"])
    as_htmx_sends = {k: json.dumps(v) if isinstance(v, bool) else v for k, v in values.items()}
    return person.tap(button["hx-post"], **as_htmx_sends)


@pytest.fixture
def strict(party):
    party.run("house_rules", strict=True)
    party.waiter = party.ann.create(campaign=party.id, name="Waiter")
    return party


def board(party):
    return soup(party.gm.page(f"/campaigns/{party.id}/"))


def let_in_button(party):
    return board(party).select_one("[aria-label='Let in: Waiter']")


@pytest.mark.parametrize(
    ("action", "fields"), [("edit", {"base": {"str": 999}}), ("add_item", {"name": "Cannon"})]
)
def test_let_in_admits_only_the_sheet_that_was_shown(strict, action, fields):
    stale = let_in_button(strict)
    strict.ann.do(strict.waiter, action, **fields)
    refusal = tap(strict.gm, stale)
    assert refusal.status_code == 409 and "has changed since it was shown" in refusal.text
    assert strict.ann.see(strict.waiter)["campaign"] != strict.id

    assert tap(strict.gm, let_in_button(strict)).status_code == 200
    assert strict.ann.see(strict.waiter)["campaign"] == strict.id


def test_the_gm_is_shown_all_that_a_waiting_sheet_would_bring(strict):
    strict.ann.do(strict.waiter, "edit", abilities="Kills at a glance", fame=9_999)
    for number in range(22):
        strict.ann.do(strict.waiter, "add_item", name=f"Pearl {number}", quantity=7, weight=1)
    shown = " ".join(board(strict).text.split())
    assert "Kills at a glance" in shown and "9,999 fame" in shown
    assert "Pearl 21 × 7 · Weighs 1" in shown


def test_one_who_is_dying_is_not_let_in_to_stop_the_clock(strict):
    strict.ann.do(strict.waiter, "damage", amount=999)
    assert let_in_button(strict)["aria-disabled"] == "true"
    assert strict.gm.attempt_at(strict.id, "let_in", character=strict.waiter).status_code == 409
    strict.run("advance", hours=1)


def test_one_who_is_turned_away_is_told_and_can_still_undo(strict):
    gain = strict.ann.do(strict.waiter, "gain", amount=1)
    strict.run("let_in", character=strict.waiter, admit=False)
    sheet = strict.ann.page(f"/characters/{strict.waiter}/")
    assert "The GM of The Road to Edo does not let Waiter in." in sheet
    assert "Waiting for the GM" not in sheet and ok(strict.ann.undo(gain))


def test_a_table_does_not_learn_which_other_turned_someone_away(strict):
    other = ok(strict.ann.post("campaigns", {"name": "Other"}))["id"]
    sheet = strict.ann.create(campaign=other)
    strict.ann.do(sheet, "move", campaign=strict.id)
    strict.run("let_in", character=sheet, admit=False)
    told = strict.ann.journal(sheet)[0]["text"]
    assert "does not let Akira in" in told and "Edo" not in told


def test_no_ki_is_paid_that_was_not_shown(party):
    def use():
        gear = soup(party.ann.page(f"/characters/{party.akira}/gear/"))
        return gear.select_one("[hx-post$='/use_item/']")

    party.ann.do(party.akira, "add_item", name="Fist", kind="technique", ki_cost=2)
    stale = use()
    party.gm.do(party.akira, "edit_item", name="Fist", ki_cost=20)
    assert "Fist now costs 20. Nothing was paid." in tap(party.ann, stale).text
    assert party.ann.see(party.akira)["ki"] == 24
    tap(party.ann, use())
    assert party.ann.see(party.akira)["ki"] == 4


@pytest.mark.parametrize(("damage", "felled"), [(20, False), (27, True), (36, True), (37, True)])
def test_a_blow_that_fells_an_npc_is_the_gms_to_undo(party, damage, felled):
    bandit = party.npc(hea_max=37)
    party.run("start_fight", 12, 5, characters=[party.akira, bandit])
    blow = party.ann.do_at(party.id, "attack", 6, target=bandit, action_modifier=50, damage=damage)
    sheet, table = f"/characters/{party.akira}/", f"/campaigns/{party.id}/"
    for page in (sheet, f"{sheet}journal/", table, f"{table}journal/"):
        assert (f"/journal/{blow['entry']['id']}/undo/" in party.ann.page(page)) is not felled
    assert party.ann.undo(blow).status_code == (403 if felled else 200)
    assert not felled or ok(party.gm.undo(blow))
