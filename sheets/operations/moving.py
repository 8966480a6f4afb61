"""Characters who change table or hands, or are deleted. None of it can be undone."""

from dataclasses import replace
from typing import Any

from rules.core.dice import Dice, fair_die
from rules.core.events import Kind
from rules.core.needs import require_not_dying
from rules.core.refusal import require
from rules.core.scene import Scene, TableRule
from rules.time.tables import arrive, change_hands, depart
from sheets import models
from sheets.access.seats import Member, Seat, members, seat_at_campaign, seat_at_sheet
from sheets.journal.reading import journal
from sheets.journal.writing import Heading, commit, commit_rule
from sheets.operations.sweeping import abandon
from sheets.operations.tables import (
    NEW_TABLE,
    create_private_table,
    require_room_at,
    require_room_with,
)
from sheets.storage.saving import require_room_for_rows


def _seal(seat: Seat, character_id: int, heading: Heading, rule: TableRule, *details: Any) -> int:
    """An entry that nothing of this character from before it can be undone past."""
    seat = replace(seat, character_id=character_id).loaded()
    final, dice = heading._replace(final=True), Dice(roller=fair_die)
    return commit_rule(seat, final, rule, character_id, *details, dice=dice)


def _transfer(character_id: int, old: Seat, new: Seat) -> int:
    sheet = models.Character.objects.filter(pk=character_id)
    own_hour = old.table.hour - sheet.values_list("downtime_hours").get()[0]
    leaves = "Stops playing alone." if old.solo else "Leaves the campaign."
    _seal(old, character_id, Heading("leave", "Farewell", "party"), depart, leaves)
    sheet.update(campaign=new.campaign_id, waiting_for=None, claimed_by=None)
    gms = [one.id for one in members(new) if one.is_gm]
    sheet.exclude(player__in=gms).update(played_by="")  # only a GM holds one for someone else
    if not new.solo:
        require_room_for_rows(new.campaign_id)
    joins = "Plays alone now." if new.solo else f"Joins {new.campaign_name}."
    return _seal(
        new, character_id, Heading("join", "A new table", "party"), arrive, joins, own_hour
    )


def send_home(seat: Seat, character_id: int) -> int:
    """Back to their own private table, which is made now if they never had one."""
    row = models.Character.objects.select_related("player").get(pk=character_id)
    assert row.player
    if not row.home_id:
        row.home_id = create_private_table(row.player, replace(NEW_TABLE, hour=seat.table.hour))
        row.save(update_fields=["home"])
    # Afresh, since sending an earlier one home may have moved the fight on.
    here = seat_at_campaign(seat.player, seat.campaign_id)
    return _transfer(character_id, here, seat_at_campaign(row.player, row.home_id))


def move(seat: Seat, campaign: int | None) -> int | None:
    """Into one of the player's campaigns, or with None back to playing alone."""
    require_not_dying(seat.character)
    sheet = models.Character.objects.filter(pk=seat.character.id)
    if not campaign:
        withdrawn = sheet.exclude(waiting_for=None).update(waiting_for=None)
        require(withdrawn or not seat.solo, f"{seat.character.name} already plays alone.")
        return None if seat.solo else send_home(seat, seat.character.id)
    require(campaign != seat.campaign_id, f"{seat.character.name} is already there.")
    new = seat_at_campaign(seat.player, campaign)
    require_room_at(new, 1)
    if not (new.trusted or _is_freshly_rolled(seat)):
        sheet.update(waiting_for=campaign)
        return None
    return _transfer(seat.character.id, seat, new)


def _is_freshly_rolled(seat: Seat) -> bool:
    """By the app's own dice, and untouched since."""
    if models.Line.objects.filter(character=seat.character.id)[1:].exists():
        return False
    return any(
        entry.who({Kind.ROLLED_UP}) and not any(die.typed for die in entry.dice)
        for entry in journal(seat, most=1)
    )


def let_in(seat: Seat, character: models.Character, admit: bool, shown: str = "") -> int | None:
    """The GM's answer to one who waits at a strict table. A page says what it has `shown`."""
    assert character.player
    theirs = seat_at_sheet(character.player, character.pk).loaded()
    if not admit:
        _turn_away(theirs, seat.campaign_name)
        return None
    require_room_at(seat, 1)
    require(
        shown in ("", seat.mark_of(theirs.character)),
        f"{character.name}’s sheet has changed since it was shown. Look it over again.",
    )
    require_not_dying(theirs.character)
    return _transfer(character.pk, seat_at_campaign(character.player, character.campaign_id), seat)


def _turn_away(seat: Seat, campaign_name: str) -> None:
    """It is said on their sheet. One campaign does not learn the name of another."""
    models.Character.objects.filter(pk=seat.character.id).update(waiting_for=None)
    where = campaign_name if seat.solo else "the other campaign"
    heading = Heading("turn_away", "Turned away", "party")
    remark(seat, heading, f"The GM of {where} does not let {seat.character.name} in.")


def remark(seat: Seat, heading: Heading, text: str) -> int:
    """An entry that changes nothing on the sheet, and so stands in the way of no undo."""
    scene = Scene(seat.table, Dice())
    scene.remark(seat.character, text)
    return commit(seat, scene, heading._replace(final=True))


def give(seat: Seat, character_id: int, player_id: int) -> None:
    abandon(
        list(models.Campaign.objects.filter(resident=character_id).values_list("pk", flat=True))
    )
    # What was written here is the new player's to take along. Other tables' lines are not.
    lines = models.Line.objects.filter(character=character_id, entry__campaign=seat.campaign_id)
    lines.update(player=player_id)
    models.Character.objects.filter(pk=character_id).update(player=player_id, waiting_for=None)


def hand_over(seat: Seat, member: Member) -> int:
    character = seat.character
    require_not_dying(character)
    require(not character.npc, "An NPC stays with the GM.")
    require(member.id != character.player_id, f"{member.name} already plays {character.name}.")
    require_room_with(member.id)
    give(seat, character.id, member.id)
    models.Character.objects.filter(pk=character.id).update(played_by="", claimed_by=None)
    heading = Heading("hand_over", "Handed over", "party")
    return _seal(seat, character.id, heading, change_hands, member.name)


def delete_character(seat: Seat) -> None:
    """It goes to a table of its own, which is abandoned. Sweeping does the rest."""
    sheet = models.Character.objects.filter(pk=seat.character.id)
    if not seat.solo:
        heading = Heading("delete", "A sheet is deleted", "party")
        _seal(seat, seat.character.id, heading, depart, "Is gone.")
    home_id = sheet.values_list("home", flat=True).get() or models.Campaign.objects.create().pk
    sheet.update(campaign=home_id, claimed_by=None)
    abandon([home_id])
