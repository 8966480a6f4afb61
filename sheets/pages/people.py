"""A campaign's People tab: its members, invites, and the characters who wait for someone."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.urls import reverse

from rules.core.refusal import Refused
from sheets.access.seats import Seat, members
from sheets.forms.pickers import as_people_sort
from sheets.models import Character, Invite
from sheets.operations import campaigns
from sheets.pages.campaign_tabs import back_to_the_sheet, campaign_tab
from sheets.pages.presenting.claims import claims_to_answer, held_for_others
from sheets.pages.replies import go, refreshed
from sheets.pages.tapping import tap_from_page
from sheets.storage.loading import load_characters
from sheets.web.links import invite_url
from sheets.web.policies import gm, member


def at_the_door(seat: Seat) -> list[Any]:
    if not seat.is_gm:
        return []
    waiting = Character.objects.filter(waiting_for=seat.campaign_id).order_by("pk")
    players = dict(waiting.values_list("pk", "player__username"))
    sheets = load_characters("waiting_for", seat.campaign_id) if players else {}
    return [(one, players[key], _why_not_yet(one)) for key, one in sheets.items() if key in players]


def _why_not_yet(one: Any) -> Refused | None:
    owed = f"{one.name} must first take the Fortitude Test."
    return Refused(owed, "A test is owed") if one.dying else None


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
        characters=[
            one for one in seat.table.characters.values() if not (one.npc or one.played_by)
        ],
        held=held_for_others(seat),
        claims=claims_to_answer(seat),
        invites=[(one, invite_url(request, one.code)) for one in invites] if seat.is_gm else [],
        at_the_door=at_the_door(seat),
    )


@gm("POST")
def invite(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    campaigns.invite(seat, tap_from_page(request, "invite"))
    people = reverse("people", args=[seat.campaign_id])
    if request.META.get("HTTP_HX_CURRENT_URL", "").endswith(people):
        return refreshed(request, people)
    return go(request, people)
