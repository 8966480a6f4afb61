"""What the sheet and the board share: the live region, and "since you were last here"."""

from contextlib import suppress
from typing import Any, NamedTuple

from django.conf import settings
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse

from sheets.access.channels import stamp_of
from sheets.access.seats import Seat
from sheets.actions.catalog import action_behind
from sheets.forms.envelope import JournalFilter
from sheets.journal import reading
from sheets.models import Membership
from sheets.operations.undo import Undoable, undoable
from sheets.pages.home_news import last_seen, seen_cookie
from sheets.pages.release import release
from sheets.pages.replies import from_htmx, page
from sheets.storage.statements import without_waiting

LOOK_BACK = 20


class Feed(NamedTuple):
    entries: list[reading.Report]
    undoable: Undoable
    older: int = 0  # the `before` of the next page, if there is one


def latest(seat: Seat, most: int) -> Feed:
    entries = reading.journal(seat, most=most)
    if len(entries) == most and all(one.undone_by for one in entries):  # so that undo can go on
        entries += reading.journal(seat, most=1, before=entries[-1].id, standing=True)
    if seat.character_id and entries and entries[0].campaign_id == seat.campaign_id:
        action = action_behind(entries[0].action)
        if action and action.two_sided:
            entries[0] = reading.report(entries[0].id, seat.player.pk, seat) or entries[0]
    return Feed(entries, undoable(seat, entries))


def journal_page(request: HttpRequest, seat: Seat, most: int = 25) -> tuple[Feed, dict[str, Any]]:
    filters = JournalFilter.read(request.GET)
    entries = reading.journal(seat, most=most + 1, **filters)
    older = entries[most - 1].id if len(entries) > most else 0
    return Feed(entries[:most], undoable(seat, entries[:most]), older), filters


def live_page(
    request: HttpRequest, template: str, seat: Seat, *, sheet_alone: bool = False, **context: Any
) -> HttpResponse:
    """With `sheet_alone`, it shows nothing of any other character."""
    # A refresh must not write to the database, so what it showed is remembered in a cookie.
    returning = not (seat.solo or from_htmx(request))
    missed = _missed(request, seat) if returning else []
    stamp = stamp_of(seat, sheet_alone=sheet_alone)
    context |= {"seat": seat, "missed": missed, "stamp": stamp, "release": release()}
    response = page(request, template, **context)
    response["X-Revision"] = stamp
    if seat.solo or "HTTP_X_UNSEEN" in request.META:  # fetched to be kept, and shown to no one
        return response
    response.set_cookie(
        seen_cookie(seat.membership_id),
        str(seat.revision),
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def _missed(request: HttpRequest, seat: Seat) -> list[reading.Report]:
    """What others did since this member last had a page of the campaign open."""
    if seat.seen_revision == seat.revision:
        return []
    # A page is read even while others write, or on a full disk. The cookie then remembers alone.
    with suppress(OperationalError), without_waiting():
        Membership.objects.filter(pk=seat.membership_id).update(seen_revision=seat.revision)
    seen = last_seen(request.COOKIES, seat.membership_id, seat.seen_revision, seat.revision)
    if seen == seat.revision:
        return []
    recent = reading.journal(seat.at_the_table(), most=LOOK_BACK)
    news = (one for one in recent if one.revision > seen and one.author_id != seat.player.pk)
    return [one for one in news if not (one.undone_by or one.final)]
