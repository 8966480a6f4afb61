"""Who may hold a socket on a campaign. These run on the hub's one database thread."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.contrib import auth
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils import timezone

from nvs_site.accounts.sessions import SessionStore
from sheets.models import Campaign, Membership, Player
from sheets.storage.prepared import prepared


@dataclass(frozen=True)
class Pass:
    """What a socket was let in on. It lapses when any part stops being true."""

    campaign_id: int
    player_id: int
    password: str  # its hash: a new password ends the other logins
    session_key: str


def admit(session_key: str, campaign_id: int) -> Pass | None:
    request = HttpRequest()
    request.session = SessionStore(session_key)
    player = auth.get_user(request)
    if not isinstance(player, Player):
        return None
    granted = Pass(campaign_id, player.pk, player.password, session_key)
    return granted if still_good([granted]) else None


def still_good(passes: Collection[Pass]) -> set[Pass]:
    seats = Membership.objects.filter(
        campaign__in={one.campaign_id for one in passes}, player__is_active=True
    )
    seated = set(seats.values_list("campaign", "player", "player__password"))
    sessions = Session.objects.filter(
        pk__in={one.session_key for one in passes}, expire_date__gt=timezone.now()
    )
    signed_in = set(sessions.values_list("pk", flat=True))
    return {
        one
        for one in passes
        if (one.campaign_id, one.player_id, one.password) in seated and one.session_key in signed_in
    }


@prepared
def _revisions(*, campaign_ids: frozenset[int]) -> Any:
    """The same campaigns are polled many times a second, and change far less often."""
    return Campaign.objects.filter(pk__in=campaign_ids).values_list("pk", "revision")


def revisions(campaign_ids: Collection[int]) -> dict[int, int]:
    return dict(_revisions(campaign_ids=frozenset(campaign_ids))) if campaign_ids else {}
