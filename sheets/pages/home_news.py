"""What has happened at an account's tables since it last looked, and what waits on it there."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from django.db.models import (
    BooleanField,
    Case,
    Exists,
    ExpressionWrapper,
    F,
    OuterRef,
    Q,
    Subquery,
    Value,
    When,
)

from rules.core.words import duration
from rules.sharing.pool import PLAYER
from sheets.journal.reading import readable
from sheets.models import Character, Entry, Line, Membership, Player, Waiting
from sheets.operations.waiting import Die, cutoff
from sheets.storage.prepared import prepared

STUCK_AFTER_FAILURES = 5  # about half a minute of trying
TEST, CLAIM, DOOR, HOURS = range(4)  # most pressing first
ON_SHEETS = {
    TEST: ("Test", "{who} owes a Fortitude Test", "sheet"),
    CLAIM: ("Answer", "{who} has been claimed", "people"),
    DOOR: ("Answer", "{who} asks to be let in", "people"),
    HOURS: ("Spend", "{who} has {hours} of downtime", "sheet"),
}


class Place(NamedTuple):
    """A seat at a shared campaign."""

    campaign_id: int
    name: str
    archived: bool
    hour: int
    is_gm: bool
    membership_id: int
    seen_revision: int
    revision: int
    news_is_stuck: bool | None


class News(NamedTuple):
    title: str
    author_name: str


class Call(NamedTuple):
    """Something that waits on this account."""

    verb: str
    text: str
    campaign_name: str
    page: str  # the name of the URL where it is dealt with
    page_id: int
    anchor: str = ""


def seen_cookie(membership_id: int) -> str:
    return f"seen{membership_id}"


def last_seen(cookies: Mapping[str, str], membership_id: int, stored: int, revision: int) -> int:
    """The later of what is `stored` and what a live page has shown in this browser."""
    text = cookies.get(seen_cookie(membership_id), "")
    live = int(text) if text.isdecimal() and len(text) < 16 else 0
    return max(stored, live if live <= revision else 0)


@prepared
def _places(player_id: int) -> Any:
    seats = Membership.objects.filter(player=player_id, campaign__solo=False)
    table = ("campaign", "campaign__name", "campaign__archived", "campaign__hour")
    own = ("is_gm", "pk", "seen_revision", "campaign__revision")
    stuck = Q(campaign__webhook__url="") | Q(campaign__webhook__failures__gte=STUCK_AFTER_FAILURES)
    return seats.order_by("pk").values_list(*table, *own, ExpressionWrapper(stuck, BooleanField()))


def places_of(player: Player) -> list[Place]:
    return list(map(Place._make, _places(player.pk)))


@prepared
def _latest_of_others(player_id: int) -> Any:
    def latest(*, gm: bool) -> Subquery:
        lines = Line.objects.filter(readable(gm=gm), entry=OuterRef("pk"))
        news = ~Q(author=player_id) & Q(undone_by="") & Q(Exists(lines))
        # The search back through the journal ends at the first entry that has been seen.
        seen = Q(revision__lte=OuterRef("seen_revision"))
        # As a range, or the planner may go back through every campaign's entries by their ids.
        here = Q(campaign__gte=OuterRef("campaign"), campaign__lte=OuterRef("campaign"))
        entries = Entry.objects.filter(here, seen | news).order_by("-campaign", "-pk")
        return Subquery(entries.values("pk")[:1])

    seats = Membership.objects.filter(player=player_id, campaign__solo=False)
    seats = seats.filter(seen_revision__lt=F("campaign__revision"))
    entry = Case(When(is_gm=True, then=latest(gm=True)), default=latest(gm=False))
    found = Entry.objects.filter(pk__in=seats.annotate(entry=entry).values("entry"))
    return found.values_list("campaign", "revision", *News._fields)


def news_at(player: Player, places: list[Place], cookies: Mapping[str, str]) -> dict[int, News]:
    """By campaign: the latest entry of someone else's that stands, if it has not been seen."""
    latest = {key: (revision, news) for key, revision, *news in _latest_of_others(player.pk)}
    found = {}
    for place in places:
        revision, news = latest.get(place.campaign_id, (0, ()))
        if revision > last_seen(cookies, place.membership_id, place.seen_revision, place.revision):
            found[place.campaign_id] = News(*news)
    return found


def _open_tables(player_id: int, **seat: bool) -> Any:
    seats = Membership.objects.filter(player=player_id, campaign__archived=False, **seat)
    return seats.values("campaign")


@prepared
def _awaited_dice(player_id: int) -> Any:
    tables = _open_tables(player_id, campaign__awaits_dice=True)
    found = Waiting.objects.filter(campaign__in=tables, ended="").order_by("pk")
    return found.values_list("campaign", "campaign__name", "purpose", "heard_at", "wanted")


@prepared
def _pressing_sheets(player_id: int) -> Any:
    """Each row begins with its key in `ON_SHEETS`. Each part is read off an index of its own."""
    run = _open_tables(player_id, is_gm=True, campaign__solo=False)
    in_play = Character.objects.filter(archived=False, dead=False)
    own = in_play.filter(player=player_id, campaign__archived=False)
    parts = (
        (TEST, own.filter(dying=True), "campaign"),
        (TEST, in_play.filter(campaign__in=run, dying=True), "campaign"),
        (CLAIM, Character.objects.filter(campaign__in=run, claimed_by__isnull=False), "campaign"),
        (DOOR, Character.objects.filter(waiting_for__in=run), "waiting_for"),
        (HOURS, own.filter(downtime_hours__gt=0, dying=False), "campaign"),
    )
    first, *others = (
        sheets.values_list(Value(kind), "pk", "name", "downtime_hours", table, f"{table}__name")
        for kind, sheets, table in parts
    )
    return first.union(*others)


def waits_on(player: Player, places: list[Place]) -> list[Call]:
    """What holds others up comes first."""
    return [*_dice_owed(player, places), *_on_sheets(player), *_stuck_news(places)]


def _stuck_news(places: list[Place]) -> Iterator[Call]:
    for one in places:
        if one.news_is_stuck and one.is_gm and not one.archived:
            text = "News is not reaching Discord"
            yield Call("See why", text, one.name, "settings", one.campaign_id, "#discord")


def _dice_owed(player: Player, places: list[Place]) -> Iterator[Call]:
    run = {one.campaign_id for one in places if one.is_gm}
    for campaign_id, campaign_name, purpose, heard_at, wanted in _awaited_dice(player.pk):
        dice = (Die(**one) for one in wanted if heard_at > cutoff())
        if die := next((one for one in dice if one.is_for(player.pk, gm=campaign_id in run)), None):
            page = ("sheet", die.character) if die.of == PLAYER else ("board", campaign_id)
            yield Call("Roll", f"Your die is wanted: {purpose}", campaign_name, *page)


def _on_sheets(player: Player) -> Iterator[Call]:
    for kind, key, name, hours, campaign_id, campaign_name in sorted(_pressing_sheets(player.pk)):
        verb, text, page = ON_SHEETS[kind]
        text = text.format(who=name, hours=duration(hours))
        yield Call(verb, text, campaign_name, page, key if page == "sheet" else campaign_id)
