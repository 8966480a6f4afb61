"""What of a table a member may see."""

from typing import NamedTuple

from rules.core.character import Character
from sheets.access.seats import Seat


class Glimpse(NamedTuple):
    """All that a player gets of an NPC."""

    id: int
    name: str
    portrait_tag: str
    ally: bool
    archived: bool
    conditions: tuple[str, ...]
    fight_conditions: tuple[str, ...]
    npc: bool = True
    hidden: bool = False


def as_seen(seat: Seat, character: Character) -> Character | Glimpse:
    if seat.is_gm or not character.npc:
        return character
    return Glimpse(
        character.id,
        character.name,
        character.portrait_tag,
        character.ally,
        character.archived,
        character.conditions,
        tuple(effect.name for effect in character.named_effects if effect.is_fight_condition),
    )


def in_sight(seat: Seat) -> list[Character | Glimpse]:
    """The loaded characters as this member may see them. Pages and the API start from this."""
    characters = seat.table.characters.values()
    return [as_seen(seat, one) for one in characters if seat.is_gm or not one.hidden]
