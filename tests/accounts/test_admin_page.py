from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from nvs_site.accounts import operations
from nvs_site.accounts.models import LastBackup, Link
from sheets.models import Player
from tests.accounts.visitors import NEW_PASSWORD, Visitor, secret_in, signed_in
from tests.people import Person


def change(admin, person, /, **switches):
    return admin.tap(f"/admin/accounts/{person.id}/", **switches)


def test_it_lists_each_account_with_its_characters(admin, mika):
    mika.create()
    listing = admin.page("/admin/")
    assert "<b>Mika</b><small>1 character " in listing
    assert "<b>root</b><small>No characters " in listing


def test_it_does_not_exist_for_other_accounts(admin, mika):
    theirs = f"/admin/accounts/{admin.id}/"
    assert mika.browser.get("/admin/").status_code == 404
    for path in ("/admin/invite/", theirs, f"{theirs}reset/"):
        assert mika.tap(path, active="false").status_code == 404
    assert not Link.objects.exists()
    assert signed_in(admin.browser)


def test_an_admin_has_no_seat_at_other_tables(admin, party):
    assert admin.browser.get(f"/campaigns/{party.id}/").status_code == 404
    assert admin.get(f"characters/{party.akira}").status_code == 404


def test_it_invites_a_new_gm_who_is_no_admin(admin):
    Visitor().sign_up(secret_in(admin.tap("/admin/invite/")), "Ren")
    assert not Player.objects.get(username="Ren").is_superuser


def test_its_links_carry_the_public_address(admin, settings):
    settings.SHARED_URL = "https://sheets.example.org"
    assert secret_in(admin.tap("/admin/invite/")).startswith("https://sheets.example.org/link/")


def test_it_makes_a_reset_link(admin, mika):
    Visitor().reset(secret_in(admin.tap(f"/admin/accounts/{mika.id}/reset/")))
    assert Visitor().sign_in("mika", NEW_PASSWORD).status_code == 302


def test_it_makes_and_unmakes_admins(admin, mika):
    change(admin, mika, admin="true")
    assert mika.browser.get("/admin/").status_code == 200
    change(admin, mika, admin="false")
    assert mika.browser.get("/admin/").status_code == 404


@pytest.mark.parametrize("switch", ["active", "admin"])
def test_an_admin_cannot_shut_themselves_out(admin, switch):
    assert change(admin, admin, **{switch: "false"}).status_code == 409
    assert admin.browser.get("/admin/").status_code == 200


def test_an_account_that_has_gone_is_not_found(admin):
    assert admin.tap("/admin/accounts/999999/reset/").status_code == 404


def test_a_disabled_account_has_no_way_in(admin, mika):
    assert signed_in(mika.browser)
    change(admin, mika, active="false")
    assert not signed_in(mika.browser)
    assert mika.get("characters").status_code == 401
    assert Visitor().sign_in("mika").status_code == 200
    assert Visitor().reset(Link.issue("reset", mika.player)).status_code == 403
    assert signed_in(admin.browser)


def test_enabling_brings_back_the_characters_but_no_old_login_token_or_link(admin, mika):
    sheet, link = mika.create(), Link.issue("reset", mika.player)
    assert signed_in(mika.browser)
    change(admin, mika, active="false")
    change(admin, mika, active="true")
    assert not signed_in(mika.browser)
    assert mika.get("characters").status_code == 401
    assert Visitor().get(link).status_code == 404
    afresh = Visitor()
    afresh.sign_in("mika")
    assert afresh.get(f"/characters/{sheet}/").status_code == 200


def test_disabling_reads_no_logins_and_enabling_twice_signs_nobody_out(admin, mika):
    assert signed_in(mika.browser)
    with CaptureQueriesContext(connection) as queries:
        operations.disable(mika.player)
    assert not [query for query in queries if Session._meta.db_table in query["sql"]]
    change(admin, mika, active="true")
    (afresh := Visitor()).sign_in("mika")
    change(admin, mika, active="true")
    assert signed_in(afresh)
    assert signed_in(admin.browser)


def test_accounts_are_in_the_order_that_people_sort_them(admin):
    names = ["alpha", "Émile", "ninja2", "Ninja10", "Zeta"]
    for name in reversed(names):
        Person(name)
    assert sorted(names, key=admin.page("/admin/").index) == names


@pytest.mark.parametrize(
    ("age", "said", "warned"),
    [
        (None, "No backup has been made yet", True),
        (timedelta(seconds=1), "made just now", False),
        (timedelta(hours=5, minutes=1), "made 5\xa0hours ago", False),
        (timedelta(days=3, minutes=1), "made 3\xa0days ago", True),
    ],
)
def test_it_says_when_the_last_backup_was_made(admin, age, said, warned):
    if age:
        LastBackup.objects.create(made_at=timezone.now() - age)
    shown = admin.page("/admin/")
    assert (said in shown, "is lost" in shown) == (True, warned)
