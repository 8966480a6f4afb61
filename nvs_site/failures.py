"""A failure in the words of the pages or of the API."""

import logging
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlencode, urlsplit

from django.contrib.auth.models import AnonymousUser
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve, reverse

from rules.core.refusal import Refused
from sheets import limits
from sheets.api.protocol import answer
from sheets.errors import (
    Failure,
    Forbidden,
    NotFound,
    TooLarge,
    Unauthorized,
    Unavailable,
    as_failure,
)
from sheets.pages.presenting.direction import isolated
from sheets.pages.replies import from_htmx, go, go_home, page
from sheets.web.uploads import room_for_a_body

log = logging.getLogger(__name__)

NO_ROOM = "nvs.no_room"  # in a request's environ, if the server could not keep its body

# For a page that was open when it stopped being its reader's.
SHEET_GONE = "The sheet that you had open has been deleted, or is no longer yours to see."
SEAT_GONE = (
    "You no longer have a seat at the campaign that you had open: it was deleted, or you were "
    "removed. Your characters came with you."
)


def failed(request: HttpRequest, failure: Failure) -> HttpResponse:
    if request.path.startswith("/api/"):
        document = {"error": failure.code, "message": failure.message, **failure.details()}
        response = answer(document, failure.status)
        if isinstance(failure, Unauthorized):
            response["WWW-Authenticate"] = "Bearer"
        return response
    if isinstance(failure, Unauthorized):
        return _to_sign_in(request)
    if isinstance(failure, NotFound | Forbidden) and request.headers.get("HX-Trigger") == "live":
        on_a_sheet = request.resolver_match and "character_id" in request.resolver_match.kwargs
        return go_home(request, SHEET_GONE if on_a_sheet else SEAT_GONE)
    if from_htmx(request):
        return HttpResponse(isolated(failure.message), "text/plain; charset=utf-8", failure.status)
    request.user = AnonymousUser()  # the database may be what failed, so it is not asked
    return page(request, "failure.html", failure.status, failure=failure)


def _to_sign_in(request: HttpRequest) -> HttpResponse:
    back = urlsplit(request.META.get("HTTP_HX_CURRENT_URL") or request.get_full_path())
    query = {"next": f"{back.path}?{back.query}".rstrip("?")}
    if request.method == "POST":
        query["unsaved"] = "1"
    return go(request, f"{reverse('login')}?{urlencode(query)}")


def most_bytes(path: str, declared: int) -> int:
    """The view says whether it takes a file. It is asked only when that could matter."""
    if 0 < declared <= limits.BODY_BYTES:
        return limits.BODY_BYTES
    with suppress(Resolver404):
        match = resolve(path)
        return room_for_a_body(match.func, match.kwargs)
    return limits.BODY_BYTES


def _is_a_held_lock(error: OperationalError) -> bool:
    cause = error.__cause__
    timed_out_or_deadlocked = getattr(cause, "sqlstate", "") in ("55P03", "40P01")
    return timed_out_or_deadlocked or "SQLITE_BUSY" in getattr(cause, "sqlite_errorname", "")


class FailureMiddleware:
    """Refuses an oversized body unread, and turns what a view raises into its reply."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        length = int(request.META.get("CONTENT_LENGTH") or 0)
        if length and length > (most := most_bytes(request.path, length)):
            message = f"That is larger than the limit of {most // limits.MB} MB. Nothing was saved."
            return failed(request, TooLarge(message))
        if request.META.get(NO_ROOM):
            message = "The site has no room for that just now. Nothing was saved. Try again soon."
            return failed(request, Unavailable(message))
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Failure | Refused):
            return failed(request, as_failure(error))
        if isinstance(error, OperationalError) and _is_a_held_lock(error):
            log.warning("A request gave up waiting for the database's lock: %s", error)
            response = failed(request, Unavailable("The site is busy. Try again in a moment."))
            response["Retry-After"] = "1"
            return response
        if isinstance(error, OperationalError | InterfaceError):
            log.error("The database failed: %s", error)
            message = (
                "The site cannot use its database just now: it is restarting, or its disk is full."
            )
            return failed(request, Unavailable(message))
        return None
