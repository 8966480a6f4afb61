"""A failure in the words of the pages or of the API."""

import logging
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlencode, urlsplit

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve, reverse

from rules.core.refusal import Refused
from sheets import limits
from sheets.api.protocol import answer
from sheets.errors import Failure, TooLarge, Unauthorized, Unavailable, as_failure
from sheets.pages.replies import from_htmx, go, page
from sheets.web.uploads import takes_a_file

log = logging.getLogger(__name__)


def failed(request: HttpRequest, failure: Failure) -> HttpResponse:
    if request.path.startswith("/api/"):
        document = {"error": failure.code, "message": failure.message, **failure.details()}
        response = answer(document, failure.status)
        if isinstance(failure, Unauthorized):
            response["WWW-Authenticate"] = "Bearer"
        return response
    if isinstance(failure, Unauthorized):
        return _to_sign_in(request)
    if from_htmx(request):
        return HttpResponse(failure.message, "text/plain; charset=utf-8", failure.status)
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
        if takes_a_file(match.func, match.kwargs):
            return limits.UPLOAD_BYTES
    return limits.BODY_BYTES


class FailureMiddleware:
    """Refuses an oversized body unread, and turns what a view raises into its reply."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        length = int(request.META.get("CONTENT_LENGTH") or 0)
        if length and length > (most := most_bytes(request.path, length)):
            message = f"That is larger than the limit of {most // limits.MB} MB. Nothing was saved."
            return failed(request, TooLarge(message))
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Failure | Refused):
            return failed(request, as_failure(error))
        if isinstance(error, OperationalError | InterfaceError):
            log.error("The database failed: %s", error)
            message = (
                "The site cannot use its database just now: it is restarting, or its disk is full."
            )
            return failed(request, Unavailable(message))
        return None
