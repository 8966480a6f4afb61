"""What users stored with each release opens, whole, in this one."""

import gzip
import json

import pytest

from tests.hosting.browser import Browser
from tests.released.make import Site, journal
from tests.server import ROOT

RELEASES = sorted(file.parent for file in (ROOT / "tests" / "released").glob("*/backup.sqlite3"))

# PostgreSQL as that release left it: its tables, and its rows.
AS_RELEASED = """
from pathlib import Path
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from nvs_site.database import schema
from nvs_site.backups import postgres, sqlite_file
file = Path(%r)
MigrationExecutor(connection).migrate(schema.latest(sqlite_file.check_backup(file)))
with sqlite_file.reading(file) as backup:
    postgres.copy_in(backup)
"""


def as_then(now, then):
    """`now`, without what later releases have added to the API."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_then(now[key], value) for key, value in then.items() if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        return [as_then(*pair) for pair in zip(now, then, strict=True)]
    return now


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def shown(release):
    """What that release's API answered."""
    return json.loads(gzip.decompress((release / "shown.json.gz").read_bytes()))


@pytest.fixture(
    params=["sqlite restored", "sqlite upgraded", "postgres restored", "postgres upgraded"]
)
def old_site(request, site, release, shown):
    database, way = request.param.split()
    server = site(database, empty=True, tables=False, DJANGO_SETTINGS_MODULE="nvs_site.settings")
    backup = release / "backup.sqlite3"
    if way == "restored":
        server.run("restore", backup)
    elif database == "postgres":
        server.run("shell", "-v0", "-c", AS_RELEASED % str(backup))
    else:
        (server.folder / "data" / "nvs.sqlite3").write_bytes(backup.read_bytes())
    opened = Site(server.start())
    opened.tokens, opened.gms = shown["tokens"], {int(key): gm for key, gm in shown["gms"].items()}
    return opened


def test_a_released_site_is_read_takes_its_files_and_is_undone_to_the_start(
    old_site, release, shown
):
    for campaign, then in shown["tables"].items():
        assert as_then(old_site.table(int(campaign)), then) == then
    for reader, then in shown["journals"].items():
        assert as_then(journal(old_site, *reader.split()), then) == then
    for reader, then in shown["notes"].items():
        assert as_then(old_site.call(*reader.split()), then) == then
    every_entry_opens(old_site, shown)
    the_files_are_imported(old_site, release, shown)
    if "moved" in shown:  # 0.1.0 had no campaign file
        the_campaign_is_imported(old_site, release, shown)
    for step in reversed(shown["steps"]):
        old_site.call(old_site.gms[step["campaign"]], f"journal/{step['entry']}/undo", {})
        assert as_then(old_site.table(step["campaign"]), step["before"]) == step["before"], step


def every_entry_opens(old_site, shown):
    browser = Browser(old_site.server).sign_in("gm")
    pages = [f"/journal/{entry['id']}/" for entry in shown["journals"]["gm 1"]]
    for page in (*pages, "/campaigns/1/", "/campaigns/1/journal/", "/campaigns/1/journal.csv"):
        assert browser.get(page).status == 200, page


def the_files_are_imported(old_site, release, shown):
    file = json.loads((release / "character.json").read_bytes())
    copy = old_site.call("ben", "characters/import", file)
    then = shown["imported"] | {key: copy[key] for key in ("id", "campaign", "portrait")}
    assert as_then(copy, then) == then
    again = json.loads(old_site.raw("ben", f"characters/{copy['id']}/export"))
    assert again["history"].pop()["title"] == "Imported"
    for part in ("hour", "character", "notes", "portrait", "history"):
        assert as_then(again[part], file[part]) == file[part]

    menu = (release / "menu.csv").read_bytes()
    old_site.raw("ben", f"campaigns/{copy['campaign']}/menu/import?replace_all=true", menu)
    assert old_site.raw("ben", f"campaigns/{copy['campaign']}/menu.csv") == menu


def the_campaign_is_imported(old_site, release, shown):
    def as_read(table, sessions):
        sheets = [(one["name"], one["hea"], one["items"]) for one in table["characters"]]
        return table["hour"], sheets, [one["recap"] for one in sessions["sessions"]]

    file = (release / "campaign.json").read_bytes()
    copy = json.loads(old_site.raw("ben", "campaigns/import", file))
    then = shown["notes"][f"gm campaigns/{shown['moved']}/sessions"]
    now = old_site.call("ben", f"campaigns/{copy['id']}/sessions")
    assert as_read(copy, now) == as_read(shown["tables"][str(shown["moved"])], then)
