"""Which actions are news, and putting them in the outbox within their own transaction."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from django.db.models import F, QuerySet

from rules.core.events import Kind, Readers
from rules.core.scene import Scene
from sheets.access.seats import Seat
from sheets.models import Notice, Webhook

MOST_WAITING = 200


class Topic(StrEnum):
    """Rows hold these values, and the API's fields are named for them."""

    RECAPS = "recaps"
    DOWNTIME = "downtime"
    STORY = "story"
    DEATHS = "deaths"
    NPC_DEATHS = "npc_deaths"
    PROMOTIONS = "promotions"
    SESSIONS = "sessions"
    DOINGS = "doings"
    TRIAL = "trial"


class Choice(NamedTuple):
    label: str
    usual: bool = True


CHOICES = {
    Topic.RECAPS: Choice("Recaps"),
    Topic.DOWNTIME: Choice("Downtime granted and ending"),
    Topic.STORY: Choice("Lines of the story"),
    Topic.DEATHS: Choice("Deaths in the party"),
    Topic.NPC_DEATHS: Choice("Deaths of NPCs in sight"),
    Topic.PROMOTIONS: Choice("Promotions"),
    Topic.SESSIONS: Choice("The start of a session", usual=False),
    Topic.DOINGS: Choice("How downtime is spent", usual=False),
}
USUAL = [topic for topic, choice in CHOICES.items() if choice.usual]
_BY_KIND = {
    Kind.STORY: Topic.STORY,
    Kind.PROMOTED: Topic.PROMOTIONS,
    Kind.SESSION_BEGAN: Topic.SESSIONS,
}


def chosen_at(seat: Seat) -> list[str]:
    return (seat.news_topics or "").split()


def post_news_of(seat: Seat, scene: Scene, entry_id: int) -> None:
    if seat.news_topics:
        for topic in dict.fromkeys(_topics_of(scene)):
            post(seat, topic, entry_id)


def _topics_of(scene: Scene) -> Iterator[Topic]:
    before, now = scene.before, scene.table
    if before.downtime != now.downtime:
        yield Topic.DOWNTIME
    gone = {event.character_id for event in scene.events if event.kind is Kind.LEFT}
    for event in (one for one in scene.events if one.character_id not in gone):
        who = now.characters[event.character_id] if event.character_id else None
        if who and who.npc:
            if event.kind is Kind.DIED and not who.hidden:
                yield Topic.NPC_DEATHS
        elif event.kind is Kind.DIED:
            yield Topic.DEATHS
        elif event.kind in _BY_KIND and event.readers is not Readers.GM:
            yield _BY_KIND[event.kind]
        elif who and now.downtime and who.downtime_hours < before.characters[who.id].downtime_hours:
            yield Topic.DOINGS


def post(seat: Seat, topic: Topic, about: int = 0) -> None:
    """Call it under the campaign's lock, which keeps the order. A full outbox loses its oldest."""
    if topic is Topic.TRIAL or topic in chosen_at(seat):
        Notice.objects.create(webhook_id=seat.campaign_id, topic=topic, about=about)
        newest_first = waiting_at(seat.campaign_id).reverse().values_list("pk", flat=True)
        if beyond := list(newest_first[MOST_WAITING:]):
            give_up(seat.campaign_id, pk__in=beyond)


def waiting_at(campaign_id: int) -> QuerySet[Notice]:
    return Notice.objects.filter(webhook=campaign_id).order_by("pk")


def give_up(campaign_id: int, **which: object) -> None:
    """They are counted, for the GM to see."""
    lost, _ = waiting_at(campaign_id).filter(**which).delete()
    Webhook.objects.filter(pk=campaign_id).update(given_up=F("given_up") + lost)
