import pytest

from nvs_site.accounts.models import Link
from nvs_site.accounts.throttle import FOR_ONE_NAME
from tests.accounts.visitors import NEW_PASSWORD, Visitor, let_pass, signed_in
from tests.people import PASSWORD


def change(person, old=PASSWORD, new=NEW_PASSWORD, again=None, **more):
    fields = {"old_password": old, "new_password1": new, "new_password2": again or new}
    return person.tap("/account/password/", **fields, **more)


def opens_with(password):
    return Visitor("203.0.113.9").sign_in("mika", password).status_code == 302


@pytest.fixture
def link(mika):
    return Link.issue(Link.Purpose.RESET, mika.player)


def test_a_change_keeps_this_device_and_signs_out_the_others(mika):
    phone = Visitor()
    phone.sign_in("mika")
    assert "password is changed" in mika.browser.get(change(mika)["HX-Redirect"]).text
    assert not signed_in(phone)
    assert opens_with(NEW_PASSWORD)
    assert not opens_with(PASSWORD)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"old": "wrong"}, "That is not your password"),
        ({"new": "short"}, "too short"),
        ({"new": "password123"}, "too common"),
        ({"again": "something else"}, "The two passwords do not match"),
    ],
)
def test_a_mistake_changes_nothing(mika, mistake, message):
    response = change(mika, **mistake)
    assert response.status_code == 400
    assert message in response.text
    assert opens_with(PASSWORD)


def test_the_old_password_cannot_be_guessed_at_from_an_open_browser(mika):
    assert [change(mika, old="wrong").status_code for _ in range(9)] == [400] * 8 + [429]


def test_weak_new_passwords_do_not_count_as_guesses(mika):
    assert {change(mika, new="short").status_code for _ in range(9)} == {400}


def test_a_change_voids_a_reset_link(mika, link):
    change(mika)
    assert Visitor().get(link).status_code == 404


def test_a_reset_link_signs_in_here_and_out_everywhere_else(mika, link):
    visitor = Visitor()
    assert signed_in(mika.browser)
    assert "A new password for Mika" in visitor.get(link).text
    assert visitor.reset(link).url == "/"
    assert signed_in(visitor)
    assert not signed_in(mika.browser)
    assert opens_with(NEW_PASSWORD)


def test_a_reset_link_works_once(link):
    Visitor().reset(link)
    assert Visitor().reset(link, "a second new password").status_code == 404
    assert opens_with(NEW_PASSWORD)


def test_a_weak_password_does_not_spend_a_reset_link(link):
    assert "too short" in Visitor().reset(link, "short").text
    assert Visitor().reset(link).status_code == 302


def test_a_reset_link_lasts_a_day(link):
    let_pass(Link, hours=23)
    assert Visitor().get(link).status_code == 200
    let_pass(Link, hours=1)
    assert "has expired" in Visitor().reset(link).text
    assert opens_with(PASSWORD)


def test_a_new_reset_link_voids_the_last(mika, link):
    newer = Link.issue(Link.Purpose.RESET, mika.player)
    assert [Visitor().get(one).status_code for one in (link, newer)] == [404, 200]


def test_a_reset_ends_the_api_tokens(mika, link):
    assert mika.get("characters").status_code == 200
    Visitor().reset(link)
    assert mika.get("characters").status_code == 401


@pytest.mark.parametrize(("answer", "status"), [({}, 200), ({"end_tokens": "on"}, 401)])
def test_a_change_offers_to_end_the_api_tokens(mika, answer, status):
    assert mika.get("characters").status_code == 200
    assert "Also revoke my API token" in mika.page("/account/password/")
    change(mika, **answer)
    assert mika.get("characters").status_code == status


def test_a_reset_ends_the_lock_on_that_name_at_every_address_and_on_no_other(link):
    phone, laptop = Visitor("203.0.113.2"), Visitor("203.0.113.3")
    for _ in range(FOR_ONE_NAME.most):
        for name in ("MIKA", "ren"):
            phone.sign_in(name, "a guess")
    assert phone.sign_in("mika").status_code == 429
    laptop.reset(link)
    assert phone.sign_in("ren").status_code == 429
    assert phone.sign_in("mika", NEW_PASSWORD).status_code == 302
