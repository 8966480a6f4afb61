import signal
import stat

import pytest

from tests.hosting.browser import PATIENCE_S, Browser, assets_of, revision_from
from tests.hosting.needs import need_linux
from tests.hosting.table import Table, complaint, database_file, set_up_link
from tests.server import Server


def test_a_first_start_prints_its_address_and_a_link_that_makes_the_admin(seed, shared):
    assert f"{seed.url}/\n" in seed.output
    assert f"{seed.url}{set_up_link(seed)}" in seed.output
    assert Browser(shared).sign_in("gm").get("/admin/").status == 200


def test_a_second_start_offers_no_link_and_signs_nobody_out(seed, shared):
    assert "/link/" not in shared.output
    assert Browser(shared).get(set_up_link(seed)).status == 404
    assert seed.browser.at(shared).get("/account/").status == 200
    assert not (shared.folder / "data" / "copies").exists()


def test_the_key_and_the_database_are_for_their_owner_only(seed):
    need_linux()
    for file in (seed.folder / "data" / "secret-key", database_file(seed)):
        assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_debug_is_off_and_static_files_are_served_to_be_kept(shared):
    browser = Browser(shared)
    missing = browser.get("/nowhere/")
    assert (missing.status, "URLconf" in missing.text) == (404, False)
    assert any(asset.endswith(".css") for asset in assets_of(missing))
    for response in map(browser.get, assets_of(missing)):
        assert response.status == 200
        assert "immutable" in response.headers["Cache-Control"]


def test_a_forgotten_password_is_reset_from_the_command_line(shared, table):
    name = table.newcomer().name
    link, new = shared.run("resetlink", name).stdout.strip(), "plum rain on the Tokaido"
    Browser(shared).submit(link, new_password1=new, new_password2=new)
    assert Browser(shared).try_password(name, new).status == 302


def test_token_prints_nothing_but_a_token(shared):
    [token] = shared.run("token", "GM").stdout.splitlines()
    assert "characters" in shared.api(token, "characters")


@pytest.mark.parametrize("workers", ["1", "2"])
def test_ctrl_c_stops_it_quietly_with_a_page_open(site, seed, workers):
    need_linux()
    server = site(forked=False, NVS_WORKERS=workers).start()
    with seed.browser.at(server).watch(Table(server, seed.token).id) as watching:
        revision_from(watching)
        server.process.send_signal(signal.SIGINT)
        server.process.wait(PATIENCE_S)
    assert server.output.endswith("Ctrl-C stops it.\n")
    with pytest.raises(ConnectionRefusedError):
        server.request("GET", "/healthz")


def test_a_taken_port_is_named_with_the_fix(site, shared):
    line = complaint(site(NVS_PORT=str(shared.port)))
    assert f"port {shared.port}" in line
    assert "NVS_PORT" in line


def test_a_data_folder_that_cannot_be_written_is_named_with_the_fix(tmp_path):
    (tmp_path / "data").write_text("A file is in the way, which stops even root.")
    line = complaint(Server(tmp_path))
    assert f"{tmp_path / 'data'} cannot be written" in line
    assert "NVS_DATA_DIR" in line


def test_a_bad_setting_stops_a_command_with_one_line(tmp_path):
    assert complaint(Server(tmp_path, NVS_WORKERS="many"), "demo").startswith("NVS_WORKERS is")
