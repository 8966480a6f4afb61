"""Every URL states who may open it, with one of these. A test walks the list to prove it.

The campaign and sheet policies find the caller's seat, and hand it to the view in place of the id.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.http import HttpRequest
from django.http.response import HttpResponseBase

from sheets.access import who
from sheets.access.seats import Seat, seat_at_campaign, seat_at_sheet
from sheets.errors import NotFound, Unauthorized, WrongMethod
from sheets.models import Player

View = Callable[..., HttpResponseBase]
Check = Callable[..., dict[str, Any]]


def player_of(request: HttpRequest) -> Player:
    if not request.user.is_authenticated:
        raise Unauthorized("Sign in first.")
    # The account itself: each use of the lazy stand-in for it costs ten times as much.
    return cast(Player, getattr(request.user, "_wrapped", request.user))


class Policy:
    """Use as `@member("GET")`: who may call the view, and with which methods."""

    def __init__(self, check: Check) -> None:
        self.check = check

    def __call__(self, *methods: str) -> Callable[[View], View]:
        allowed = {*methods, "HEAD"} if "GET" in methods else set(methods)

        def decorate(view: View) -> View:
            @wraps(view)
            def guarded(request: HttpRequest, **path: Any) -> HttpResponseBase:
                arguments = self.check(request, **path)
                if request.method not in allowed:
                    raise WrongMethod(f"This address takes {' or '.join(methods)}.")
                return view(request, **arguments)

            cast(Any, guarded).policy = self.check.__name__
            cast(Any, guarded).methods = methods
            return guarded

        return decorate


@Policy
def anyone(request: HttpRequest, **path: Any) -> dict[str, Any]:
    return path


@Policy
def signed_in(request: HttpRequest, **path: Any) -> dict[str, Any]:
    return {"player": player_of(request), **path}


@Policy
def admin(request: HttpRequest, **path: Any) -> dict[str, Any]:
    if not player_of(request).is_superuser:
        raise NotFound
    return path


@Policy
def member(request: HttpRequest, **path: Any) -> dict[str, Any]:
    """Anyone at the table to which the campaign or the character belongs."""
    player = player_of(request)
    if "character_id" in path:
        seat = seat_at_sheet(player, path.pop("character_id"))
    else:
        seat = seat_at_campaign(player, path.pop("campaign_id"))
    return {"seat": seat, **path}


def _member_who(test: Callable[[Seat], None]) -> Policy:
    def check(request: HttpRequest, **path: Any) -> dict[str, Any]:
        arguments = member.check(request, **path)
        test(arguments["seat"])
        return arguments

    check.__name__ = test.__name__
    return Policy(check)


gm, keeper, reader = map(_member_who, (who.gm, who.keeper, who.reader))
