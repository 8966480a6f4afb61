"""What is sent, and what never is."""

import io
import zipfile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from nvs_site.accounts.export import export_account
from sheets.journal import outbox
from sheets.models import Notice, Webhook
from tests.discord.stand_in import SECRET, replies
from tests.people import ok
from tests.sheets.random_play import RandomPlay
from tests.sheets.visiting import pages


def slay(party, npc):
    return party.gm.do(npc, "damage", 1, 6, amount=999)


def test_the_usual_news_comes_in_order(party, channel):
    bandit = party.npc()
    party.run("try_webhook")
    party.run("start_session", title="Rain")
    party.ann.do_at(party.id, "story", text="We ford the river")
    party.gm.do(party.akira, "promote", belt="Yellow", experience=0)
    party.gm.do(party.benkei, "damage", amount=999)
    party.gm.do(party.benkei, "fortitude_test", 1, 6)
    slay(party, bandit)
    party.run("end_session", experience=3, hours=48)
    party.ann.do(party.akira, "spend_downtime", hours=2, doing="Fishing")
    party.run("end_downtime")
    channel.send()

    assert [call.text.removeprefix("The Road to Edo") for call in channel.taken] == [
        "\nThis is a trial. The campaign's news will come here.",
        " · Told by ann\nWe ford the river",
        " · A new belt: Yellow\nAkira: Is promoted to Yellow: only the belt.",
        "\nBenkei died.",
        "\nBandit died.",
        " · Session 1: Rain\nIt was day 1. We ford the river. Akira earned a new belt: Yellow. "
        "Benkei died.\nAkira gained 3 experience.",
        " · Downtime: 2 days\nAkira: Has 2 days to spend.",
        " · The downtime ends\nAkira: Fishing. Is at full health.",
    ]
    for call in channel.taken:
        assert call.path.endswith(f"/{SECRET}?wait=true")
        assert (call.body["allowed_mentions"], call.body["flags"]) == ({"parse": []}, 4)
    assert "The last message got through" in channel.panel


def test_the_gm_chooses_the_topics(party, channel):
    party.run("story", text="No longer wanted")
    party.run("webhook_topics", story=False, downtime=False, sessions=True, doings=True)
    party.run("webhook", url=channel.address("2"))
    party.run("story", text="Unwanted")
    party.run("start_session")
    party.run("grant_downtime", hours=9)
    party.ann.do(party.akira, "spend_downtime", hours=2, doing="Fishing")
    party.run("end_downtime")
    assert channel.send() == ["The session begins.", "Akira: Spends 2 hours of downtime."]
    assert "Recaps · Deaths in the party" in channel.panel


def test_a_session_whose_end_was_forgotten_gets_its_recap(party, channel):
    party.run("start_session", title="Rain")
    party.run("start_session")
    channel.send()
    assert [call.text for call in channel.taken] == [
        "The Road to Edo · Session 1: Rain\nIt was day 1."
    ]


def test_only_what_every_player_may_read_is_sent(party, channel):
    party.run("webhook_topics", sessions=True, doings=True)
    ghost, bandit = party.npc("Ghost", hidden=True), party.npc(hea_max=7771)
    party.run("start_session")
    party.run("story", text="The Ghost is a spy", secret=True)
    party.run("note", kind="gm", version=0, text="The Ghost again")
    party.gm.do(bandit, "damage", amount=4441)
    party.gm.do(bandit, "promote", belt="Ghost", experience=0)
    slay(party, party.npc("Ghost 2", hidden=True))
    party.run("end_session", hours=9, experience=1, characters=[party.akira, ghost, bandit])
    party.gm.attempt(ghost, "spend_downtime", hours=2, doing="Ghost")
    party.run("end_downtime", rest=True)
    assert len(channel.send()) == 4
    sent = " ".join(call.text for call in channel.calls)
    assert [word for word in ("Ghost", "771", "441", "330") if word in sent] == []


def test_what_was_taken_back_before_it_left_is_dropped(party, channel):
    undone, removed, corrected = (party.run("story", text=text) for text in ("A", "B", "C"))
    ok(party.gm.undo(undone))
    party.run("edit_story", entry=removed["entry"]["id"], text="")
    party.run("edit_story", entry=corrected["entry"]["id"], text="D")
    ok(party.gm.undo(slay(party, party.npc())))
    party.run("start_session")
    party.run("end_session")
    party.run("edit_session", session=1, remove=True)
    assert channel.send() == ["D"]
    assert not Notice.objects.exists()


