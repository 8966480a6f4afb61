"""Characters whom a GM holds for someone else, and the members who ask to have them."""

from contextlib import suppress

from rules.core.refusal import Refused, require
from sheets.access.seats import Member, Seat, members
from sheets.journal.writing import Heading
from sheets.models import Character
from sheets.operations import moving
from sheets.operations.tables import require_room_with

PASSED_ON_AT_ONCE = 3


def name_the_player(seat: Seat, name: str) -> int | None:
    """With no name the character is the GM's own, and nobody's to claim."""
    Character.objects.filter(pk=seat.character.id).update(played_by=name)
    claimers = [one for one in members(seat) if one.id == seat.character.claimed_by_id]
    return _decline(seat, claimers[0]) if claimers and not name else None


def require_claimable(seat: Seat) -> None:
    one = seat.character
    require(not seat.owns, f"You hold {one.name} already.", "Yours")
    require(one.played_by, f"{one.name} is not waiting for a player.", "Has a player")
    require(
        one.claimed_by_id in (None, seat.player.pk),
        f"Someone else has claimed {one.name}. If that is a mistake, tell the GM.",
        "Someone else has",
    )


def claim(seat: Seat) -> None:
    require_claimable(seat)
    require_room_with(seat.player.pk)
    Character.objects.filter(pk=seat.character.id).update(claimed_by=seat.player.pk)


def require_own_claim(seat: Seat) -> None:
    one = seat.character
    require(one.claimed_by_id == seat.player.pk, f"You have no claim on {one.name}.", "No claim")


def withdraw(seat: Seat) -> None:
    require_own_claim(seat)
    Character.objects.filter(pk=seat.character.id).update(claimed_by=None)


def answer(seat: Seat, member: Member, approve: bool) -> int:
    """It names the claimer, so that an answer to one is never taken for an answer to the next."""
    one = seat.character
    require(one.claimed_by_id == member.id, f"{member.name} has no claim on {one.name}.")
    return moving.hand_over(seat, member) if approve else _decline(seat, member)


def _decline(seat: Seat, member: Member) -> int:
    Character.objects.filter(pk=seat.character.id).update(claimed_by=None)
    heading = Heading("answer_claim", "A claim is declined", "party")
    return moving.remark(seat, heading, f"Does not go to {member.name}.")


def withdraw_all(seat: Seat, player_id: int) -> None:
    theirs = Character.objects.filter(campaign=seat.campaign_id, claimed_by=player_id)
    theirs.update(claimed_by=None)


def pass_some_on(seat: Seat, player_id: int) -> bool:
    """What a GM who steps down holds for others stays with another GM, if one has room.

    Returns whether there may be more.
    """
    held = Character.objects.filter(campaign=seat.campaign_id, player=player_id)
    held = held.exclude(played_by="").order_by("pk")
    some = list(held.values_list("pk", flat=True)[:PASSED_ON_AT_ONCE])
    for character_id in some:
        sheet = Character.objects.filter(pk=character_id)
        if heir := _gm_with_room(seat, but_for=player_id):
            moving.give(seat, character_id, heir)
            sheet.filter(claimed_by=heir).update(played_by="", claimed_by=None)
        else:
            sheet.update(played_by="", claimed_by=None)
    return len(some) == PASSED_ON_AT_ONCE


def _gm_with_room(seat: Seat, but_for: int) -> int | None:
    for one in members(seat):
        if one.is_gm and one.id != but_for:
            with suppress(Refused):
                require_room_with(one.id)
                return one.id
    return None
