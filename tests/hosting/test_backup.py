import io
import json
import os
import re
import shlex
import shutil
import sqlite3
import stat
import subprocess
from contextlib import closing
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest
from PIL import Image

from nvs_site.backups.sqlite_file import uri_of
from tests.hosting.browser import Browser
from tests.hosting.needs import need_linux
from tests.hosting.table import Brawl, Table, altered, complaint, database_file, rows, structure
from tests.server import ROOT

DATABASES = ["sqlite", "postgres"]
AWKWARD = "服部\t\\N 'x' \"y\" \\\n\\.\n🥷"
BALLAST = f"""
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 6000)
    INSERT INTO django_session SELECT 'ballast' || i, '{"x" * 1500}', '2999-01-01 00:00:00' FROM n
"""


def fetch(server, token, path, body=None):
    headers = {"Authorization": f"Bearer {token}"}
    response = server.request("POST" if body else "GET", f"/api/{path}", body, headers)
    assert response.status == 200, response.content
    if response.headers["Content-Type"] == "application/json":
        return json.loads(response.content.replace(server.url.encode(), b""))
    return response.content


def furnish(server, token):
    """A campaign with a value of every kind. Returns the calls that show them all."""
    demo = server.api(token, "campaigns/demo", {})
    campaign, sheet = f"campaigns/{demo['id']}", f"characters/{demo['characters'][0]['id']}"
    server.api(token, f"{sheet}/actions", {"action": "note", "kind": "private", "text": AWKWARD})
    server.api(token, f"{campaign}/invites", {})
    Image.effect_noise((64, 64), 60).save(picture := io.BytesIO(), "PNG")
    fetch(server, token, f"{sheet}/portrait/upload", picture.getvalue())
    fetch(server, token, "bestiary/import", "Kappa 40/3/1/2/2/2/3/2/1, Club 4")
    plan = {"action": "plan_encounter", "name": "The ford", "creatures": [{"name": "Kappa"}]}
    server.api(token, f"{campaign}/actions", plan)
    roll = {"action": "roll", "formula": "2D6", "ask": [demo["characters"][0]["id"]]}
    headers = {"Authorization": f"Bearer {token}"}
    assert server.request("POST", f"/api/{sheet}/actions", json.dumps(roll), headers).status == 202
    parts = ("", "/journal.csv", "/menu", "/invites", "/encounters")
    at_the_table = ["waiting", *(campaign + part for part in parts)]
    return at_the_table + [sheet + part for part in ("/journal", "/notes", "/portrait")]


@pytest.fixture(scope="module", params=DATABASES)
def taken(request, sites, seed):
    """A backup of a large site, taken in the middle of play."""
    with sites() as make:
        server = make(request.param).start()
        shown = {call: fetch(server, seed.token, call) for call in furnish(server, seed.token)}
        table, deleted = Table(server, seed.token), Table(server, seed.token)
        deleted.api(f"characters/{deleted.sheet}/actions", {"action": "delete"})
        rows(server, BALLAST)
        file = server.folder / "out" / "my backup #1 %41.sqlite3"
        file.parent.mkdir()
        with Brawl(table, brawlers=1, pause_s=0.02) as brawl:
            brawl.wait_for(3)
            before = set(brawl.acknowledged)
            said = server.run("backup", file).stderr
    assert brawl.refused == []
    return SimpleNamespace(
        file=file, said=said, shown=shown, table=table, before=before, last_sheet=deleted.sheet
    )


def test_a_backup_is_one_private_file_and_shows_its_progress(taken):
    assert list(taken.file.parent.iterdir()) == [taken.file]
    assert os.name == "nt" or stat.S_IMODE(taken.file.stat().st_mode) == 0o600
    assert taken.said.count("Saving: ") > 1


