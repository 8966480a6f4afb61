"""While one table's write waits, everything else goes on."""

import json
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg

from nvs_site.server.lanes import HEAVY, READS, lane_for
from tests.hosting.table import Table, database_file


def test_on_sqlite_reads_do_not_queue_behind_waiting_writers(shared, seed, table):
    players = [table.newcomer() for _ in range(4)]
    table.blow()  # so that their next page would note what they have seen
    leave = f"/campaigns/{table.id}/do/leave/"
    with ThreadPoolExecutor(4) as pool, closing(sqlite3.connect(database_file(shared))) as holder:
        holder.execute("BEGIN IMMEDIATE")
        waiting = [
            pool.submit(table.try_a_blow),
            *(pool.submit(one.post, leave) for one in players[1:]),
        ]
        assert players[0].get(f"/campaigns/{table.id}/").status == 200
        assert shared.request("GET", "/healthz").status == 200
        assert not any(tap.done() for tap in waiting)
        holder.rollback()
    assert [tap.result().status for tap in waiting] == [200, 302, 302, 302]


def test_on_postgres_a_held_row_stops_only_its_own_table_and_is_said_to_be_busy(site, seed):
    server = site("postgres").start()
    held, other = Table(server, seed.token), Table(server, seed.token)
    players, elsewhere = [held.newcomer() for _ in range(5)], other.newcomer()
    database = psycopg.connect(server.environment["DATABASE_URL"])
    with ThreadPoolExecutor(6) as pool, closing(database):
        database.execute(f"SELECT 1 FROM sheets_campaign WHERE id = {held.id} FOR UPDATE")
        waiting = [pool.submit(one.post, f"/campaigns/{held.id}/do/leave/") for one in players]
        blow = pool.submit(held.try_a_blow)
        assert elsewhere.post(f"/campaigns/{other.id}/do/leave/").status == 302
        assert server.request("GET", "/healthz").status == 200
        assert not any(tap.done() for tap in waiting)
        assert "busy" in json.loads(blow.result().content)["message"]


def test_a_tap_that_stalls_on_its_way_holds_up_no_other_of_the_same_caller(shared, table):
    with socket.create_connection(("127.0.0.1", shared.port)) as stalled:
        stalled.sendall(
            f"POST /api/characters/{table.sheet}/actions HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Authorization: Bearer {table.token}\r\nContent-Length: 50\r\n\r\n{{".encode()
        )
        table.blow()


def test_a_journal_is_heavy_only_to_search():
    journal = "/api/campaigns/1/journal"
    assert (lane_for("GET", journal), lane_for("GET", journal, with_words=True)) == (READS, HEAVY)
