from functools import partial

import pytest
from django.test import Client

from nvs_site.accounts.models import Attempt
from nvs_site.accounts.throttle import FOR_ALL_NAMES, FOR_ONE_NAME, SIGN_UPS
from tests.accounts.visitors import Visitor, at_once, let_pass
from tests.people import PASSWORD, Person

pytestmark = pytest.mark.django_db


def use_up_tries(address="203.0.113.1"):
    for _ in range(FOR_ONE_NAME.most):
        assert Visitor(address).sign_in("mika", "a guess").status_code == 200


def test_after_too_many_guesses_even_the_right_password_waits(mika):
    use_up_tries()
    refusal = Visitor().sign_in(" MIKA")
    assert refusal.status_code == 429
    assert "Try in 15 minutes" in refusal.text


def test_the_wait_ends_and_knocking_does_not_lengthen_it(mika):
    use_up_tries()
    let_pass(Attempt, minutes=14)
    for _ in range(FOR_ONE_NAME.most):
        assert "Try in 1 minute." in Visitor().sign_in("mika").text
    let_pass(Attempt, minutes=1)
    assert Visitor().sign_in("mika").status_code == 302


def test_a_stranger_cannot_lock_a_player_out(mika):
    use_up_tries("198.51.100.66")
    assert Visitor().sign_in("mika").status_code == 302


def test_one_forgetful_player_does_not_lock_out_the_table(mika):
    Person("ren")
    use_up_tries()
    assert Visitor().sign_in("ren").status_code == 302


def test_signing_in_rightly_is_never_counted(mika):
    assert {Visitor().sign_in("mika").status_code for _ in range(FOR_ONE_NAME.most + 1)} == {302}


def test_guessing_across_names_is_limited_too(mika):
    for number in range(FOR_ALL_NAMES.most):
        assert Visitor().sign_in(f"name{number}").status_code == 200
    assert Visitor().sign_in("mika").status_code == 429


@pytest.mark.parametrize(
    ("guesser", "same", "other"),
    [
        ("2001:db8:0:1::1", "2001:db8:0:1:ffff::2", "2001:db8:0:2::1"),
        ("::ffff:203.0.113.1", "203.0.113.1", "::ffff:203.0.113.2"),
    ],
)
def test_an_ipv6_customer_counts_as_one_address(mika, guesser, same, other):
    use_up_tries(guesser)
    assert [Visitor(one).sign_in("mika").status_code for one in (same, other)] == [429, 302]


def test_a_forwarded_header_that_the_server_did_not_believe_changes_nothing(mika):
    use_up_tries()
    claiming = Client(REMOTE_ADDR="203.0.113.1", headers={"X-Forwarded-For": "198.51.100.7"})
    reply = claiming.post("/accounts/login/", {"username": "mika", "password": PASSWORD})
    assert reply.status_code == 429


@pytest.mark.django_db(transaction=True)
def test_racing_guesses_win_no_extra_tries(mika):
    guesses = [partial(Visitor().sign_in, "mika", "a guess") for _ in range(FOR_ONE_NAME.most + 4)]
    assert [reply.status_code for reply in at_once(*guesses)].count(429) >= 4


def test_sign_ups_are_limited_by_address(settings):
    settings.OPEN_SIGNUP = True
    for number in range(SIGN_UPS.most):
        assert Visitor().sign_up("/accounts/signup/", f"name{number}").status_code == 302
    assert "Too many sign-ups" in Visitor().sign_up("/accounts/signup/", "ren").text
    assert Visitor("198.51.100.7").sign_up("/accounts/signup/", "ren").status_code == 302
