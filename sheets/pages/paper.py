"""Pages made to be printed."""

from django.http import HttpRequest, HttpResponse

from sheets.access.seats import Seat, members
from sheets.operations.notes import read_note
from sheets.pages.presenting.paper import lay_out
from sheets.pages.replies import page
from sheets.web.policies import anyone, gm, reader


@reader("GET")
def sheet(request: HttpRequest, seat: Seat) -> HttpResponse:
    one = seat.loaded().character
    player = next((member.name for member in members(seat) if member.id == one.player_id), "")
    notes, _ = read_note(seat, "shared")
    paper = lay_out(one, notes)
    return page(request, "paper/sheet.html", one=one, player=one.played_by or player, paper=paper)


@anyone("GET")
def blank(request: HttpRequest) -> HttpResponse:
    return page(request, "paper/sheet.html", one=None, player="", paper=lay_out(None, ""))


@gm("GET")
def party(request: HttpRequest, seat: Seat) -> HttpResponse:
    characters = seat.loaded().table.characters.values()
    return page(
        request,
        "paper/party.html",
        seat=seat,
        party=[one for one in characters if not (one.npc or one.archived)],
        players={member.id: member.name for member in members(seat)},
    )
