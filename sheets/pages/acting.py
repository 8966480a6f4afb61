"""Doing things from a page: any action's dialog and its tap, undo, and whose dice to use."""

from dataclasses import replace
from functools import partial

from django.core.paginator import Paginator
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.urls import reverse

from sheets.access.seats import Seat
from sheets.actions import waiting
from sheets.actions.action import AnyAction, Errand
from sheets.actions.catalog import find_action
from sheets.actions.perform import ready
from sheets.errors import Invalid, NotFound
from sheets.forms.base import Form
from sheets.forms.dice import ReplyForm
from sheets.journal.reading import with_its_dice
from sheets.models import Player
from sheets.operations import undo as undoing
from sheets.operations.tap import Tap
from sheets.operations.waiting import those_at_the_table
from sheets.pages import dialogs
from sheets.pages.presenting.direction import isolated
from sheets.pages.presenting.environment import url
from sheets.pages.replies import dialog, form_dialog, refreshed
from sheets.pages.tapping import carry_out, tap_from_page
from sheets.web.policies import member, signed_in

PARTS_TO_A_PAGE = 12


def usual_page(seat: Seat) -> str:
    if seat.character_id:
        return url("sheet", seat.character_id)
    return url("board", seat.campaign_id)


def _act(request: HttpRequest, seat: Seat, name: str) -> HttpResponseBase:
    try:
        action = find_action(seat, name)
    except Invalid:
        raise NotFound from None
    if request.method != "POST":
        seat = ready(seat, action)
        return _show(request, action, action.form(seat=seat, initial=request.GET.dict()))

    def do(tap: Tap) -> HttpResponseBase:
        farewell = ""
        if isinstance(action, Errand) and action.farewell:
            farewell = _worded(action.farewell, seat.loaded(everyone=False))
        waiting.act(seat, action, tap)
        return refreshed(request, usual_page(seat), farewell)

    tap = tap_from_page(request, name, own_dice=seat.player.rolls_own_dice and seat.trusted)
    if not (seat.solo or action.form.is_secret(tap.data)):
        tap = replace(tap, asking=partial(those_at_the_table, seat))
    return carry_out(request, tap, do, lambda form: _show(request, action, form))


on_a_sheet = member("GET", "POST")(_act)
on_a_campaign = member("GET", "POST")(_act)


def _worded(text: str, seat: Seat, it: str = "") -> str:
    who = seat.character.name if seat.character_id else seat.campaign_name
    return isolated(text.format(who=who, it=it))


def _show(request: HttpRequest, action: AnyAction, form: BaseForm) -> HttpResponse:
    assert isinstance(form, Form)
    seat, it = form.seat, form.subject
    return form_dialog(
        request,
        form,
        _worded(action.heading or action.title, seat, it),
        action.dialog,
        seat=seat,
        button=action.button,
        about=_worded(action.about, seat, it),
        grave=action.grave,
        rules_anchor=action.rules_anchor,
        **dialogs.extras(request, seat, action.dialog, form),
    )


@signed_in("POST")
def undo(request: HttpRequest, player: Player, entry_id: int) -> HttpResponseBase:
    undone = waiting.undo(player, entry_id, tap_from_page(request, "undo"))
    return refreshed(request, reverse("board", args=[undone.campaign_id]))


@signed_in("POST")
def give_a_die(request: HttpRequest, player: Player, waiting_id: int) -> HttpResponseBase:
    seat, _ = waiting.find(player, waiting_id)
    tap = tap_from_page(request, "reply")
    waiting.reply(player, waiting_id, tap, waiting.Reply(**ReplyForm(tap.data).values()))
    return refreshed(request, usual_page(seat))


@signed_in("GET")
def entry_details(request: HttpRequest, player: Player, entry_id: int) -> HttpResponse:
    entry = undoing.find(player, entry_id)
    parts = [part for part in entry.parts if part.events or part.all_changes or part.hourly_count]
    shown = Paginator(parts, PARTS_TO_A_PAGE).get_page(request.GET.get("page"))
    seat = undoing.seat_at(player, entry_id)
    return dialog(
        request, "entry", seat=seat, entry=entry, shown=shown, parts=map(with_its_dice, shown)
    )


@signed_in("POST")
def choose_dice(request: HttpRequest, player: Player) -> HttpResponseBase:
    switch = "asks_everyone" if "everyone" in request.POST else "rolls_own_dice"
    setattr(player, switch, request.POST.get("everyone", request.POST.get("own")) == "true")
    player.save(update_fields=[switch])
    return refreshed(request, reverse("account"))
