"""A campaign's pages: the board, its journal, menu, people and settings."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.urls import reverse

from rules.core.house_rules import WORDINGS
from rules.time.clock import timeline
from sheets.access.seats import Seat, members
from sheets.access.sight import in_sight
from sheets.forms.encounters import StartEncounterForm
from sheets.forms.pickers import as_people_sort
from sheets.journal import reading
from sheets.models import Character, Invite
from sheets.operations import campaigns
from sheets.operations.encounters import prepared_at
from sheets.operations.notes import readable_notes
from sheets.operations.sessions import under_way
from sheets.pages.live import Feed, latest, live_page
from sheets.pages.presenting.buttons import party_actions
from sheets.pages.presenting.cards import ranked_cards
from sheets.pages.presenting.fight import fight_panel
from sheets.pages.replies import dialog, go, refreshed
from sheets.pages.tapping import tap_from_page
from sheets.storage.loading import load_characters
from sheets.web.chronicle import previously
from sheets.web.forecast import forecast
from sheets.web.lanes import heavy
from sheets.web.links import invite_url
from sheets.web.policies import gm, member

RECENT = 4


def campaign_tab(
    request: HttpRequest, seat: Seat, tab: str, recent: Feed | None = None, **context: Any
) -> HttpResponse:
    fight = fight_panel(seat, recent.entries if recent else None)
    recent = recent or latest(seat, 1)
    return live_page(
        request, f"campaign/{tab}.html", seat, tab=tab, recent=recent, fight=fight, **context
    )


def back_to_the_sheet(request: HttpRequest, seat: Seat) -> HttpResponse:
    """One who plays alone has no board."""
    resident = Character.objects.filter(home=seat.campaign_id).values_list("pk", flat=True).first()
    return go(request, reverse("sheet", args=[resident]) if resident else reverse("home"))


def _waiting(seat: Seat) -> list[Any]:
    if not seat.is_gm:
        return []
    waiting = Character.objects.filter(waiting_for=seat.campaign_id).order_by("pk")
    players = dict(waiting.values_list("pk", "player__username"))
    sheets = load_characters("waiting_for", seat.campaign_id) if players else {}
    return [(one, players[key]) for key, one in sheets.items() if key in players]


@member("GET")
def board(request: HttpRequest, seat: Seat) -> HttpResponse:
    if seat.solo:
        return back_to_the_sheet(request, seat)
    seat = seat.loaded()
    recent = latest(seat, RECENT)
    on_the_clock = (one for one in seat.table.characters.values() if seat.is_gm or not one.npc)
    return campaign_tab(
        request,
        seat,
        "board",
        recent,
        earlier=previously(seat, recent.entries),
        cards=ranked_cards(seat, but_for={one.slot for one in seat.table.order}),
        encounters=[] if seat.table.fight_round else prepared_at(seat),
        players={one.id: one.name for one in members(seat)},
        session=under_way(seat) if seat.is_gm else None,
        coming=timeline(on_the_clock),
        waiting=_waiting(seat) if seat.table.strict else [],
    )


@member("GET")
def table_view(request: HttpRequest, seat: Seat) -> HttpResponse:
    """For a screen that the whole table looks at. Whoever opens it, it is read as a player."""
    if seat.solo:
        return back_to_the_sheet(request, seat)
    seat = replace(seat, is_gm=False).loaded()
    recent = reading.journal(seat, most=RECENT, standing=True)
    return live_page(
        request,
        "campaign/table_view.html",
        seat,
        recent=recent,
        fight=fight_panel(seat, recent),
        party=[one for one in seat.table.characters.values() if not (one.npc or one.archived)],
    )


@gm("GET")
@heavy
def encounter_forecast(request: HttpRequest, seat: Seat) -> HttpResponse:
    seat = seat.loaded()
    asked = StartEncounterForm({"name": request.GET.get("name", "")}, seat=seat).arguments()
    return dialog(request, "campaign/forecast", seat=seat, odds=forecast(seat, **asked), **asked)


@member("GET")
def menu(request: HttpRequest, seat: Seat) -> HttpResponse:
    return campaign_tab(request, seat.loaded(everyone=False, with_menu=True), "menu")


@member("GET")
def people(request: HttpRequest, seat: Seat) -> HttpResponse:
    if seat.solo:
        return back_to_the_sheet(request, seat)
    seat = seat.loaded()
    invites = Invite.objects.filter(campaign=seat.campaign_id).live().order_by("-pk")
    return campaign_tab(
        request,
        seat,
        "people",
        members=sorted(members(seat), key=lambda one: as_people_sort(one.name)),
        characters=[one for one in in_sight(seat) if not one.npc],
        invites=[(one, invite_url(request, one.code)) for one in invites] if seat.is_gm else [],
        waiting=_waiting(seat),
    )


@gm("POST")
def invite(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    campaigns.invite(seat, tap_from_page(request, "invite"))
    people = reverse("people", args=[seat.campaign_id])
    if request.META.get("HTTP_HX_CURRENT_URL", "").endswith(people):
        return refreshed(request, people)
    return go(request, people)


@member("GET")
def settings(request: HttpRequest, seat: Seat) -> HttpResponse:
    return campaign_tab(
        request,
        seat.loaded(everyone=False),
        "settings",
        house_rules=WORDINGS,
        notes={kind: one for kind, one in readable_notes(seat).items() if kind == "gm"},
    )


@gm("GET")
def all_actions(request: HttpRequest, seat: Seat) -> HttpResponse:
    return dialog(
        request,
        "actions",
        title="For several at once",
        groups=party_actions(seat.loaded(with_menu=True)),
    )
