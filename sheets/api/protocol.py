"""What every API call goes through: the token on the way in, and JSON both ways."""

from collections.abc import Iterable
from functools import wraps
from itertools import chain
from typing import Any

import orjson
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.views.decorators.csrf import csrf_exempt

from sheets.access.seats import active_player
from sheets.errors import Invalid, Unauthorized
from sheets.files.json_text import read_object
from sheets.models.parts import digest
from sheets.web.policies import View


def with_token(view: View) -> View:
    """A login cookie counts for nothing here, which is why there is no CSRF check."""

    @wraps(view)
    def authenticated(request: HttpRequest, **path: Any) -> HttpResponseBase:
        scheme, _, token = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        bearer = scheme.lower() == "bearer"
        player = active_player("tokens__digest", digest(token.strip())) if bearer else None
        if not player:
            raise Unauthorized("Send “Authorization: Bearer TOKEN”, with a token that is valid.")
        request.user = player
        return view(request, **path)

    return csrf_exempt(authenticated)


def body_of(request: HttpRequest) -> dict[str, Any]:
    try:
        text = request.body.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Invalid({"body": ["Send JSON in UTF-8."]}) from None
    return read_object(text, "body") if text.strip() else {}


def answer(document: Any, status: int = 200) -> HttpResponse:
    return HttpResponse(orjson.dumps(document), status=status, content_type="application/json")


def answer_in_pieces(key: str, documents: Iterable[Any]) -> StreamingHttpResponse:
    """An object with one list, which is never held whole."""
    pieces = (b"," * bool(place) + orjson.dumps(one) for place, one in enumerate(documents))
    whole = chain([f'{{"{key}":['.encode()], pieces, [b"]}"])
    return StreamingHttpResponse(whole, content_type="application/json")
