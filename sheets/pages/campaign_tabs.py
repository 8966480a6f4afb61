"""What a campaign's tabs share."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from sheets.access.seats import Seat
from sheets.models import Character
from sheets.pages.live import Feed, latest, live_page
from sheets.pages.presenting.fight import fight_panel
from sheets.pages.replies import go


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
