"""What every API call goes through: the token on the way in, and JSON both ways."""

import json
from functools import wraps
from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.views.decorators.csrf import csrf_exempt

from sheets.errors import Invalid, Unauthorized
from sheets.files.json_text import read_object
from sheets.models import Player
from sheets.models.parts import digest
from sheets.policies import View
from sheets.prepared import prepared

PLAYER_COLUMNS = [field.attname for field in Player._meta.concrete_fields]


@prepared
def _token_holder(token_digest: str) -> Any:
    holders = Player.objects.filter(tokens__digest=token_digest, is_active=True)
    return holders.values_list(*PLAYER_COLUMNS)


def with_token(view: View) -> View:
    """A login cookie counts for nothing here, which is why there is no CSRF check."""

    @wraps(view)
    def authenticated(request: HttpRequest, **path: Any) -> HttpResponseBase:
        scheme, _, token = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        found = _token_holder(digest(token.strip())) if scheme.lower() == "bearer" else []
        if not found:
            raise Unauthorized("Send “Authorization: Bearer TOKEN”, with a token that is valid.")
        request.user = Player.from_db(connection.alias, PLAYER_COLUMNS, found[0])
        return view(request, **path)

    return csrf_exempt(authenticated)


def body_of(request: HttpRequest) -> dict[str, Any]:
    try:
        text = request.body.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Invalid({"body": ["Send JSON in UTF-8."]}) from None
    return read_object(text, "body") if text.strip() else {}


def answer(document: Any, status: int = 200) -> HttpResponse:
    return HttpResponse(json.dumps(document), status=status, content_type="application/json")
