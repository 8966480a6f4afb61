"""The sender's side of the outbox. A notice stays until it is taken, so a kill loses none."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Min
from django.utils import timezone

from nvs_site.discord.answers import Answer, Verdict
from nvs_site.discord.messages import Message, next_message
from sheets.journal import outbox
from sheets.models import Notice, Webhook
from sheets.operations.locking import lock_campaigns
from sheets.storage.prepared import prepared
from sheets.telling.news import in_words

GRACE = timedelta(seconds=2)  # in which to undo a slip of the thumb
LIFE = timedelta(days=3)
SHORTEST_PAUSE_S, LONGEST_PAUSE_S = 0.25, 600


@dataclass(frozen=True)
class Letter:
    campaign_id: int
    notice_id: int
    url: str = field(repr=False)
    message: Message


@prepared
def _oldest() -> Any:
    return Notice.objects.values_list("webhook", "webhook__not_before").annotate(Min("made_at"))


def due_times() -> dict[int, datetime]:
    """For each campaign at which something waits."""
    return {key: max(not_before, made_at + GRACE) for key, not_before, made_at in _oldest()}


@contextmanager
def _at_the_table(campaign_id: int) -> Iterator[None]:
    """The lock keeps out a GM's change, and brings the news to their open page."""
    with transaction.atomic():
        lock_campaigns(campaign_id)
        yield


def next_letter(campaign_id: int) -> Letter | None:
    """Of the oldest notice. If there is nothing to send of that, it is cleared away instead."""
    notice = outbox.waiting_at(campaign_id).select_related("webhook").first()
    if not notice:
        return None
    url, too_old = notice.webhook.url, timezone.now() - LIFE
    fresh = url and notice.made_at > too_old
    if fresh and (message := next_message(in_words(notice), notice.told)):
        return Letter(campaign_id, notice.pk, url, message)
    with _at_the_table(campaign_id):
        if fresh:
            notice.delete()
        else:
            outbox.give_up(campaign_id, made_at__lte=max(too_old, notice.made_at))
    return None


def settle(letter: Letter, answer: Answer) -> None:
    key, notice = letter.campaign_id, Notice.objects.filter(pk=letter.notice_id)
    with _at_the_table(key):
        if answer.verdict is Verdict.SENT and letter.message.last:
            notice.delete()
        elif answer.verdict is Verdict.SENT:
            notice.update(told=letter.message.told)
        same = Webhook.objects.filter(pk=key, url=letter.url)  # the GM may have pasted another
        if not _note(same, answer):
            return
        if answer.verdict is Verdict.REFUSED:
            outbox.give_up(key, pk=letter.notice_id)
        elif answer.verdict is Verdict.GONE:
            same.update(url="")
            outbox.give_up(key)


def put_off(campaign_id: int, problem: str) -> None:
    with _at_the_table(campaign_id):
        _note(Webhook.objects.filter(pk=campaign_id), Answer(Verdict.FAILED, problem))


def _note(webhook: Any, answer: Answer) -> bool:
    now, wait_s, failures = timezone.now(), answer.wait_s, 0
    if answer.verdict is Verdict.FAILED:
        failures = 1 + sum(webhook.values_list("failures", flat=True))
        wait_s = min(2 ** min(failures, 20), LONGEST_PAUSE_S)
    elif answer.verdict is Verdict.LIMITED:
        wait_s = max(wait_s, SHORTEST_PAUSE_S)
    sent = {"sent_at": now} if answer.verdict is Verdict.SENT else {}
    not_before = now + timedelta(seconds=wait_s)
    return bool(
        webhook.update(problem=answer.problem, failures=failures, not_before=not_before, **sent)
    )
