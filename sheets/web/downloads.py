"""Files going out. The pages and the API share these views."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack

from django.http import FileResponse, HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.utils.http import content_disposition_header

from sheets.access.seats import Seat
from sheets.errors import NotFound
from sheets.files.campaign.writing import write_campaign
from sheets.files.character_file import write_character
from sheets.files.journal_csv import write_journal
from sheets.files.menu_csv import write_menu
from sheets.forms.base import asking
from sheets.forms.fields import switch
from sheets.operations.portraits import read_portrait
from sheets.telling.chronicle import as_markdown
from sheets.web.lanes import heavy
from sheets.web.policies import gm, member, reader

CSV = "text/csv; charset=utf-8"
PIECE_BYTES = 64 * 1024


PrivateForm = asking(private=switch("Private notes"))


def download(
    content: bytes | str | Iterator[bytes], content_type: str, filename: str
) -> HttpResponseBase:
    kind = HttpResponse if isinstance(content, bytes | str) else StreamingHttpResponse
    return _named(kind(content, content_type), filename)


def _named(response: HttpResponseBase, filename: str) -> HttpResponseBase:
    # Only the path separators go. A browser replaces whatever else its own system forbids.
    response["Content-Disposition"] = str(
        content_disposition_header(True, re.sub(r"[/\\]", "-", filename))
    )
    return response


@reader("GET")
@heavy
def character(request: HttpRequest, seat: Seat, private: bool) -> HttpResponseBase:
    """`private` is whether private notes go along, unless the query says."""
    name, private = seat.loaded().character.name, _with_private_notes(request, private)
    return download(write_character(seat, private=private), "application/json", f"{name}.json")


def _with_private_notes(request: HttpRequest, usually: bool) -> bool:
    if "private" not in request.GET:
        return usually
    return bool(PrivateForm({"private": request.GET["private"].lower()}).values()["private"])


@gm("GET")
@heavy
def campaign(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    """By way of a scratch file, so that a slow download keeps no transaction open."""
    with ExitStack() as closing:
        file = closing.enter_context(tempfile.TemporaryFile())
        left_out = write_campaign(seat, file, private=_with_private_notes(request, True))
        closing.pop_all()  # the response closes it
    file.seek(0)
    response = FileResponse(file, content_type="application/json")
    response.block_size = PIECE_BYTES
    return _named(response, f"{seat.campaign_name}{' (in part)' * bool(left_out)}.json")


@member("GET")
@heavy
def journal(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    name = seat.loaded().character.name if seat.character_id else seat.campaign_name
    return download(write_journal(seat), CSV, f"{name} journal.csv")


@member("GET")
def menu(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    return download(
        write_menu(seat.loaded(everyone=False, with_menu=True).table.menu), CSV, "menu.csv"
    )


@member("GET")
def portrait(request: HttpRequest, seat: Seat) -> HttpResponse:
    return picture(request, read_portrait(seat), "This character has no portrait.")


def picture(request: HttpRequest, jpeg: bytes, missing: str) -> HttpResponse:
    if not jpeg:
        raise NotFound(missing)
    # Pages put its tag in its address, so a new one is a new address.
    lasting = "private, max-age=31536000, immutable" if "v" in request.GET else "no-store"
    return HttpResponse(jpeg, "image/jpeg", headers={"Cache-Control": lasting})


@member("GET")
@heavy
def chronicle(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    return download(as_markdown(seat), "text/markdown; charset=utf-8", f"{seat.campaign_name}.md")
