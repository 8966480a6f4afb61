"""Making characters and NPCs. It cannot be undone."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from django.db import transaction

from rules.core.character import Character
from rules.core.limits import NAME_LENGTH
from rules.core.party import together
from rules.core.refusal import require
from rules.core.scene import Scene
from rules.core.table import FIRST_HOUR
from rules.sheet import creation
from sheets import models
from sheets.access.seats import Seat, permit, seat_at_campaign
from sheets.journal.writing import Heading, commit
from sheets.operations.locking import lock_campaigns, lock_player
from sheets.operations.tables import create_private_table, require_room_at, require_room_with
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
    hour: int = FIRST_HOUR,
    before_entry: Callable[[Seat, Character], None] = lambda seat, character: None,
) -> int:
    """Returns the character's id. With no campaign, they play alone, from `hour`."""

    def create() -> int:
        if campaign_id:
            lock_campaigns(campaign_id)
            seat = seat_at_campaign(player, campaign_id)
            permit_creating(seat, npc=character.npc)
            tap.permit_dice(seat)
            require_room_at(seat, 1)
        else:
            seat = seat_at_campaign(player, create_private_table(player, hour))
        if not character.npc:
            require_room_with(player.pk)
        new = replace(character, player_id=None if character.npc else player.pk)
        new = saving.insert_character(new, seat.campaign_id, solo=seat.solo)
        before_entry(seat, new)
        _record_births(seat, [new], birth, tap)
        return new.id

    with transaction.atomic():
        lock_player(player)
        return tap.once(player, "character", create) or 0


def add_npcs(seat: Seat, npc: Character, count: int) -> int:
    require_room_at(seat, count)
    npc = replace(npc, npc=True, player_id=None, portrait_tag="")
    taken = [one.name for one in seat.table.characters.values()]
    new = [
        saving.insert_character(replace(npc, name=name), seat.campaign_id, solo=False)
        for name in _numbered(npc.name, count, taken)
    ]
    return _record_births(seat, new, creation.write_down, Tap())


def copy_npc(seat: Seat, count: int, hidden: bool) -> int:
    """More of the same, fresh: the stat block and the gear, and none of the wounds."""
    model = seat.character
    require(model.npc, "Only an NPC can be copied.")
    kept = ["hea_max", "ki_max", "hansatsu", "ally", "reacts", "reaction_modifier", "items"]
    kept += ["group", "discipline", "belt", "abilities", *(f"base_{key}" for key in model.base)]
    copy = Character(
        name=re.sub(r" \d+$", "", model.name),
        hea=model.hea_max,
        ki=model.ki_max,
        hidden=hidden,
        **{key: getattr(model, key) for key in kept},
    )
    return add_npcs(seat, copy, count)


def _numbered(name: str, count: int, taken: Sequence[str]) -> list[str]:
    stem = name[: NAME_LENGTH - 5]
    numbers = [
        int(match[1] or 1)
        for other in taken
        if (match := re.fullmatch(re.escape(stem) + r"(?: (\d{1,3}))?", other))
    ]
    if count == 1 and not numbers:
        return [name]
    first = max(numbers, default=0) + 1
    return [f"{stem} {number}" for number in range(first, first + count)]


def _record_births(seat: Seat, new: list[Character], birth: Birth, tap: Tap) -> int:
    """A birth has no "before", so it is saved apart from its entry."""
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