@pytest.mark.parametrize("database", DATABASES)
def test_it_is_restored_whole_and_play_goes_on(taken, site, seed, database):
    server = site(database, empty=True)
    assert "Restoring: 100%" in server.run("restore", taken.file).stderr
    assert taken.table.blows_at(server) >= taken.before
    server.start()
    assert {call: fetch(server, seed.token, call) for call in taken.shown} == taken.shown
    table = Table(server, seed.token)
    assert table.sheet == taken.last_sheet + 1  # a deleted character's id is not given out again
    table.newcomer()
    table.blow()


def names(server):
    return {name for (name,) in rows(server, "SELECT username FROM sheets_player")}


@pytest.mark.parametrize("database", DATABASES)
def test_a_site_with_accounts_needs_replace_and_is_saved_first(site, seed, database):
    server = site(database)
    rows(server, "UPDATE sheets_player SET username = 'incumbent'")
    assert "add --replace" in complaint(server, "restore", seed.backup)
    assert names(server) == {"incumbent"}

    said = server.run("restore", seed.backup, "--replace").stderr
    assert names(server) == {"gm"}
    [copy] = (server.folder / "data" / "copies").iterdir()
    assert str(copy) in said
    with closing(sqlite3.connect(copy)) as saved:
        assert saved.execute("SELECT username FROM sheets_player").fetchall() == [("incumbent",)]


def test_a_restore_into_postgres_puts_back_every_index_and_constraint(postgres_seed):
    assert structure(postgres_seed) == postgres_seed.structure


def test_a_restore_into_postgres_that_fails_late_changes_nothing(site, seed, tmp_path):
    server = site("postgres")
    rows(server, "TRUNCATE sheets_player CASCADE")
    rows(server, "INSERT INTO auth_group (name) VALUES ('already here')")
    before = structure(server)
    orphaned = altered(seed.backup, tmp_path, "UPDATE sheets_token SET player_id = 999")
    assert "foreign key" in complaint(server, "restore", orphaned)
    assert (names(server), structure(server)) == (set(), before)
    assert rows(server, "SELECT name FROM auth_group") == [("already here",)]


def spoiled(change):
    def make(backup, folder):
        (folder / "spoiled").write_bytes(change(backup.read_bytes()))
        return folder / "spoiled"

    return make


def after(script):
    return lambda backup, folder: altered(backup, folder, script)


BAD_FILES = {
    "missing": (lambda backup, folder: folder / "nothing", "No such file"),
    "not SQLite": (spoiled(lambda whole: b"name,hea\n"), "is not a backup"),
    "another app's": (after("DROP TABLE sheets_player"), "is not a backup"),
    "cut in half": (spoiled(lambda whole: whole[: 4096 * 30]), "cut short"),
    "a byte short": (spoiled(lambda whole: whole[:-1]), "cut short"),
    "a page wiped": (spoiled(lambda whole: whole[:-4096] + bytes(4096)), "damaged"),
    "newer": (
        after("INSERT INTO django_migrations VALUES (999, 'sheets', '9999_future', '')"),
        "newer release",
    ),
}


@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_file_is_named_and_changes_nothing(site, seed, tmp_path, kind):
    server, (make, message) = site(), BAD_FILES[kind]
    assert message in complaint(server, "restore", make(seed.backup, tmp_path), "--replace")
    assert database_file(server).read_bytes() == seed.backup.read_bytes()


def test_a_damaged_site_spoils_no_backup_and_can_be_restored_over(site, seed):
    server = site()
    earlier = shutil.copy(seed.backup, server.folder / "earlier")
    wreck = seed.backup.read_bytes()[:4096] + b"\xff" * 100_000
    database_file(server).write_bytes(wreck)
    for command in ([], ["backup", earlier]):
        assert "database is damaged" in complaint(server, *command)
    server.run("restore", earlier, "--replace")
    assert names(server) == {"gm"}
    [kept] = (server.folder / "data" / "copies").glob("*.damaged")
    assert kept.read_bytes() == wreck


