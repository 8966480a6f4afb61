"""Deleting an account, a little at a time. If that is cut short, asking again finishes it."""

from contextlib import suppress

from django.db import transaction
from django.db.models import QuerySet

from rules.core.refusal import require
from sheets.access.seats import members, seat_at_campaign, seat_at_sheet
from sheets.actions import waiting
from sheets.actions.catalog import find_action
from sheets.actions.perform import perform
from sheets.errors import NotFound
from sheets.models import Campaign, Entry, Line, Player, Receipt
from sheets.operations import sweeping
from sheets.operations.campaigns import require_another_gm
from sheets.operations.locking import lock_campaigns, lock_player
from sheets.operations.sweeping import in_batches
from sheets.operations.tap import Tap
from sheets.storage.revisions import revise_for_players

FORMER_PLAYER = "a former player"


def delete_account(player: Player) -> None:
    """Refused while it would leave the site without an admin, or a party without a GM."""
    written_at = set(
        Entry.objects.filter(author=player.pk).values_list("campaign", flat=True).distinct()
    )
    while True:  # another of its tabs may be making something meanwhile
        _require_successors(player)
        _give_up_everything(player)
        _unsign(player)
        with transaction.atomic():
            lock_player(player)
            _require_another_admin(player)
            if not player.memberships.exists():
                player.delete()
                break
    for campaign_id in filter(None, written_at):
        with transaction.atomic():
            lock_campaigns(campaign_id)
            revise_for_players(campaign_id, every_sheet=True)


def _require_another_admin(player: Player) -> None:
    others = Player.objects.exclude(pk=player.pk)
    require(
        not player.is_superuser
        or not others.exists()
        or others.filter(is_superuser=True, is_active=True).exists(),
        "You are the site's only admin. Make another account an admin first.",
    )


def _require_successors(player: Player) -> None:
    _require_another_admin(player)
    run = player.memberships.filter(is_gm=True, campaign__solo=False)
    for campaign_id in run.values_list("campaign", flat=True):
        seat = seat_at_campaign(player, campaign_id)
        if len(members(seat)) > 1:
            require_another_gm(seat, player.pk)


def _give_up_everything(player: Player) -> None:
    # Those held for someone else stay at their table when this GM leaves it.
    own = player.characters.filter(campaign__solo=False, played_by="")
    for key in own.values_list("pk", flat=True):
        with suppress(NotFound):
            seat = seat_at_sheet(player, key)
            perform(seat, find_action(seat, "delete"), Tap())
    private = Campaign.objects.filter(solo=True, members__player=player.pk)
    in_batches(private, lambda some: sweeping.abandon([table.pk for table in some]), 100)
    sweeping.sweep()
    for key in player.memberships.values_list("campaign", flat=True):
        with suppress(NotFound):
            seat = seat_at_campaign(player, key)
            perform(seat, find_action(seat, "leave" if members(seat)[1:] else "delete"), Tap())
            waiting.review(key)


def _unsign(player: Player) -> None:
    in_batches(
        Entry.objects.filter(author=player.pk),
        lambda some: some.update(author=None, author_name=FORMER_PLAYER),
    )
    undone = Entry.objects.filter(undone_by=player.username)
    in_batches(undone, lambda some: some.update(undone_by=FORMER_PLAYER))
    in_batches(Line.objects.filter(player=player.pk), lambda some: some.update(player=None))
    in_batches(Receipt.objects.filter(player=player.pk), QuerySet.delete)
