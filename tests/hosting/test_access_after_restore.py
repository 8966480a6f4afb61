"""A restore takes the game back, and lets nobody back in."""

import pytest

from tests.hosting.browser import Browser
from tests.hosting.table import Table, rows
from tests.server import PASSWORD

NEW_PASSWORD = "plum rain on the Tokaido"


def change_password(browser, **more):
    fields = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD, **more}
    assert browser.post("/account/password/", old_password=PASSWORD, **fields).status == 302


def opens(server, token):
    headers = {"Authorization": f"Bearer {token}"}
    return server.request("GET", "/api/characters", headers=headers).status == 200


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_what_was_shut_out_since_the_backup_stays_out(site, seed, tmp_path, database):
    server = site(database).start()
    table, gm = Table(server, seed.token), Browser(server).sign_in("gm")
    banned, left, stays = table.newcomer(), table.newcomer(), table.newcomer()
    kept_token = stays.secret_from("/account/tokens/new/", name="bot")
    invite, link = table.invite()["code"], gm.secret_from("/admin/invite/")
    old_login = left.cookies["sessionid"].value
    server.run("backup", tmp_path / "backup")

    table.blow()
    table.api(f"campaigns/{table.id}/actions", {"action": "revoke_invite", "code": invite})
    Browser(server).sign_up(link, "latecomer")
    left.post("/accounts/logout/")
    gm.post(f"/admin/accounts/{banned.id}/", active="false")
    change_password(gm, end_tokens="on")
    new_token = gm.secret_from("/account/tokens/new/", name="bot")
    tokens = rows(server, "SELECT * FROM sheets_token ORDER BY id")
    server.stop()
    server.run("restore", tmp_path / "backup", "--replace")
    server.start()

    assert not table.blows_at(server)
    assert [opens(server, one) for one in (seed.token, kept_token, new_token)] == [
        False,
        True,
        True,
    ]
    assert rows(server, "SELECT * FROM sheets_token ORDER BY id") == tokens
    assert [Browser(server).get(one).status for one in (f"/join/{invite}/", link)] == [404, 404]
    tries = [("gm", PASSWORD), ("gm", NEW_PASSWORD), (banned.name, PASSWORD)]
    assert [Browser(server).try_password(*one).status for one in tries] == [200, 302, 200]
    left.cookies["sessionid"] = old_login
    assert [one.get("/account/").status for one in (left, stays)] == [302, 200]


def test_a_site_that_moved_away_brings_its_newer_passwords_and_tokens_back(site, tmp_path):
    home, away = site(), site().start()
    change_password(gm := Browser(away).sign_in("gm"))
    gm.secret_from("/account/tokens/new/", name="bot")
    away.run("backup", tmp_path / "backup")
    home.run("restore", tmp_path / "backup", "--replace")
    for secrets in ("SELECT password FROM sheets_player", "SELECT digest FROM sheets_token"):
        assert rows(home, secrets) == rows(away, secrets)
