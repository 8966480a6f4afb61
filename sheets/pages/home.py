"""The home page, making characters and campaigns, and the rules."""

from collections.abc import Iterable
from functools import cache, partial
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.urls import reverse
from markupsafe import Markup

from sheets.access.seats import require_open, seat_at_campaign
from sheets.actions.demo import make_demo
from sheets.files import importing
from sheets.files.forms import CharacterFileForm
from sheets.forms.base import Form
from sheets.forms.fields import id_in
from sheets.forms.pickers import as_people_sort
from sheets.forms.sheet import PaperSheetForm, RollUpForm, WhereForm
from sheets.forms.table import FoundForm
from sheets.models import Character, Player
from sheets.operations import campaigns, creating
from sheets.operations.tap import Tap
from sheets.pages import news
from sheets.pages.making import making_dialog
from sheets.pages.presenting.claims import held_for_others
from sheets.pages.presenting.prose import manual_html
from sheets.pages.replies import go, page
from sheets.pages.tapping import tap_from_page
from sheets.storage import loading
from sheets.storage.prepared import prepared
from sheets.web.lanes import heavy
from sheets.web.policies import anyone, signed_in
from sheets.web.uploads import upload

SHEETS_TO_A_PAGE = 24


@prepared
def _whereabouts(player_id: int) -> Any:
    found = Character.objects.filter(player=player_id)
    return found.order_by("-pk").values_list(
        "pk", "campaign__solo", "campaign__name", "waiting_for__name"
    )


def _by_name(characters: Iterable[Any]) -> list[Any]:
    return sorted(characters, key=lambda one: as_people_sort(one.name))


@signed_in("GET")
def home(request: HttpRequest, player: Player) -> HttpResponse:
    shown = Paginator(_whereabouts(player.pk), SHEETS_TO_A_PAGE).get_page(request.GET.get("page"))
    span = (shown[-1][0], shown[0][0]) if shown else (0, 0)
    characters = loading.load_characters("player", player.pk, *span)
    places = {
        key: f"Waiting to join {waiting}" if waiting else "Playing alone" if solo else name
        for key, solo, name, waiting in shown
    }
    mine = [one for one in characters.values() if one.id in places]
    tables = news.places_of(player)
    latest = news.news_at(player, tables, request.COOKIES)
    tables.sort(key=lambda one: (one.archived, as_people_sort(one.name)))
    return page(
        request,
        "home.html",
        characters=_by_name(mine),
        places=places,
        shown=shown,
        campaigns=tables,
        news=latest,
        calls=news.waits_on(player, tables),
        notices=list(dict.fromkeys(map(str, messages.get_messages(request)))),
    )


@signed_in("GET")
def new_character(request: HttpRequest, player: Player) -> HttpResponse:
    campaign_id = WhereForm({"campaign": request.GET.get("campaign")}).values()["campaign"]
    seat = seat_at_campaign(player, campaign_id) if campaign_id else None
    if seat:
        require_open(seat)
    others = Character.objects.filter(player=player.pk, archived=False, dead=False, dying=False)
    others = others.exclude(campaign=campaign_id).order_by("pk") if seat else others.none()
    held = [one for one in held_for_others(seat.loaded()) if not one.seat.owns] if seat else []
    return page(request, "new_character.html", seat=seat, others=_by_name(others), held=held)


def _sheet(character_id: int) -> str:
    return reverse("sheet", args=[character_id])


def _create_character(player: Player, tap: Tap, form: Form) -> str:
    return _sheet(creating.create_character(player, tap, **form.arguments()))


@signed_in("GET", "POST")
def roll_character(request: HttpRequest, player: Player) -> HttpResponseBase:
    tables = id_in(request.POST, "campaign")
    own_dice = player.rolls_own_dice and all(
        seat_at_campaign(player, one).trusted for one in tables
    )
    create, words = (
        partial(_create_character, player),
        {"button": "Roll", "rules_anchor": "the-character"},
    )
    return making_dialog(request, RollUpForm, create, "Roll a character", own_dice, **words)


@signed_in("GET", "POST")
def write_character(request: HttpRequest, player: Player) -> HttpResponseBase:
    create = partial(_create_character, player)
    return making_dialog(
        request, PaperSheetForm, create, "Type in a paper sheet", button="Save the sheet"
    )


@signed_in("GET", "POST")
@upload
def import_character(request: HttpRequest, player: Player) -> HttpResponseBase:
    def create(tap: Tap, form: CharacterFileForm) -> str:
        return _sheet(form.bring_in(partial(importing.import_character, player, tap)))

    about = "It becomes a new character, who plays alone until you move them to a campaign."
    return making_dialog(
        request, CharacterFileForm, create, "Import a character", button="Import", about=about
    )


@signed_in("GET", "POST")
def found_campaign(request: HttpRequest, player: Player) -> HttpResponseBase:
    def create(tap: Tap, form: Form) -> str:
        return reverse("board", args=[campaigns.found(player, tap, **form.values())])

    return making_dialog(request, FoundForm, create, "Found a campaign", button="Found it")


@signed_in("POST")
@heavy
def demo(request: HttpRequest, player: Player) -> HttpResponse:
    return go(request, reverse("board", args=[make_demo(player, tap_from_page(request, "demo"))]))


@cache
def _rules_html() -> Markup:
    """The manual's own page, so that there is one text."""
    html = manual_html(settings.RULES_PAGE)
    return Markup(
        html.replace("<strong>Our ruling:</strong>", '<strong class="ruling">Our ruling</strong>')
    )


@anyone("GET")
def rules(request: HttpRequest) -> HttpResponse:
    return page(request, "rules.html", text=_rules_html())
