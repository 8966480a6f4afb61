"""The server's entry: Django in its lanes, and the push socket beside it."""

import gc
import os
import sys
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nvs_site.settings")
_wsgi: Any = get_wsgi_application()

from nvs_site.push.socket import serve_socket  # noqa: E402
from nvs_site.server.bridge import serve_request  # noqa: E402

# Load every view now, and keep all that out of the collector's passes, which stall live pages.
get_resolver().check()
gc.freeze()
# A tap lets go of the interpreter at each query, and by default would wait 5 ms to have it back.
sys.setswitchinterval(0.0001)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    if scope["type"] == "websocket":
        await serve_socket(scope, receive, send)
        return
    # A proxy that is silent on the scheme, or is not trusted, must not cause endless redirects.
    if settings.HTTPS and (b"x-forwarded-proto", b"http") not in scope["headers"]:
        scope["scheme"] = "https"
    await serve_request(_wsgi, scope, receive, send)
