"""What a GM does with the campaign's webhook."""

from typing import NamedTuple

from django.db.models import Count
from django.utils import timezone

from rules.core.refusal import require
from sheets.access.seats import Seat, require_open
from sheets.journal import outbox
from sheets.journal.outbox import Topic
from sheets.models import Webhook
from sheets.operations.tables import require_shared


def set_address(seat: Seat, url: str) -> None:
    """What still waits goes to the new one."""
    require_shared(seat)
    if not url:
        Webhook.objects.filter(pk=seat.campaign_id).delete()
        return
    require_open(seat)
    afresh = {"url": url, "problem": "", "failures": 0, "given_up": 0, "sent_at": None}
    if not Webhook.objects.filter(pk=seat.campaign_id).update(**afresh, not_before=timezone.now()):
        Webhook.objects.create(pk=seat.campaign_id, url=url, topics=" ".join(outbox.USUAL))


def require_a_webhook(seat: Seat) -> None:
    require(seat.news_topics is not None, "Paste a webhook's address first.", "No webhook")


def choose_topics(seat: Seat, **wanted: bool) -> None:
    require_a_webhook(seat)
    chosen = [one for one in outbox.CHOICES if wanted.get(one, one in outbox.chosen_at(seat))]
    Webhook.objects.filter(pk=seat.campaign_id).update(topics=" ".join(chosen))
    outbox.waiting_at(seat.campaign_id).exclude(topic__in=[*chosen, Topic.TRIAL]).delete()


def send_a_trial(seat: Seat) -> None:
    """It cuts short a wait after a failure, but not one that Discord asked for."""
    require_a_webhook(seat)
    working = Webhook.objects.filter(pk=seat.campaign_id).exclude(url="")
    require(working.update(given_up=0), "That webhook is gone. Paste a new address.")
    working.filter(failures__gt=0).update(not_before=timezone.now())
    if not outbox.waiting_at(seat.campaign_id).filter(topic=Topic.TRIAL).exists():
        outbox.post(seat, Topic.TRIAL)


class Standing(NamedTuple):
    """All that the GM is shown. The address is not."""

    topics: list[str]
    working: bool
    has_sent: bool
    problem: str
    given_up: int
    waiting: int


def standing(seat: Seat) -> Standing | None:
    if not seat.is_gm or seat.news_topics is None:
        return None
    topics = [one.label for topic, one in outbox.CHOICES.items() if topic in outbox.chosen_at(seat)]
    for hook in Webhook.objects.filter(pk=seat.campaign_id).annotate(waiting=Count("notices")):
        working, has_sent = bool(hook.url), bool(hook.sent_at)
        return Standing(topics, working, has_sent, hook.problem, hook.given_up, hook.waiting)
    return None
