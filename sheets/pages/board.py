"""The GM's board, the table's shared screen, and the menu."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse

from rules.time.clock import timeline
from sheets.access.seats import Seat, members
from sheets.forms.encounters import StartEncounterForm
from sheets.journal import reading
from sheets.operations.encounters import prepared_at
from sheets.operations.sessions import under_way
from sheets.pages.campaign_tabs import back_to_the_sheet, campaign_tab
from sheets.pages.live import latest, live_page
from sheets.pages.people import at_the_door
from sheets.pages.presenting.buttons import party_actions
from sheets.pages.presenting.cards import ranked_cards
from sheets.pages.presenting.claims import claims_to_answer
from sheets.pages.presenting.fight import fight_panel
from sheets.pages.replies import dialog
from sheets.telling.chronicle import previously
from sheets.telling.forecast import forecast
from sheets.web.lanes import heavy
from sheets.web.policies import gm, member

RECENT = 4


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
        claims=claims_to_answer(seat),
        at_the_door=at_the_door(seat) if seat.table.strict else [],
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


@gm("GET")
def all_actions(request: HttpRequest, seat: Seat) -> HttpResponse:
    return dialog(
        request,
        "actions",
        title="For several at once",
        groups=party_actions(seat.loaded(with_menu=True)),
    )
