"""A second tab, a second tap or an old link: someone who is in is not turned away."""

from functools import partial

import pytest
from django.test import Client

from nvs_site.accounts.forms import SignUpForm
from nvs_site.accounts.models import Link
from nvs_site.accounts.throttle import FOR_ONE_NAME
from sheets.models import Invite, Membership, Player
from tests.accounts.visitors import Visitor, at_once, let_pass, signed_in
from tests.people import PASSWORD, Party

pytestmark = pytest.mark.django_db
SIGN_IN = "/accounts/login/"


@pytest.fixture
def second_tab(mika):
    """Sends a form that was opened before Mika signed in, in another tab of its `browser`."""
    browser = Client(enforce_csrf_checks=True)
    browser.get(SIGN_IN)
    token = browser.cookies["csrftoken"].value

    def send(path, name="mika", **options):
        fields = {"username": name, "password": PASSWORD, "csrfmiddlewaretoken": token}
        return browser.post(path, fields, **options)

    assert send(SIGN_IN).url == "/"
    send.browser = browser
    return send


def test_a_second_sign_in_tab_goes_where_it_was_going(second_tab):
    assert second_tab(f"{SIGN_IN}?next=/account/").url == "/account/"
    assert signed_in(second_tab.browser)


def test_a_second_tab_with_another_name_gets_a_fresh_form(second_tab):
    assert second_tab(SIGN_IN, "ren").url == SIGN_IN


def test_an_out_of_date_form_still_does_nothing(second_tab):
    assert second_tab("/accounts/logout/").status_code == 403
    assert second_tab(SIGN_IN, headers={"Origin": "https://evil.test"}).status_code == 403
    assert signed_in(second_tab.browser)


@pytest.fixture(params=["open", "invite", "signup", "setup"])
def way_in(request, settings):
    settings.OPEN_SIGNUP = True
    if request.param == "invite":
        return f"/join/{Party().code}/"
    return "/accounts/signup/" if request.param == "open" else Link.issue(request.param)


def test_a_second_tap_on_sign_up_is_in_though_the_first_reply_was_dropped(way_in):
    first, visitor = Visitor().sign_up(way_in, "Cho"), Visitor()
    seats = Membership.objects.count()
    assert visitor.sign_up(way_in, "Cho").url == first.url
    assert signed_in(visitor)
    assert Membership.objects.count() == seats


@pytest.mark.django_db(transaction=True)
def test_so_are_two_taps_that_arrive_together(way_in):
    replies = at_once(*(partial(Visitor().sign_up, way_in, "Cho") for _ in range(2)))
    assert [reply.status_code for reply in replies] == [302, 302]
    assert Player.objects.filter(username="Cho").count() == 1


def test_so_is_a_tap_whose_twin_takes_the_name_while_it_is_checked(way_in, monkeypatch):
    check = SignUpForm.clean_username

    def overtaken(form):
        name = check(form)
        Player.objects.create_user(name, password=form.data["password1"])
        return name

    monkeypatch.setattr(SignUpForm, "clean_username", overtaken)
    assert (visitor := Visitor()).sign_up(way_in, "Cho").status_code == 302
    assert signed_in(visitor)


def test_another_password_is_not_in_and_counts_as_a_guess(way_in):
    Visitor().sign_up(way_in, "Cho")
    visitor = Visitor()
    for _ in range(FOR_ONE_NAME.most):
        assert visitor.sign_up(way_in, "Cho", "someone else's").status_code in (200, 404)
    assert visitor.sign_up(way_in, "Cho").status_code == 429
    assert not signed_in(visitor)


def test_a_second_tap_on_a_reset_is_in_and_so_is_back(mika):
    link, visitor = Link.issue("reset", mika.player), Visitor()
    Visitor().reset(link)
    assert visitor.get(link).status_code == 404
    assert visitor.reset(link).url == "/"
    assert signed_in(visitor)
    assert visitor.get(link).url == "/"


def test_an_expired_invite_leads_a_member_to_the_table_and_nobody_else(party):
    let_pass(Invite, days=8)
    assert party.ann.browser.get(f"/join/{party.code}/").url == f"/campaigns/{party.id}/"
    assert party.stranger.browser.get(f"/join/{party.code}/").status_code == 404
