"""Founding and ending campaigns, and who has a seat at them."""

from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from rules.core.dice import Dice
from rules.core.refusal import require
from rules.core.scene import Scene
from rules.fights.fight import end_fight
from sheets import limits
from sheets.access.seats import Member, Seat, members, permit, require_open
from sheets.errors import NotFound
from sheets.journal.writing import Heading, commit, commit_rule
from sheets.models import Campaign, Character, Invite, Membership, Player
from sheets.operations import claims, moving, tables
from sheets.operations.locking import lock_campaigns, lock_player, locked
from sheets.operations.sweeping import abandon
from sheets.operations.tables import require_shared
from sheets.operations.tap import MORE_TO_DO, Tap
from sheets.storage.revisions import revise_for_players

SENT_HOME_AT_ONCE = 3
DEAD_INVITE = "This invite has expired or was revoked. Ask the GM for a new link."


def found(player: Player, tap: Tap, name: str, **house_rules: Any) -> int:
    def create() -> int:
        require_room_for_a_campaign(player)
        with tap.rolling():
            return tables.create_table(player, name, replace(tables.NEW_TABLE, **house_rules))

    return tap.once_on_the_account(player, "campaign", create)


def require_room_for_a_campaign(player: Player) -> None:
    most = limits.CAMPAIGNS_PER_ACCOUNT
    seats = Membership.objects.filter(player=player.pk, campaign__solo=False).count()
    require(seats < most, f"An account has room for {most} campaigns. Leave one first.")


def invite(seat: Seat, tap: Tap) -> Invite:
    def create() -> int:
        permit(seat.is_gm, "Only the GM invites.")
        require_shared(seat)
        require_open(seat)
        invites, most = (
            Invite.objects.filter(campaign=seat.campaign_id),
            limits.INVITES_PER_CAMPAIGN,
        )
        require(
            invites.live().count() < most, f"A campaign has room for {most} invites. Revoke one."
        )
        expires_at = timezone.now() + limits.INVITE_LIFE
        return Invite.objects.create(campaign_id=seat.campaign_id, expires_at=expires_at).pk

    with locked(seat) as seat:
        made = tap.once(seat.player, ["invite", seat.campaign_id], create)
        return _the_live(Invite.objects.filter(pk=made or 0))


def find_invite(code: str) -> Invite:
    return _the_live(Invite.objects.filter(code=code, campaign__archived=False))


def _the_live(invites: Any) -> Invite:
    found: Invite | None = invites.live().select_related("campaign").first()
    if not found:
        raise NotFound(DEAD_INVITE)
    return found


def accept(player: Player, code: str) -> int:
    """Returns the campaign's id. For a member, even an expired or revoked invite will do."""
    seated = Invite.objects.filter(code=code, campaign__members__player=player.pk)
    for campaign_id in seated.values_list("campaign", flat=True):
        return campaign_id
    with transaction.atomic():
        lock_player(player)
        lock_campaigns(find_invite(code).campaign_id)
        campaign = find_invite(code).campaign
        if not campaign.members.filter(player=player.pk).exists():
            most = limits.MEMBERS_PER_CAMPAIGN
            require(campaign.members.count() < most, f"A campaign has room for {most} members.")
            require_room_for_a_campaign(player)
            campaign.members.create(player_id=player.pk, seen_revision=campaign.revision + 1)
            revise_for_players(campaign.pk, every_sheet=False)
        return campaign.pk


def revoke_invite(seat: Seat, code: str) -> None:
    revoked = _revoke(Invite.objects.filter(campaign=seat.campaign_id, code=code).live())
    require(revoked, "That invite is already gone.")


def _revoke(invites: QuerySet[Invite]) -> int:
    """They are kept as long expired, so that they still lead a member to the table."""
    return invites.update(expires_at=timezone.now() - limits.INVITE_LIFE)


def rename(seat: Seat, name: str) -> None:
    require_shared(seat)
    Campaign.objects.filter(pk=seat.campaign_id).update(name=name)


def set_archived(seat: Seat, archived: bool) -> None:
    require_shared(seat)
    Campaign.objects.filter(pk=seat.campaign_id).update(archived=archived)


def set_gm(seat: Seat, member: Member, gm: bool) -> int | None:
    if gm == member.is_gm:
        return None
    if not gm:
        require_another_gm(seat, member.id)
        if claims.pass_some_on(seat, member.id):
            return MORE_TO_DO
    Membership.objects.filter(campaign=seat.campaign_id, player=member.id).update(is_gm=gm)
    scene = Scene(seat.table, Dice())
    scene.announce(f"{member.name} is {'now' if gm else 'no longer'} a GM.")
    return commit(seat, scene, Heading("set_gm", "A change of role", "party", final=True))


def remove_member(seat: Seat, member: Member) -> int | None:
    """Every link is revoked too: with any of them, they could come back under a new name."""
    _revoke(Invite.objects.filter(campaign=seat.campaign_id).live())
    return _unseat(seat, member.id)


def leave(seat: Seat) -> int | None:
    return _unseat(seat, seat.player.pk)


def delete_campaign(seat: Seat) -> int | None:
    """Players' characters go home with their own lines. NPCs and the rest go with the table."""
    require_shared(seat)
    if seat.table.fight_round:  # or each farewell would move it on, and load all who are in it
        commit_rule(seat, Heading("end_fight", "The fight ends", "fight"), end_fight)
    if _send_some_home(seat, Character.objects.filter(npc=False)):
        return MORE_TO_DO
    abandon([seat.campaign_id])
    return None


def _send_some_home(seat: Seat, characters: QuerySet[Character]) -> bool:
    """Returns whether there are more."""
    here = characters.filter(campaign=seat.campaign_id).order_by("pk").values_list("pk", flat=True)
    some = list(here[: SENT_HOME_AT_ONCE + 1])
    for character_id in some[:SENT_HOME_AT_ONCE]:
        moving.send_home(seat, character_id)
    return len(some) > SENT_HOME_AT_ONCE


def require_another_gm(seat: Seat, player_id: int) -> None:
    require(
        any(other.is_gm and other.id != player_id for other in members(seat)),
        f"{seat.campaign_name} needs a GM. Make another member a GM, or delete the campaign.",
        "The only GM",
    )


def _unseat(seat: Seat, player_id: int) -> int | None:
    require_shared(seat)
    require_another_gm(seat, player_id)
    theirs = Character.objects.filter(player=player_id)
    if claims.pass_some_on(seat, player_id) or _send_some_home(seat, theirs):
        return MORE_TO_DO
    claims.withdraw_all(seat, player_id)
    theirs.filter(waiting_for=seat.campaign_id).update(waiting_for=None)
    Membership.objects.filter(campaign=seat.campaign_id, player=player_id).delete()
    return None
