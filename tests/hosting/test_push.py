import os
import signal
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from sheets.limits import SOCKETS_PER_ACCOUNT
from tests.hosting.browser import Browser, hears_past, revision_from
from tests.hosting.needs import need_linux
from tests.hosting.table import Table, wait_until
from tests.people import AKIRA
from tests.server import PASSWORD


def is_let_in(browser, campaign, **options):
    try:
        with browser.watch(campaign, **options):
            return True
    except InvalidStatus as refusal:
        assert refusal.response.status_code == 403
        return False


def test_an_action_is_pushed_to_its_own_table_only(shared, seed, table):
    other = Table(shared, seed.token)
    with table.newcomer().watch(table.id) as here, other.newcomer().watch(other.id) as there:
        before, quiet = revision_from(here), revision_from(there)
        table.blow()
        assert hears_past(here, before)
        assert revision_from(there) == quiet  # a heartbeat


@pytest.mark.parametrize("origin", ["https://evil.test", "http://127.0.0.1:1", "null", None])
def test_a_foreign_origin_is_refused(table, origin):
    player = table.newcomer()
    assert is_let_in(player, table.id)
    assert not is_let_in(player, table.id, origin=origin)


def test_a_foreign_name_that_points_here_is_refused(table):
    player = table.newcomer()
    player.origin = "http://evil.test"
    assert not is_let_in(player, table.id)


def test_a_visitor_and_a_stranger_are_refused(shared, seed, table):
    stranger = Table(shared, seed.token).newcomer()
    assert not is_let_in(Browser(shared), table.id)
    for campaign in (table.id, 999_999, "9" * 30, "x"):
        assert not is_let_in(stranger, campaign)


def sign_out(table, player, admin):
    player.post("/accounts/logout/")


def remove(table, player, admin):
    table.api(f"campaigns/{table.id}/actions", {"action": "remove_member", "member": player.id})


def disable(table, player, admin):
    admin.post(f"/admin/accounts/{player.id}/", active="false")


def change_password(table, player, admin):
    new = dict.fromkeys(("new_password1", "new_password2"), "plum rain on the Tokaido")
    Browser(table.server).sign_in(player.name).post(
        "/account/password/", old_password=PASSWORD, **new
    )


@pytest.mark.parametrize("shut_out", [sign_out, remove, disable, change_password])
def test_one_who_is_shut_out_hears_nothing_more(shared, seed, table, shut_out):
    player = table.newcomer()
    login = player.cookies["sessionid"].value
    with player.watch(table.id) as watching:
        before = revision_from(watching)
        shut_out(table, player, seed.browser.at(shared))
        table.blow()
        with pytest.raises(ConnectionClosed):
            hears_past(watching, before)
    player.cookies["sessionid"] = login
    assert not is_let_in(player, table.id)


def test_an_account_has_only_so_many_sockets(table):
    greedy = table.newcomer()
    with ExitStack() as tabs:
        for _ in range(SOCKETS_PER_ACCOUNT):
            last = tabs.enter_context(greedy.watch(table.id))
        assert not is_let_in(greedy, table.id)
        assert is_let_in(table.newcomer(), table.id)
        last.close()
        wait_until(lambda: is_let_in(greedy, table.id))


def workers_of(server):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # it has ended
            ours = f"PPid:\t{server.process.pid}\n" in (process / "status").read_text()
            if ours and b"spawn_main" in (process / "cmdline").read_bytes():
                found.append(int(process.name))
    return found


@contextmanager
def paused(worker):
    """So that the other worker takes the next connection."""
    os.kill(worker, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(worker, signal.SIGCONT)


def test_a_push_crosses_from_one_worker_to_another(two_workers, seed):
    need_linux()
    table, (first, second) = Table(two_workers, seed.token), workers_of(two_workers)
    with paused(first):
        watching = seed.browser.at(two_workers).watch(table.id)
    with watching:
        before = revision_from(watching)
        with paused(second):
            table.blow()
        assert hears_past(watching, before)


def test_a_push_and_a_disabling_cross_between_hosts_on_one_postgres(site, seed):
    east = site("postgres").launch()
    west = site(DATABASE_URL=east.environment["DATABASE_URL"]).start()
    table = Table(east.wait_until_up(), seed.token)
    player = table.newcomer()
    with player.at(west).watch(table.id) as watching:
        before = revision_from(watching)
        table.blow()
        assert hears_past(watching, before)
        disable(table, player, seed.browser.at(east))
        table.blow()
        with pytest.raises(ConnectionClosed):
            hears_past(watching, before + 1)


def test_a_player_cannot_listen_to_the_gms_channel_or_a_hidden_npcs(seed, table):
    npc = AKIRA | {"campaign": table.id, "npc": True, "hidden": True}
    ghost, player = table.api("characters", npc)["id"], table.newcomer()
    for channel, for_a_player in ((table.sheet, True), ("gm", False), (ghost, False)):
        assert is_let_in(player, f"{table.id}/{channel}") is for_a_player
        assert is_let_in(seed.browser.at(table.server), f"{table.id}/{channel}")
