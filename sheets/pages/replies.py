"""The shapes of a page's reply: a whole page, its live region, a dialog, or a move elsewhere."""

import copy
import secrets
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.http.response import HttpResponseBase
from django.middleware.csrf import get_token
from django.template import engines
from django.urls import Resolver404, resolve, reverse
from django_htmx.http import HttpResponseClientRedirect

from sheets.errors import Failure, Forbidden, NotFound


def from_htmx(request: HttpRequest) -> bool:
    return "HTTP_HX_REQUEST" in request.META


def page(request: HttpRequest, template: str, status: int = 200, **context: Any) -> HttpResponse:
    if settings.CSRF_COOKIE_NAME not in request.COOKIES:
        get_token(request)  # the script sends the cookie's value with each tap
    context["fragment"] = from_htmx(request)
    return HttpResponse(
        engines["jinja2"].get_template(template).render(context, request), status=status
    )


def dialog(request: HttpRequest, template: str, status: int = 200, **context: Any) -> HttpResponse:
    """Into the page's dialog, or as a page of its own when its address is opened."""
    response = page(request, f"dialogs/{template}.html", status, **context)
    if request.META.get("HTTP_HX_TARGET") != "preview":  # the odds, as the form is filled in
        response["HX-Retarget"] = "#dialog"
    return response


def form_dialog(
    request: HttpRequest, form: BaseForm, title: str, template: str = "form", **context: Any
) -> HttpResponse:
    # A tap's key comes from the script. This one serves a form that is sent without it.
    key = request.POST.get("key") or secrets.token_urlsafe(12)
    context = {"button": "", "about": "", "grave": False, "rules_anchor": ""} | context
    status = 400 if form.errors else 200
    return dialog(request, template, status, form=form, title=title, key=key, **context)


def go(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if from_htmx(request) else HttpResponseRedirect(url)


def go_home(request: HttpRequest, news: str) -> HttpResponse:
    messages.info(request, news)
    return go(request, reverse("home"))


def refreshed(request: HttpRequest, usual_page: str, farewell: str = "") -> HttpResponseBase:
    """After a tap: the live region of whichever page it came from, by that page's own view."""
    if not from_htmx(request):
        return go_home(request, farewell) if farewell else go(request, usual_page)
    address = urlsplit(request.META.get("HTTP_HX_CURRENT_URL") or usual_page)
    reading = copy.copy(request)
    reading.method, reading.path, reading.GET = "GET", address.path, QueryDict(address.query)
    try:
        match = resolve(address.path)
        response: HttpResponseBase = match.func(reading, **match.kwargs)
    except (NotFound, Forbidden):  # the tap deleted it, or gave up the seat
        return go_home(request, farewell or "Done. That page is no longer yours to see.")
    except (Resolver404, Failure):
        return go(request, usual_page)
    if "X-Revision" not in response:  # that page has no live region
        return go_home(request, farewell) if farewell else go(request, usual_page)
    response["HX-Retarget"] = "#live"
    return response