def test_a_long_recap_comes_in_order_and_once_despite_a_failure_midway(party, channel):
    party.run("webhook_topics", story=False)
    party.run("start_session")
    lines = [f"Line {number} {'of_the tale ' * 38}ends." for number in range(10)]
    for line in lines:
        party.run("story", text=line)
    party.run("end_session", hours=9)
    channel.next(None, replies(503))
    assert len(channel.send()) == 1
    channel.send_later()
    *recap, downtime = (call.text for call in channel.taken)
    assert len(recap) == 4
    assert " ".join(recap).partition("day 1. ")[2] == " ".join(lines)
    assert "Downtime" in downtime


def test_no_play_trips_the_outbox_or_the_sender(party, channel, monkeypatch, caplog):
    party.run("webhook_topics", sessions=True, doings=True)
    sheets = [party.akira, party.benkei, party.npc(), party.npc("Ghost", hidden=True)]
    game = RandomPlay(6, monkeypatch, party.gm, party.id, sheets)
    party.run("start_session")
    for _ in range(80):
        game.step()
    party.run("end_session")
    assert channel.send()
    assert (Notice.objects.count(), caplog.text) == (0, "")


def test_an_action_and_its_notice_are_saved_together(party, channel, monkeypatch):
    before = party.gm.get(f"campaigns/{party.id}/journal").json()
    monkeypatch.setattr(outbox, "waiting_at", None)  # which fails once the notice is written
    with pytest.raises(TypeError):
        party.run("story", text="Lost")
    assert party.gm.get(f"campaigns/{party.id}/journal").json() == before
    assert not Notice.objects.exists()


def test_only_news_at_a_table_with_a_webhook_costs_a_query(party, channel):
    with CaptureQueriesContext(connection) as queries:
        party.ann.do(party.akira, "damage", amount=1)
        Webhook.objects.all().delete()
        party.run("story", text="Unsent")
    ours = [one["sql"] for one in queries if "sheets_notice" in one["sql"]]
    assert [sql.split()[0] for sql in ours] == ["DELETE"]


def test_the_address_is_shown_to_nobody(party, channel):
    address = f"/campaigns/{party.id}/do/webhook/"
    channel.next(replies(400, {"message": channel.address()}))
    answers = [party.run("webhook", url=channel.address(), key="k"), party.run("try_webhook")]
    channel.send()
    refused = party.gm.tap(address, _form=1, url=f"{channel.address()}/../x")
    assert (refused.status_code, "cannot send to that" in refused.text) == (400, True)
    assert 'type="password"' in refused.text  # of which no draft is kept
    shown = [str(answers), refused.text, party.gm.dialog(address)]
    for person in (party.gm, party.ann):
        shown += (str(html) for _, html in pages(person, party.id, [party.akira]))
        shown.append(str(person.table(party.id)))
        export = zipfile.ZipFile(io.BytesIO(b"".join(export_account(person.player))))
        shown += (export.read(name).decode() for name in export.namelist())
    assert not any(SECRET in one for one in shown)
    assert "Discord" not in party.ann.page(f"/campaigns/{party.id}/settings/")
    with connection.cursor() as cursor:
        tables = connection.introspection.table_names()
        rows = {}
        for table in tables:
            cursor.execute(f"SELECT * FROM {table}")
            rows[table] = cursor.fetchall()
    assert [table for table in tables if SECRET in str(rows[table])] == ["sheets_webhook"]


def test_only_the_gm_sets_it_and_only_on_purpose_switches_it_off(party, channel, settings):
    for action in ("webhook", "webhook_topics", "try_webhook"):
        assert party.ann.attempt_at(party.id, action).status_code == 403
    for fields in ({}, {"url": None}, {"url": 5}, {"url": "edo"}, {"url": channel.prefix}):
        assert party.gm.attempt_at(party.id, "webhook", **fields).status_code == 400
    assert party.gm.tap(f"/campaigns/{party.id}/do/webhook/", _form=1, url="").status_code == 400
    party.run("story", text="Unsent")
    party.run("webhook", url="")
    assert channel.send() == []
    assert "Connect" in channel.panel
    assert party.gm.attempt_at(party.id, "try_webhook").status_code == 409
    settings.WEBHOOK_PREFIXES = []
    assert "switched webhooks off" in party.gm.attempt_at(party.id, "webhook", url="a").text


def test_an_archived_campaign_sends_what_waits_and_can_switch_off(party, channel):
    party.run("story", text="Farewell")
    party.run("archive")
    assert channel.send() == ["Farewell"]
    party.run("webhook", url="")
    assert not Webhook.objects.exists()


def test_a_deleted_campaign_sends_nothing_more(party, channel):
    party.run("story", text="Farewell")
    party.run("delete")
    assert (channel.send(), Webhook.objects.count()) == ([], 0)


def test_hours_that_a_leaver_loses_are_not_told_as_spent(party, channel):
    party.run("webhook_topics", downtime=False, doings=True)
    party.run("grant_downtime", hours=9)
    party.ben.do(party.benkei, "move", campaign=None)
    party.ann.do(party.akira, "delete")
    assert channel.send() == []
