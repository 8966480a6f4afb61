"""No id is given twice, and an upgrade happens whole or not at all."""

import shutil
import subprocess
import sys

import pytest

from tests.hosting.table import Table, altered, database_file, rows
from tests.server import ROOT

RELEASED = ROOT / "tests" / "released" / "0.1.0" / "backup.sqlite3"
LAST_ITEM = 12  # in that site. It has been dropped, and the largest id in use is 11.

# A later release: it rebuilds the table of items, and at once adds a row to it.
REBUILD = """
from django.db import migrations, models

def add_an_item(apps, editor):
    item = apps.get_model("sheets", "Item").objects.earliest("pk")
    item.pk, item.slot, item.name = None, 400, "Added"
    item.save()

class Rebuild(migrations.AddField):
    def state_forwards(self, app, state):
        super().state_forwards("sheets", state)

    def database_forwards(self, app, *rest):
        super().database_forwards("sheets", *rest)

class Migration(migrations.Migration):
    dependencies = [%r]
    operations = [
        Rebuild("item", "shine", models.IntegerField(default=0)),
        migrations.RunPython(add_an_item),
    ]
"""
# It also alters that table again, which PostgreSQL refuses while the new row awaits its check.
ALTER = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("later", "0001_rebuild")]
    operations = [migrations.RunSQL("CREATE INDEX by_name ON sheets_item (name)")]
"""
SETTINGS = """
from tests.settings import *
INSTALLED_APPS = [*INSTALLED_APPS, "later"]
"""
KILLED_BEFORE_ITS_RECORD = """
import os
from django.db.migrations.executor import MigrationExecutor
record = MigrationExecutor.record_migration
MigrationExecutor.record_migration = lambda self, migration: (
    os._exit(9) if migration.name == "0002_alter" else record(self, migration)
)
"""


@pytest.fixture
def later(site, tmp_path):
    """Makes a server of a release that has those migrations."""
    newest = max(file.stem for file in (ROOT / "sheets" / "migrations").glob("0*.py"))
    migrations = tmp_path / "later" / "migrations"
    migrations.mkdir(parents=True)
    (migrations / "__init__.py").touch()
    (migrations / "0001_rebuild.py").write_text(REBUILD % (("sheets", newest),))
    (migrations / "0002_alter.py").write_text(ALTER)
    (tmp_path / "later_settings.py").write_text(SETTINGS)
    (tmp_path / "killed_settings.py").write_text(SETTINGS + KILLED_BEFORE_ITS_RECORD)
    release = {"PYTHONPATH": str(tmp_path), "DJANGO_SETTINGS_MODULE": "later_settings"}
    return lambda database="sqlite": site(database, empty=True, **release)


@pytest.fixture(scope="module")
def today(sites):
    """A backup of the released site, once it has had this release's own migrations."""
    with sites() as make:
        server = holding(make(empty=True), RELEASED)
        server.run("migrate")
        server.run("backup", server.folder / "today")
    return server.folder / "today"


def holding(server, backup):
    shutil.copy(backup, database_file(server))
    return server


def added_item(server):
    [(key,)] = rows(server, "SELECT id FROM sheets_item WHERE name = 'Added'")
    return key


def manage_py(server):
    command = [sys.executable, "manage.py", "migrate"]
    subprocess.run(command, env=server.environment, cwd=ROOT, check=True, capture_output=True)


WAYS = {
    "start": lambda server, file: holding(server, file).start(),
    "nvs migrate": lambda server, file: holding(server, file).run("migrate"),
    "manage.py": lambda server, file: manage_py(holding(server, file)),
    "restore": lambda server, file: server.run("restore", file),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_rebuilt_table_gives_no_id_again(later, today, way):
    WAYS[way](server := later(), today)
    assert added_item(server) == LAST_ITEM + 1


def test_an_upgrade_that_is_killed_changes_nothing_and_the_next_start_makes_it(later, today):
    server = holding(later(), today)
    tables = rows(server, "SELECT sql FROM sqlite_master")
    server.environment["DJANGO_SETTINGS_MODULE"] = "killed_settings"
    assert server.run(check=False).returncode == 9
    assert rows(server, "SELECT sql FROM sqlite_master") == tables

    server.environment["DJANGO_SETTINGS_MODULE"] = "later_settings"
    assert added_item(server.start()) == LAST_ITEM + 1


def test_postgres_takes_rows_and_then_a_change_of_their_table_in_one_upgrade(site, later, today):
    old, server = site("postgres", empty=True), later()
    old.run("restore", today)
    server.environment["DATABASE_URL"] = old.environment["DATABASE_URL"]
    server.run("migrate")
    assert added_item(server) == LAST_ITEM + 1


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_restore_gives_no_id_again_that_was_given_since_the_backup(site, seed, database):
    server = site(database).start()
    lost = Table(server, seed.token)
    server.stop()
    server.run("restore", seed.backup, "--replace")
    table = Table(server.start(), seed.token)
    assert (table.id, table.sheet) == (lost.id + 1, lost.sheet + 1)


def test_a_restore_lowers_no_counter_of_the_backups(site, seed, tmp_path):
    ahead = "UPDATE sqlite_sequence SET seq = 70 WHERE name = 'sheets_player'"
    server = site()
    server.run("restore", altered(seed.backup, tmp_path, ahead), "--replace")
    assert rows(server, "SELECT seq FROM sqlite_sequence WHERE name = 'sheets_player'") == [(70,)]
