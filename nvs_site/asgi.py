"""The server's entry: Django as WSGI on a few threads, and the push socket beside it.

Under Django's own ASGI handler each request takes a new thread and database connection.
"""

import gc
import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nvs_site.settings")
_wsgi: Any = get_wsgi_application()

from nvs_site.failures import most_bytes  # noqa: E402
from nvs_site.push.socket import serve_socket  # noqa: E402

# Load every view now, and keep all that out of the collector's passes, which stall live pages.
get_resolver().check()
gc.freeze()

THREADS = 4
_django: Any = WSGIMiddleware(_wsgi, workers=THREADS)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    if scope["type"] == "websocket":
        await serve_socket(scope, receive, send)
        return
    headers = dict(scope["headers"])
    # A proxy that is silent on the scheme, or is not trusted, must not cause endless redirects.
    if settings.HTTPS and headers.get(b"x-forwarded-proto") != b"http":
        scope["scheme"] = "https"
    if b"content-length" in headers or b"transfer-encoding" in headers:
        receive = await _whole_body(scope, receive, int(headers.get(b"content-length", 0)))
    if receive:
        await _django(scope, receive, send)


async def _whole_body(scope: dict[str, Any], receive: Any, declared: int) -> Any:
    """Read the body here, so that a slow upload holds no thread. None if its sender has gone.

    Past the limit, reading stops, and Django refuses the request by its length.
    """
    most, body, more = most_bytes(scope["path"], declared), bytearray(), True
    while more and max(declared, len(body)) <= most:
        message = await receive()
        if message["type"] == "http.disconnect":
            return None
        body += message["body"]
        more = message.get("more_body", False)
    others = [header for header in scope["headers"] if header[0] != b"content-length"]
    scope["headers"] = [*others, (b"content-length", b"%d" % max(declared, len(body)))]

    async def replay() -> dict[str, Any]:
        return {"type": "http.request", "body": bytes(body)}

    return replay
