from functools import partial

import pytest

from nvs_site.accounts.models import Link
from sheets.models import Invite, Membership, Player
from tests.accounts.visitors import Visitor, at_once, let_pass, signed_in

pytestmark = pytest.mark.django_db
OPEN = "/accounts/signup/"


def accounts():
    return dict(Player.objects.values_list("username", "is_superuser"))


@pytest.mark.parametrize(("purpose", "admin"), [("setup", True), ("signup", False)])
def test_a_link_makes_one_account(purpose, admin):
    link, visitor = Link.issue(purpose), Visitor()
    assert visitor.get(link).status_code == 200
    assert visitor.sign_up(link, "Mika").url == "/"
    assert signed_in(visitor)
    assert "has been used" in Visitor().sign_up(link, "Ren").text
    assert accounts() == {"Mika": admin}


@pytest.mark.parametrize(("purpose", "hours"), [("setup", 24), ("signup", 7 * 24)])
def test_a_link_expires(purpose, hours):
    link = Link.issue(purpose)
    let_pass(Link, hours=hours - 1)
    assert Visitor().get(link).status_code == 200
    let_pass(Link, hours=1)
    assert Visitor().sign_up(link, "Mika").status_code == 404
    assert not accounts()


def test_a_link_is_long_and_is_not_stored():
    code = Link.issue("signup").split("/")[2]
    assert len(code) >= 32
    assert code not in str(Link.objects.values().get())


def test_a_set_up_link_is_void_once_there_is_an_admin(admin):
    assert Visitor().sign_up(Link.issue("setup"), "Mika").status_code == 404


def test_the_set_up_link_of_an_earlier_start_stays_void_if_the_admin_leaves():
    earlier, used = Link.issue("setup"), Link.issue("setup")
    Visitor().sign_up(used, "Mika")
    Player.objects.get().delete()
    assert Visitor().get(earlier).status_code == 404


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("purpose", ["signup", "setup"])
def test_of_racing_uses_of_a_link_one_succeeds(purpose):
    link = Link.issue(purpose)
    replies = at_once(*(partial(Visitor().sign_up, link, f"racer{n}") for n in range(4)))
    assert sorted(reply.status_code for reply in replies) == [302, 404, 404, 404]
    assert len(accounts()) == 1


@pytest.mark.django_db(transaction=True)
def test_of_racing_claims_to_a_name_one_succeeds(settings):
    settings.OPEN_SIGNUP = True
    claims = {"ren": "a fine password", "REN": "another password", "Ren": "a third password"}
    replies = at_once(*(partial(Visitor().sign_up, OPEN, *claim) for claim in claims.items()))
    assert sorted(reply.status_code for reply in replies) == [200, 200, 302]
    assert len(accounts()) == 1


@pytest.mark.parametrize(
    ("name", "password", "message"),
    [
        ("MIKA", "a fine password", "That name is taken"),
        ("two words", "a fine password", "no spaces"),
        ("re\0n", "a fine password", "cannot be used"),
        ("r" * 151, "a fine password", "at most 150"),
        ("ren", "12345678", "entirely numeric"),
    ],
    ids=["taken", "space", "nul", "long", "weak"],
)
def test_a_mistake_is_told_and_does_not_spend_the_link(mika, name, password, message):
    link = Link.issue("signup")
    assert message in Visitor().sign_up(link, name, password).text
    assert Visitor().sign_up(link, "ren").status_code == 302


def test_sign_up_is_by_invite_unless_the_host_opens_it(mika, settings):
    assert Visitor().sign_up(OPEN, "Ren").status_code == 403
    assert OPEN not in Visitor().get("/accounts/login/").text
    settings.OPEN_SIGNUP = True
    assert OPEN in Visitor().get("/accounts/login/").text
    assert Visitor().sign_up(OPEN, "Ren").url == "/"
    assert accounts() == {"Mika": False, "Ren": False}


@pytest.fixture
def invite(party):
    return f"/join/{party.code}/"


def seated(party):
    seats = Membership.objects.filter(campaign=party.id)
    return set(seats.values_list("player__username", flat=True))


def test_one_invite_seats_a_whole_table_of_newcomers(party, invite):
    assert "Join The Road to Edo" in Visitor().get(invite).text
    for name in ("cho", "dai"):
        assert Visitor().sign_up(invite, name).url == f"/characters/new/?campaign={party.id}"
    assert seated(party) == {"gm", "ann", "ben", "cho", "dai"}


def test_one_who_has_an_account_is_asked_before_being_seated(party, invite):
    assert "Take my seat" in party.stranger.page(invite)
    assert "stranger" not in seated(party)
    party.stranger.browser.post(invite)
    assert "stranger" in seated(party)
    assert party.stranger.browser.get(invite).url == f"/campaigns/{party.id}/"


def test_an_invite_lasts_a_week(party, invite):
    let_pass(Invite, days=6, hours=23)
    assert Visitor().get(invite).status_code == 200
    let_pass(Invite, hours=1)
    assert "has expired" in Visitor().sign_up(invite, "cho").text
    assert "cho" not in accounts()


def test_a_revoked_invite_makes_no_account(party, invite):
    party.run("revoke_invite", code=party.code)
    assert Visitor().sign_up(invite, "cho").status_code == 404
    assert "cho" not in accounts()


def test_a_full_table_leaves_no_account_behind(party, invite, monkeypatch):
    monkeypatch.setattr("sheets.limits.MEMBERS_PER_CAMPAIGN", 3)
    assert "room for 3 members" in Visitor().sign_up(invite, "cho").text
    assert "cho" not in accounts()


def test_an_empty_form_is_answered_in_plain_words():
    shown = Visitor().sign_up(Link.issue("signup"), "", "").text
    assert shown.count("Fill this in.") == 3
