from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from sheets.pages.release import release

Handler = Callable[[HttpRequest], HttpResponse]

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def page_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        # Back must fetch the sheet anew, and never show a cached fragment in its place.
        response.setdefault("Cache-Control", "no-store")
        response["X-Release"] = release()
        return response

    return middleware
