"""Real servers, really killed, and a stand-in for Discord."""

import pytest

from tests.discord.stand_in import SECRET, StandIn, hangs, replies
from tests.hosting.table import Table, rows, wait_until


@pytest.fixture
def discord():
    with StandIn() as stand_in:
        yield stand_in


def act(table, action, **fields):
    table.api(f"campaigns/{table.id}/actions", {"action": action, **fields})


def kill(server):
    server.process.kill()
    server.process.wait()


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_one_server_sends_at_a_time_and_a_kill_loses_no_message(site, seed, discord, database):
    first = site(database, NVS_WEBHOOK_PREFIXES=discord.prefix).start()
    same = {k: v for k, v in first.environment.items() if k in ("DATABASE_URL", "NVS_DATA_DIR")}
    second = site(empty=True, NVS_WEBHOOK_PREFIXES=discord.prefix, **same)
    table = Table(first, seed.token)
    act(table, "webhook", url=discord.address())
    discord.next(None, hangs)
    act(table, "story", text="Sent")
    second.start()
    wait_until(lambda: discord.calls)
    act(table, "story", text="On its way")
    wait_until(lambda: len(discord.calls) >= 2)
    act(table, "story", text="Never tried")
    assert len(discord.calls) == 2

    kill(first)
    table.server = second
    act(table, "story", text="Afterwards")
    wait_until(lambda: not rows(first, "SELECT 1 FROM sheets_notice"))
    assert discord.lines == ["Sent", "On its way", "Never tried", "Afterwards"]
    assert SECRET not in first.output + second.output


def test_a_restore_repeats_no_news_and_revives_no_webhook(site, seed, discord, tmp_path):
    server = site(NVS_WEBHOOK_PREFIXES=discord.prefix).start()
    kept, ended = Table(server, seed.token), Table(server, seed.token)
    discord.next(replies(429, {"retry_after": 600}))
    for table in (kept, ended):
        act(table, "webhook", url=discord.address())
    act(kept, "story", text="Once")
    server.run("backup", tmp_path / "backup")
    act(ended, "webhook", url="")
    act(kept, "webhook_topics", story=False)
    act(kept, "webhook", url=discord.address("2"))
    server.stop()
    server.run("restore", tmp_path / "backup", "--replace")
    assert rows(server, "SELECT campaign_id, url FROM sheets_webhook") == [
        (kept.id, discord.address("2"))
    ]
    assert rows(server, "SELECT 1 FROM sheets_notice") == []
