"""A character's sheet. Each tab has its own address, under the same first screen."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from rules.core.events import Kind
from rules.core.rows import named
from sheets.access.seats import Seat, members
from sheets.access.sight import as_seen
from sheets.errors import NotFound
from sheets.operations.notes import readable_notes
from sheets.pages.live import Feed, journal_page, latest, live_page
from sheets.pages.presenting.buttons import action_bar, item_actions, sheet_actions
from sheets.pages.presenting.cards import ranked_cards
from sheets.pages.presenting.chart import hea_chart
from sheets.pages.presenting.fight import fight_panel
from sheets.pages.replies import dialog
from sheets.telling import chronicle, odds
from sheets.web.policies import keeper, member, reader

RECENT = 5


def _tab(
    request: HttpRequest, seat: Seat, tab: str, recent: Feed | None = None, **context: Any
) -> HttpResponse:
    recent, fight = recent or latest(seat, 1), fight_panel(seat)
    one, earlier = seat.character, chronicle.previously(seat, recent.entries)
    feeds = (feed for feed in (recent, *context.values()) if isinstance(feed, Feed))
    # A player's own sheet is told when a teammate's action takes its Undo away.
    told = seat.owns and not seat.is_gm
    own_undos = told or all(feed.undoable.hangs_on <= {seat.character_id} for feed in feeds)
    return live_page(
        request,
        f"sheet/{tab}.html",
        seat,
        sheet_alone=own_undos and not (fight or earlier or "cards" in context),
        tab=tab,
        one=one,
        recent=recent,
        bar=action_bar(seat),
        fight=fight,
        newborn=not seat.npc and any(entry.who([Kind.ROLLED_UP]) for entry in recent.entries),
        earlier=earlier,
        choice=odds.ways_to_get_well(seat.table, one, one.downtime_hours)
        if one.downtime_hours
        else [],
        **context,
    )


@member("GET")
def now(request: HttpRequest, seat: Seat) -> HttpResponse:
    seat = seat.loaded()
    recent = latest(seat, RECENT)
    if not seat.sees_numbers:
        one = as_seen(seat, seat.character)
        return live_page(request, "sheet/glimpse.html", seat, one=one, recent=recent)
    return _tab(request, seat, "now", recent)


@reader("GET")
def health(request: HttpRequest, seat: Seat) -> HttpResponse:
    seat = seat.loaded(with_menu=True)
    return _tab(request, seat, "health", chart=hea_chart(seat), ways=odds.ways_to_recover(seat))


@reader("GET")
def gear(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _tab(request, seat.loaded(with_menu=True), "gear")


@reader("GET")
def story(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _tab(request, seat.loaded(with_menu=True), "story", notes=readable_notes(seat))


@reader("GET")
def party(request: HttpRequest, seat: Seat) -> HttpResponse:
    seat = seat.loaded(everyone=True)
    players = {one.id: one.name for one in members(seat)}
    return _tab(request, seat, "party", cards=ranked_cards(seat), players=players)


@reader("GET")
def journal(request: HttpRequest, seat: Seat) -> HttpResponse:
    feed, filters = journal_page(request, seat)
    return _tab(request, seat.loaded(), "journal", feed=feed, filters=filters)


@keeper("GET")
def all_actions(request: HttpRequest, seat: Seat) -> HttpResponse:
    seat = seat.loaded(everyone=True, with_menu=True)
    return dialog(
        request, "sheet_actions", seat=seat, title=seat.character.name, groups=sheet_actions(seat)
    )


@keeper("GET")
def actions_for_an_item(request: HttpRequest, seat: Seat) -> HttpResponse:
    seat = seat.loaded(everyone=True)
    item = named(seat.character.items, request.GET.get("name", ""))
    if not item:
        raise NotFound("That item is no longer on the sheet.")
    return dialog(request, "actions", title=item.name, groups=item_actions(seat, item))
