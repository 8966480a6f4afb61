import json
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.hosting.browser import hears_past, revision_from
from tests.hosting.needs import need_linux
from tests.hosting.postgres import DATABASE_PASSWORD
from tests.hosting.table import Brawl, Table, complaint, database_file, rows, wait_until


def test_many_writers_in_two_processes_never_find_sqlite_locked(two_workers, seed):
    table = Table(two_workers, seed.token)
    with Brawl(table, brawlers=16) as brawl:
        brawl.wait_for(100)
    assert brawl.refused == []
    assert table.blows_at(two_workers) == set(brawl.acknowledged)


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_after_kill_9_every_acknowledged_action_is_there_and_none_is_half(site, seed, database):
    server = site(database).start()
    table = Table(server, seed.token)
    with Brawl(table) as brawl:
        brawl.wait_for(30)
        server.process.kill()
        server.process.wait()
    server.start()
    assert table.blows_at(server) >= set(brawl.acknowledged)
    table.blow()


def test_a_full_disk_is_told_and_play_goes_on_once_there_is_room(site, seed):
    need_linux()
    from resource import RLIM_INFINITY, RLIMIT_FSIZE, prlimit

    server = site().start()
    table, gm = Table(server, seed.token), seed.browser.at(server)
    table.blow()
    full = database_file(server).with_name("nvs.sqlite3-wal").stat().st_size
    prlimit(server.process.pid, RLIMIT_FSIZE, (full, RLIM_INFINITY))

    refusal = table.try_a_blow()
    assert refusal.status == 503
    assert "disk is full" in json.loads(refusal.content)["message"]
    assert "disk is full" in gm.post(f"/characters/{table.sheet}/do/damage/", amount=1).text
    assert table.api(f"characters/{table.sheet}")["name"] == "Akira"

    prlimit(server.process.pid, RLIMIT_FSIZE, (RLIM_INFINITY, RLIM_INFINITY))
    table.blow()
    assert len(table.blows_at(server)) == 2
    assert "The database failed" in server.output
    assert "Traceback" not in server.output


def test_a_postgres_restart_is_told_and_the_site_and_its_sockets_recover(site, seed, cluster):
    server = site("postgres").start()
    table, gm = Table(server, seed.token), seed.browser.at(server)
    with Brawl(table) as brawl:  # so that every thread holds a connection
        brawl.wait_for(8)
    with gm.watch(table.id) as watching:
        before = revision_from(watching)
        cluster.stop()
        try:
            assert server.request("GET", "/healthz").status == 503
            assert table.try_a_blow().status == 503
            assert "cannot use its database" in gm.get(f"/characters/{table.sheet}/").text
            line = complaint(server, "token", "gm")
        finally:
            cluster.start()
        for _ in range(8):
            table.blow()
        assert hears_past(watching, before)
    assert len(table.blows_at(server)) == len(brawl.acknowledged) + 8
    assert "DATABASE_URL" in line
    assert DATABASE_PASSWORD not in server.output + line
    assert "Traceback" not in server.output


def test_on_postgres_a_tap_gives_up_on_a_held_row_and_a_backup_waits(site, seed, tmp_path):
    server = site("postgres").start()
    table = Table(server, seed.token)
    with ThreadPoolExecutor() as threads:
        with psycopg.connect(server.environment["DATABASE_URL"]) as holder:
            holder.execute("SELECT 1 FROM sheets_campaign FOR UPDATE")
            holder.execute("LOCK auth_group")
            backup = threads.submit(server.run, "backup", tmp_path / "backup")
            wait_until(lambda: rows(server, "SELECT 1 FROM pg_locks WHERE NOT granted"))
            assert table.try_a_blow().status == 503
        assert "Saved the site" in backup.result().stdout
    table.blow()
    assert len(table.blows_at(server)) == 1
