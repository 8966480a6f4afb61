"""A campaign's Settings tab."""

from django.conf import settings as site
from django.http import HttpRequest, HttpResponse

from rules.core.house_rules import WORDINGS
from sheets.access.seats import Seat
from sheets.operations import webhooks
from sheets.operations.notes import readable_notes
from sheets.pages.campaign_tabs import campaign_tab
from sheets.web.policies import member


@member("GET")
def settings(request: HttpRequest, seat: Seat) -> HttpResponse:
    return campaign_tab(
        request,
        seat.loaded(everyone=False),
        "settings",
        house_rules=WORDINGS,
        webhook=webhooks.standing(seat),
        webhooks_allowed=bool(site.WEBHOOK_PREFIXES),
        notes={kind: one for kind, one in readable_notes(seat).items() if kind == "gm"},
    )
