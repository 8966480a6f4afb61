"""A database from an older release is played by one that lacks a migration of Django's own."""

import sqlite3
from contextlib import closing

import pytest

from tests.hosting.browser import Browser
from tests.hosting.table import complaint, rows


def set_back(server):
    rows(server, "DROP TABLE django_session")
    rows(server, "DELETE FROM django_migrations WHERE app = 'sessions'")
    return server


def start_together(*servers):
    for server in servers:
        server.launch()
    for server in servers:
        assert server.wait_until_up().request("GET", "/healthz").status == 200


def test_of_racing_starts_on_sqlite_one_saves_a_copy_and_migrates(site):
    first = set_back(site())
    data = first.folder / "data"
    servers = [first, site(empty=True, NVS_DATA_DIR=str(data))]
    start_together(*servers)
    [copy] = (data / "copies").iterdir()
    assert sum(str(copy) in server.output for server in servers) == 1
    with closing(sqlite3.connect(copy)) as before:
        assert before.execute("SELECT username FROM sheets_player").fetchall() == [("gm",)]
        assert ("sessions",) not in before.execute("SELECT app FROM django_migrations")
    Browser(first).sign_in("gm")


def test_hosts_that_start_together_on_a_new_postgres_migrate_it_once(site):
    east = site("postgres", empty=True, tables=False)
    start_together(east, site(DATABASE_URL=east.environment["DATABASE_URL"]))
    applied = rows(east, "SELECT app, name FROM django_migrations")
    assert len(applied) == len(set(applied))


def test_nothing_is_migrated_if_the_copy_cannot_be_saved(site):
    server = set_back(site())
    (server.folder / "data" / "copies").write_text("A file is in the way.")
    assert "cannot be written" in complaint(server)
    assert ("sessions",) not in rows(server, "SELECT app FROM django_migrations")


def test_an_older_release_will_not_serve_a_newer_database(site):
    server = site()
    rows(server, "INSERT INTO django_migrations VALUES (999, 'sheets', '9999_future', '')")
    assert "newer release" in complaint(server)


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_an_older_backup_is_migrated_on_its_way_in_and_left_as_it_was(site, tmp_path, database):
    file, server = tmp_path / "old", site(empty=True)
    set_back(site(database)).run("backup", file)
    as_saved = file.read_bytes()
    assert "up to this release" in server.run("restore", file).stderr
    assert rows(server, "SELECT count(*) FROM django_session") == [(0,)]
    assert rows(server, "SELECT username FROM sheets_player") == [("gm",)]
    assert file.read_bytes() == as_saved
