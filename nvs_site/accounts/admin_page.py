"""The admin's page. An admin manages accounts, and has no seat at other people's tables."""

from datetime import datetime, timedelta

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timesince

from nvs_site.accounts import operations
from nvs_site.accounts.models import LastBackup, Link
from rules.core.refusal import require
from rules.core.words import duration
from sheets.errors import NotFound
from sheets.forms.pickers import as_people_sort
from sheets.models import Player
from sheets.pages.replies import dialog, go, page
from sheets.web.links import absolute_url
from sheets.web.policies import admin

BACKUP_OVERDUE = timedelta(days=2)  # a nightly one has been missed


@admin("GET")
def accounts(request: HttpRequest) -> HttpResponse:
    columns = ("pk", "username", "is_superuser", "is_active", "last_login", "sheets")
    players = Player.objects.annotate(sheets=Count("characters")).values_list(*columns)
    backed_up = LastBackup.objects.values_list("made_at", flat=True).first()
    return page(
        request,
        "accounts/admin.html",
        players=sorted(players, key=lambda row: as_people_sort(row[1])),
        how_long_ago=backed_up and _ago(backed_up),
        backed_up=backed_up,
        overdue=not backed_up or timezone.now() - backed_up > BACKUP_OVERDUE,
    )


def _ago(moment: datetime) -> str:
    recent = timezone.now() - moment < timedelta(minutes=1)
    return "just now" if recent else f"{timesince(moment, depth=1)} ago"


def _show_link(
    request: HttpRequest, title: str, purpose: str, player: Player | None = None
) -> HttpResponse:
    link = absolute_url(request, Link.issue(purpose, player))
    life = duration(int(Link.LIFE[purpose].total_seconds()) // 3600)
    about = f"It works once, for {life}. Copy it now: it is not shown again."
    return dialog(request, "secret", title=title, about=about, secret=link, back=reverse("admin"))


def _player(player_id: int) -> Player:
    player = Player.objects.filter(pk=player_id).first()
    if not player:
        raise NotFound
    return player


@admin("POST")
def invite_gm(request: HttpRequest) -> HttpResponse:
    return _show_link(request, "A link for a new GM", Link.Purpose.SIGNUP)


@admin("POST")
def reset_link(request: HttpRequest, player_id: int) -> HttpResponse:
    player = _player(player_id)
    return _show_link(request, f"A new password for {player.username}", Link.Purpose.RESET, player)


@admin("POST")
def change_account(request: HttpRequest, player_id: int) -> HttpResponse:
    player = _player(player_id)
    require(player != request.user, "Another admin has to change your own account.")
    if "active" in request.POST:
        (operations.enable if request.POST["active"] == "true" else operations.disable)(player)
    if "admin" in request.POST:
        Player.objects.filter(pk=player.pk).update(is_superuser=request.POST["admin"] == "true")
    return go(request, reverse("admin"))
