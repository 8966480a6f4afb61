"""Making characters. It cannot be undone."""

from collections.abc import Callable
from dataclasses import replace

from rules.core.character import Character
from rules.core.party import together
from rules.core.scene import Scene
from rules.sheet import creation
from sheets import models
from sheets.access.seats import Seat, permit, seat_at_campaign
from sheets.journal.writing import Heading, commit
from sheets.operations.locking import lock_campaigns
from sheets.operations.tables import (
    NEW_TABLE,
    create_private_table,
    require_room_at,
    require_room_with,
)
from sheets.operations.tap import Tap
from sheets.storage import saving, shapes

Birth = Callable[[Character, Scene], Character]


def permit_creating(seat: Seat, *, npc: bool) -> None:
    permit(seat.is_gm or not npc, "Only the GM adds NPCs.")


def create_character(
    player: models.Player,
    tap: Tap,
    character: Character,
    campaign_id: int | None = None,
    birth: Birth = creation.write_down,
) -> int:
    """Returns the character's id. With no campaign, they play alone.

    So too, until its GM lets it in, does a sheet that a player types in for a strict table.
    """

    def create() -> int:
        seat = None
        if campaign_id:
            lock_campaigns(campaign_id)
            seat = seat_at_campaign(player, campaign_id)
            permit_creating(seat, npc=character.npc)
            tap.permit_dice(seat)
            require_room_at(seat, 1)
        waits = seat and not seat.trusted and birth is not creation.roll_up
        if waits or not seat:
            seat = seat_at_campaign(player, create_private_table(player, NEW_TABLE))
        if not character.npc:
            require_room_with(player.pk)
        new = replace(character, player_id=None if character.npc else player.pk)
        new = saving.insert_character(new, seat.campaign_id, solo=seat.solo)
        if waits:
            models.Character.objects.filter(pk=new.id).update(waiting_for=campaign_id)
        record_births(seat, [new], birth, tap)
        return new.id

    return tap.once_on_the_account(player, "character", create)


def seat_of(seat: Seat, new: Character) -> Seat:
    return replace(seat, table=seat.table.with_characters(new)).at_the_sheet(new.id)


def record_births(seat: Seat, new: list[Character], birth: Birth, tap: Tap) -> int:
    """A birth has no "before", so it is saved apart from its entry."""
    if any(one.items or one.named_effects for one in new):
        saving.require_room_for_rows(seat.campaign_id)
    blanks = {one.id: one for one in new}
    with tap.rolling() as dice:
        scene = Scene(replace(seat.table, characters=blanks), dice)
        scene.step(together, new, birth)
    born = scene.table.characters
    saving.save(
        shapes.CHARACTER,
        {key: saving.diff(shapes.CHARACTER, blanks[key], born[key]) for key in born},
    )
    scene.before = scene.table
    heading = Heading(tap.action or "create", "A new character", "party", final=True)
    return commit(seat, scene, heading)
