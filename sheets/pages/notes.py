"""Your notes: all that one account has written, whatever became of the sheet."""

from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.urls import reverse

from sheets.actions.own_notes import edit_own_note
from sheets.forms.notes import OwnNoteForm
from sheets.models import Player
from sheets.operations import notes
from sheets.operations.tap import Tap
from sheets.pages.replies import form_dialog, go, page
from sheets.pages.tapping import carry_out, tap_from_page
from sheets.web.policies import signed_in

TO_A_PAGE = 10


@signed_in("GET")
def all_notes(request: HttpRequest, player: Player) -> HttpResponse:
    shown = Paginator(notes.own_notes(player), TO_A_PAGE).get_page(request.GET.get("page"))
    return page(request, "notes.html", notes=shown)


@signed_in("GET", "POST")
def edit(request: HttpRequest, player: Player, note_id: int) -> HttpResponseBase:
    note = notes.find_own_note(player, note_id)

    def show(form: BaseForm) -> HttpResponse:
        about = "" if note.kind == "private" else "This is your own copy, which nobody else reads."
        return form_dialog(request, form, note.about, "note", button="Save", about=about)

    def save(tap: Tap) -> HttpResponse:
        edit_own_note(player, note_id, tap)
        return go(request, reverse("notes"))

    if request.method == "POST":
        return carry_out(request, tap_from_page(request, "note"), save, show)
    if seat := notes.seat_to_write(player, note):
        view = "sheet-action" if seat.character_id else "campaign-action"
        address = reverse(view, args=[seat.character_id or seat.campaign_id, "note"])
        return HttpResponseRedirect(f"{address}?{urlencode({'kind': note.kind})}")
    return show(OwnNoteForm(note))
