"""Deleting an account."""

from django.db import transaction

from rules.core.refusal import require
from sheets.access.seats import members, seat_at_campaign, seat_at_sheet
from sheets.models import Character, Entry, Player
from sheets.operations import campaigns, moving
from sheets.operations.locking import lock_campaigns, lock_player

FORMER_PLAYER = "a former player"


@transaction.atomic
def delete_account(player: Player) -> None:
    """Refused while it would leave the site without an admin, or a party without a GM."""
    lock_player(player)
    others = Player.objects.exclude(pk=player.pk)
    require(
        not player.is_superuser
        or not others.exists()
        or others.filter(is_superuser=True, is_active=True).exists(),
        "You are the site's only admin. Make another account an admin first.",
    )
    lock_campaigns(*player.memberships.values_list("campaign", flat=True))
    for character_id in Character.objects.filter(player=player.pk).values_list("pk", flat=True):
        moving.delete_character(seat_at_sheet(player, character_id).loaded())
    for campaign_id in player.memberships.values_list("campaign", flat=True):
        seat = seat_at_campaign(player, campaign_id)
        (campaigns.leave if len(members(seat)) > 1 else campaigns.delete_campaign)(seat)
    Entry.objects.filter(author=player.pk).update(author=None, author_name=FORMER_PLAYER)
    Entry.objects.filter(undone_by=player.username).update(undone_by=FORMER_PLAYER)
    player.delete()