def test_a_backup_that_runs_out_of_room_leaves_only_the_earlier_one(site, seed, tmp_path):
    need_linux()
    from resource import RLIMIT_FSIZE, setrlimit

    file = tmp_path / "nightly"
    shutil.copy(seed.backup, file)
    cramped = {"preexec_fn": lambda: setrlimit(RLIMIT_FSIZE, (100_000, 100_000))}
    assert f"Could not save {file}" in complaint(site(), "backup", file, **cramped)
    assert list(tmp_path.iterdir()) == [file]
    assert file.read_bytes() == seed.backup.read_bytes()


def test_a_backup_goes_nowhere_that_it_would_do_harm(site):
    server = site()
    for file in (database_file(server), server.folder):
        assert "Name another file" in complaint(server, "backup", file)


def test_the_wrong_data_folder_gives_no_empty_backup(site, tmp_path):
    assert "NVS_DATA_DIR" in complaint(site(empty=True), "backup", tmp_path / "nightly")
    assert not list(tmp_path.iterdir())


def test_a_backup_replaces_only_an_earlier_backup(site, seed, tmp_path):
    server, notes = site(), tmp_path / "notes.txt"
    notes.write_text("The campaign so far")
    another_apps = altered(seed.backup, tmp_path, "DROP TABLE sheets_player")
    for file in (notes, another_apps, database_file(seed)):
        before = file.read_bytes()
        assert "is not an earlier backup" in complaint(server, "backup", file)
        assert file.read_bytes() == before
    earlier = shutil.copy(seed.backup, tmp_path / "earlier")
    server.run("backup", earlier)
    assert earlier.read_bytes() != seed.backup.read_bytes()


def test_a_site_and_one_restored_from_its_backup_both_know_when_that_was_made(seed, shared):
    assert rows(seed, "SELECT count(*) FROM accounts_lastbackup") == [(1,)]
    assert "The last backup was made" in Browser(shared).sign_in("gm").get("/admin/").text


def test_sqlite_opens_the_address_of_a_file_on_a_windows_share(seed):
    assert uri_of(PureWindowsPath(r"\\nas\games\a b")) == "file:////nas/games/a%20b"
    assert uri_of(PureWindowsPath(r"C:\games\a")) == "file:///C:/games/a"
    need_linux()  # where //tmp/folder, as a share, is the same as /tmp/folder
    on_a_share = uri_of(PureWindowsPath(f"/{seed.backup}"))
    with closing(sqlite3.connect(f"{on_a_share}?mode=ro", uri=True)) as backup:
        assert backup.execute("SELECT username FROM sheets_player").fetchall() == [("gm",)]


def test_the_manuals_nightly_backup_is_named_for_its_day(site):
    need_linux()
    manual, server = (ROOT / "docs" / "hosting.md").read_text("utf-8"), site()
    line = re.search(r"ExecStart=(.* backup .*)", manual)[1]
    as_systemd_reads_it = shlex.split(line.replace("$$", "$").replace("%%", "%"))
    nvs = shlex.join(server.command())
    command = [part.replace("/opt/nvs/bin/nvs", nvs) for part in as_systemd_reads_it]
    environment = server.environment | {"PYTHONPATH": str(ROOT), "LC_ALL": "C"}
    subprocess.run(command, env=environment, cwd=server.folder, check=True, capture_output=True)
    [file] = server.folder.glob("*.sqlite3")
    assert file.stem.endswith("day")


def test_a_backup_of_postgres_has_the_tables_that_the_migrations_make(seed, taken):
    def shape(file):
        asked = """
            SELECT m.name, c.name, c.type, c."notnull", c.pk, m.sql LIKE '%AUTOINCREMENT%',
                length(m.sql) - length(replace(m.sql, 'CONSTRAINT', ''))
            FROM sqlite_master m, pragma_table_info(m.name) c
            UNION SELECT tbl_name, name, sql, 0, 0, 0, 0 FROM sqlite_master
                WHERE type = 'index' AND sql > ''
            UNION SELECT app, name, 0, 0, 0, 0, 0 FROM django_migrations
        """
        with closing(sqlite3.connect(file)) as backup:
            return set(backup.execute(asked))

    assert shape(taken.file) == shape(seed.backup)
