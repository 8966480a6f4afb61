"""When Discord refuses, limits, redirects or hangs."""

import logging

import pytest
from django.db.models import F

from nvs_site.discord import calling, letters
from sheets.journal import outbox
from sheets.models import Notice
from tests.discord.stand_in import SECRET, hangs, hangs_up, never_finishes, replies
from tests.people import ok


def tell(party, *lines):
    for line in lines:
        party.run("story", text=line)


@pytest.mark.parametrize(
    ("reply", "problem"),
    [
        (replies(500), "an error (500)"),
        (replies(403), "an error (403)"),
        (replies(302, Location="/hooks/2/moved"), "redirects (302)"),
        (replies(307, Location="/hooks/2/moved"), "redirects (307)"),
        (hangs_up, "could not be reached"),
        (hangs, "did not answer"),
        (never_finishes(b" ", 0.02), "did not answer"),
    ],
)
def test_a_failure_is_shown_and_tried_again_in_order(
    party, channel, monkeypatch, caplog, reply, problem
):
    caplog.set_level(logging.DEBUG)
    tell(party, "One", "Two")
    channel.next(reply)
    with monkeypatch.context() as impatient:
        if "did not answer" in problem:
            impatient.setattr(calling, "PATIENCE_S", 0.5)
        assert channel.send() == []
    assert problem in channel.panel
    assert "2 messages will be tried again" in channel.panel
    assert channel.send_later() == ["One", "Two"]
    assert {call.path for call in channel.calls} == {f"/hooks/1/{SECRET}?wait=true"}
    assert problem not in channel.panel
    assert SECRET not in caplog.text


def test_it_tries_ever_less_often_until_a_trial(party, channel):
    tell(party, "One")
    channel.next(*[replies(502)] * 11)
    for pause_s in (2, 4, 8, 16, 32, 64, 128, 256, 512, 600, 600):
        channel.send_later()
        assert pause_s - 2 < channel.pause_s <= pause_s
    party.run("try_webhook")
    party.run("try_webhook")
    assert [line[:15] for line in channel.send()] == ["One", "This is a trial"]


@pytest.mark.parametrize(
    ("reply", "pause_s"),
    [
        (replies(429, {"retry_after": 90.5}, Retry_After=7), 90.5),
        (replies(429, b"<html>", Retry_After=70), 70),
        (replies(429, b'{"retry_after": NaN}'), 5),
        (replies(429, {"retry_after": 1e300}), 24 * 3600),
        (never_finishes(b" " * 4096, 0), 5),
        (replies(200, X_RateLimit_Remaining=0, X_RateLimit_Reset_After=30), 30),
    ],
)
def test_a_limit_is_waited_out_even_by_a_trial(party, channel, reply, pause_s):
    tell(party, "One", "Two")
    channel.next(reply)
    channel.send()
    party.run("try_webhook")
    channel.send()
    assert len(channel.calls) == 1
    assert pause_s - 3 < channel.pause_s <= pause_s
    assert "Two" in channel.send_later()


@pytest.mark.parametrize("status", [404, 401])
def test_an_address_that_is_gone_is_never_tried_again(party, channel, status):
    tell(party, "One", "Two")
    channel.next(replies(status))
    channel.send()
    tell(party, "Three")
    assert party.gm.attempt_at(party.id, "try_webhook").status_code == 409
    channel.send_later()
    assert len(channel.calls) == 1
    assert "Sending has stopped" in channel.panel
    assert "3 messages could not be sent" in channel.panel
    party.run("webhook", url=channel.address("2"))
    tell(party, "Four")
    assert channel.send() == ["Four"]


def test_an_old_addresss_answer_does_not_end_the_new_one(party, channel):
    tell(party, "One")
    channel.next(replies(404))
    channel.sender.take_a_turn()
    party.run("webhook", url=channel.address("2"))
    assert channel.send() == ["One"]


def test_a_refused_message_does_not_block_the_next(party, channel):
    tell(party, "One", "Two")
    channel.next(replies(400))
    assert channel.send() == ["Two"]
    assert "1 message could not be sent" in channel.panel


def test_the_address_is_checked_again_at_sending(party, channel, settings):
    tell(party, "One")
    settings.WEBHOOK_PREFIXES = [f"{channel.prefix}2/"]
    channel.send()
    assert channel.calls == []
    assert "no longer allows" in channel.panel


@pytest.fixture
def neighbour(party, channel):
    other = ok(party.ben.post("campaigns", {"name": "Kyoto"}))["id"]
    party.ben.do_at(other, "webhook", url=channel.address("2"))
    return lambda line: party.ben.do_at(other, "story", text=line)


def test_an_address_that_hangs_holds_up_no_other_campaign(party, channel, neighbour):
    tell(party, "One", "Two")
    neighbour("Elsewhere")
    channel.next(hangs)
    for _ in range(2):
        channel.sender.take_a_turn()
    channel.sender.wait(5)
    channel.sender.take_a_turn()
    assert (channel.lines, len(channel.sender.calls)) == (["Elsewhere"], 1)


def test_a_fault_of_our_own_holds_up_no_other_campaign(party, channel, neighbour, caplog):
    tell(party, "One")
    Notice.objects.update(topic="unheard of")
    neighbour("Elsewhere")
    assert channel.send() == ["Elsewhere"]
    assert "unheard of" in caplog.text
    assert "host's log" in channel.panel


def test_the_outbox_is_bounded_in_number_and_in_age(party, channel, monkeypatch):
    monkeypatch.setattr(outbox, "MOST_WAITING", 3)
    tell(party, "One", "Two")
    Notice.objects.update(made_at=F("made_at") - letters.LIFE)
    tell(party, "Three", "Four")
    assert Notice.objects.count() == 3
    assert channel.send() == ["Three", "Four"]
    assert "2 messages could not be sent" in channel.panel


def test_an_idle_sender_makes_one_query_a_turn(channel, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert channel.sender.take_a_turn() == 2


@pytest.mark.parametrize("statuses", [[404], [500] * 5])
def test_the_gms_home_page_says_when_news_is_stuck(party, channel, statuses):
    def told(person):
        return "News is not reaching Discord" in person.page("/")

    party.run("story", text="A")
    for status in statuses:
        assert not told(party.gm)
        channel.next(replies(status))
        channel.send_later()
    assert (told(party.gm), told(party.ann)) == (True, False)
    party.run("webhook", url=channel.address("2"))
    assert not told(party.gm)
