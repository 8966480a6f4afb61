"""Those who wait to be let in, those who come back, and the list of who is here."""

import pytest

from tests.people import Person, ok

CHANGES = {
    "an edit": lambda ann, sheet: ann.do(sheet, "edit", base={"str": 999}),
    "an hour at its own table": lambda ann, sheet: ann.do_at(
        ann.see(sheet)["campaign"], "advance", hours=1
    ),
    "a withdrawal": lambda ann, sheet: ann.do(sheet, "move"),
    "a deletion": lambda ann, sheet: ann.do(sheet, "delete"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_the_gms_board_alone_follows_a_waiting_sheet(party, change):
    def stamps():
        board = f"/campaigns/{party.id}/"
        return [one.browser.get(board)["X-Revision"] for one in (party.gm, party.ben)]

    party.run("house_rules", strict=True)
    sheet = party.ann.create(campaign=party.id)
    before = stamps()
    CHANGES[change](party.ann, sheet)
    assert [was != now for was, now in zip(before, stamps(), strict=True)] == [True, False]


@pytest.mark.parametrize("action", ["revoke_invite", "remove_member"])
def test_a_revoked_invite_leads_a_member_to_the_table_and_nobody_else(party, action):
    party.run(action, **({"code": party.code} if "invite" in action else {"member": party.ben.id}))
    link = f"/join/{party.code}/"
    assert party.ann.browser.get(link).url == f"/campaigns/{party.id}/"
    assert party.stranger.browser.post(link).status_code == 404
    assert party.gm.attempt_at(party.id, "revoke_invite", code=party.code).status_code == 409


def test_people_are_listed_as_people_sort(party):
    for name in ("zed", "Bob10", "bob2"):
        ok(Person(name).post(f"invites/{party.code}/accept"))
    page, names = party.gm.page(f"/campaigns/{party.id}/people/"), ["ann", "bob2", "Bob10", "zed"]
    assert sorted(names, key=lambda name: page.index(f"<b>{name}</b>")) == names
