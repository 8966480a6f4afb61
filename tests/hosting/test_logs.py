from tests.hosting.browser import Browser
from tests.hosting.table import Table, rows
from tests.server import PASSWORD


def test_no_secret_reaches_the_log_even_when_its_request_fails(site, seed):
    server = site().start()
    table, gm = Table(server, seed.token), Browser(server).sign_in("gm")
    invite = table.invite()["code"]
    link = gm.secret_from("/admin/invite/").removeprefix(server.url)
    for name in ("sheets_invite", "accounts_link", "accounts_attempt"):
        rows(server, f"DROP TABLE {name}")

    bearer = {"Authorization": f"Bearer {seed.token}"}
    failures = [
        gm.get(link),
        gm.get(f"/join/{invite}/"),
        server.request("POST", link),
        server.request("POST", f"/api/invites/{invite}/accept", headers=bearer),
        server.request("POST", f"/accounts/login/?next=%2Fjoin%2F{invite}%2F"),
        Browser(server).try_password("gm"),
    ]
    assert [reply.status for reply in failures] == [503, 503, 403, 503, 403, 503]
    server.stop()
    for logged in ("/link/…", "/join/…", "/invites/…"):
        assert logged in server.output
    key = (server.folder / "data" / "secret-key").read_text()
    session = gm.cookies["sessionid"].value
    for secret in (invite, link.split("/")[2], seed.token, PASSWORD, session, key):
        assert secret not in server.output
