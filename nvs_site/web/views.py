"""The health check, the home-screen manifest, and our own error pages."""

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static

from nvs_site.accounts.entrance import already_in
from nvs_site.failures import failed
from sheets.errors import Broken, Failure, Forbidden, Invalid, NotFound, Unauthorized
from sheets.models import Campaign
from sheets.pages.replies import from_htmx
from sheets.web.policies import anyone


@anyone("GET")
def health(request: HttpRequest) -> HttpResponse:
    Campaign.objects.exists()
    return HttpResponse("ok\n", "text/plain")


@anyone("GET")
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icon-{side}.png"), "sizes": f"{side}x{side}", "purpose": "any maskable"}
        for side in (192, 512)
    ]
    document = {
        "name": "Ninja vs. Samurai sheets",
        "short_name": "NvS Sheets",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#f6f1e7",
        "theme_color": "#f6f1e7",
        "icons": icons,
    }
    return JsonResponse(
        document,
        content_type="application/manifest+json",
        headers={"Cache-Control": "max-age=86400"},
    )


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    failure: Failure = Invalid({"request": ["The request could not be read. Nothing was saved."]})
    if isinstance(exception, DisallowedHost):
        advice = (
            "This site does not know the address by which it was opened. Its host should set "
            "NVS_PUBLIC_URL to that address or, on a home network, start it with --lan."
        )
        failure = Invalid({"host": [advice]})
    return failed(request, failure)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return failed(request, NotFound())


def server_error(request: HttpRequest) -> HttpResponse:
    return failed(request, Broken("Something went wrong on the server."))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    if not reason.startswith("Origin") and (onward := already_in(request)):
        return onward
    if from_htmx(request) and not request.user.is_authenticated:
        return failed(request, Unauthorized("Sign in first."))
    advice = (
        "Nothing was saved: this page is out of date, or cookies are off. Reload it and try again."
    )
    if reason.startswith("Origin"):
        advice += " If the site is behind a proxy, its host must set NVS_PUBLIC_URL."
    return failed(request, Forbidden(advice))
