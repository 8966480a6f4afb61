"""The home page, and the rules."""

from functools import cache
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from markupsafe import Markup

from sheets.forms.pickers import as_people_sort, by_name
from sheets.models import Character, Player
from sheets.pages import home_news
from sheets.pages.presenting.prose import manual_html
from sheets.pages.replies import page
from sheets.storage import loading
from sheets.storage.prepared import prepared
from sheets.web.policies import anyone, signed_in

SHEETS_TO_A_PAGE = 24


@prepared
def _whereabouts(player_id: int) -> Any:
    found = Character.objects.filter(player=player_id)
    return found.order_by("-pk").values_list(
        "pk", "campaign__solo", "campaign__name", "waiting_for__name"
    )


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
    tables = home_news.places_of(player)
    latest = home_news.news_at(player, tables, request.COOKIES)
    tables.sort(key=lambda one: (one.archived, as_people_sort(one.name)))
    return page(
        request,
        "home.html",
        characters=by_name(mine),
        places=places,
        shown=shown,
        campaigns=tables,
        news=latest,
        calls=home_news.waits_on(player, tables),
        notices=list(dict.fromkeys(map(str, messages.get_messages(request)))),
    )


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
