import pytest
from django.test import Client

from tests.accounts.visitors import Visitor, signed_in
from tests.people import PASSWORD, Person

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Mika", "Mika"),
        ("Mika", "mIKA"),
        ("Mika", " mika "),
        ("Émile", "éMILE"),
        ("Mika", "ｍｉｋａ"),
    ],
)
def test_a_name_signs_in_however_a_phone_types_it(name, typed):
    Person(name)
    visitor = Visitor()
    assert visitor.sign_in(typed).url == "/"
    assert signed_in(visitor)


@pytest.mark.parametrize(("name", "password"), [("Mika", PASSWORD.upper()), ("nobody", PASSWORD)])
def test_a_wrong_password_and_an_unknown_name_get_the_same_answer(mika, name, password):
    visitor = Visitor()
    assert "do not match" in visitor.sign_in(name, password).text
    assert not signed_in(visitor)


@pytest.mark.parametrize("name", ["", "mi\0ka", "m" * 5000], ids=["empty", "nul", "long"])
def test_an_impossible_name_gets_the_form_again(mika, name):
    visitor = Visitor()
    assert 'name="password"' in visitor.sign_in(name).text
    assert not signed_in(visitor)


def test_signing_in_leads_back_to_the_page_that_asked_for_it(mika):
    visitor = Visitor()
    door = visitor.get("/account/?changed").url
    assert visitor.sign_in("mika", at=door).url == "/account/?changed"


@pytest.mark.parametrize("elsewhere", ["https://evil.test/", "//evil.test/", "/%5Cevil.test"])
def test_signing_in_never_leads_to_another_site(mika, elsewhere):
    assert Visitor().sign_in("mika", at=f"/accounts/login/?next={elsewhere}").url == "/"


def test_signing_out_ends_the_login_on_the_server(mika):
    copied = Client()
    copied.cookies["sessionid"] = mika.browser.cookies["sessionid"].value
    assert signed_in(copied)
    assert mika.browser.post("/accounts/logout/").url == "/accounts/login/"
    assert not signed_in(copied)


def test_a_mere_link_signs_nobody_out(mika):
    assert mika.browser.get("/accounts/logout/").status_code == 405
    assert signed_in(mika.browser)


def test_a_form_from_elsewhere_is_refused_with_advice(mika):
    fields = {"username": "mika", "password": PASSWORD}
    strict = Client(enforce_csrf_checks=True)
    response = strict.post("/accounts/login/", fields, headers={"Origin": "https://evil.test"})
    assert response.status_code == 403
    assert "NVS_PUBLIC_URL" in response.text


def test_an_empty_site_points_to_the_printed_link():
    assert "no accounts yet" in Visitor().get("/accounts/login/").text
