"""The service worker, and the list of what it keeps for when there is no signal."""

import json
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template import engines
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import etag

from nvs_site.static_files import joined
from nvs_site.web.headers import CONTENT_SECURITY_POLICY
from sheets.access.channels import stamp_of
from sheets.access.seats import seat_at_sheet
from sheets.errors import NotFound
from sheets.models import Character, Player
from sheets.pages.presenting.environment import url
from sheets.pages.release import release
from sheets.storage.prepared import prepared
from sheets.web.policies import anyone

MOST_SHEETS = 24
TABS = ("sheet", "sheet-health", "sheet-gear", "sheet-story", "sheet-party", "sheet-journal")
FILES = ("app.css", "icon.svg", "offline/kept_page.js")


@cache
def _script() -> str:
    template = engines["jinja2"].get_template
    site = {
        "release": release(),
        "policy": CONTENT_SECURITY_POLICY,
        "frame": template("offline/frame.html").render(),
        "nothingKept": template("offline/nothing_kept.html").render(),
        "home": template("offline/home.html").render(),
        "urls": {name: reverse(name) for name in ("home", "rules", "kept", "logout")},
    }
    source = Path(settings.STATICFILES_DIRS[0]) / "offline" / "worker.js"
    return f"const SITE = {json.dumps(site)};\n{joined(source, set())}"


@anyone("GET")
@cache_control(no_cache=True)
@etag(lambda request: sha256(_script().encode()).hexdigest())
def worker(request: HttpRequest) -> HttpResponse:
    """Not a static file: a worker serves only the addresses below its own."""
    return HttpResponse(_script(), "text/javascript; charset=utf-8")


@prepared
def _own_sheets(player_id: int) -> Any:
    own = Character.objects.filter(player=player_id, npc=False)
    own = own.order_by("archived", "dead", "played_by", "-pk")  # those held for others come after
    return own.values_list("pk", "name", "portrait_tag")


@anyone("GET")
def to_keep(request: HttpRequest) -> HttpResponse:
    """A kept tab is up to date while its stamp is one of its sheet's `stamps`."""
    player = request.user
    if not isinstance(player, Player):
        return JsonResponse({"account": None})
    sheets, files = [], [static(name) for name in FILES]
    for key, name, portrait_tag in list(_own_sheets(player.pk))[:MOST_SHEETS]:
        with suppress(NotFound):  # it has gone since the list was read
            sheets.append({"name": name, **_whereabouts(player, key)})
            files += [f"{url('portrait', key)}?v={portrait_tag}"] if portrait_tag else []
    account = f"{player.pk} {player.username}"
    return JsonResponse(
        {"account": account, "release": release(), "sheets": sheets, "files": files}
    )


def _whereabouts(player: Player, character_id: int) -> dict[str, Any]:
    seat = seat_at_sheet(player, character_id)
    return {
        "place": "Playing alone" if seat.solo else seat.campaign_name,
        "tabs": [
            url(tab, character_id) for tab in TABS if not (seat.solo and tab == "sheet-party")
        ],
        "stamps": [stamp_of(seat, sheet_alone=alone) for alone in (True, False)],
    }
