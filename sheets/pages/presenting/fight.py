"""The fight, as one member may see it."""

from typing import NamedTuple

from rules.core.character import Character
from rules.core.words import label
from rules.fights import attack, fight
from sheets.access.seats import Seat
from sheets.access.sight import Glimpse, as_seen


class Place(NamedTuple):
    one: Character | Glimpse
    control: int
    up: bool
    had_turn: bool
    awake: bool
    mine: bool  # this member can take them out of the fight
    remarks: list[str]
    attacks: int | None  # None where it is not this member's to know
    reactions: int | None


class Panel(NamedTuple):
    round: int
    places: list[Place]
    up: Character | Glimpse | None
    my_turn: bool
    may_act: bool

    @property
    def attacks_left(self) -> int:
        return next((place.attacks or 0 for place in self.places if place.up), 0)


def fight_panel(seat: Seat) -> Panel | None:
    table = seat.table
    if not table.fight_round:
        return None
    stances, places = fight.stances(table), []
    for combatant in table.order:
        one = table.characters[combatant.slot]
        known = seat.is_gm or not one.npc
        places.append(
            Place(
                as_seen(seat, one),
                combatant.control,
                up=one.id == table.fight_turn,
                had_turn=combatant.had_turn,
                awake=one.awake,
                mine=seat.is_gm or one.player_id == seat.player.pk,
                remarks=[f"{one.hea} HEA"] * known + _remarks(one, stances.get(one.id, "")),
                attacks=attack.attacks_left(table, one) if known else None,
                reactions=attack.reactions_left(one, combatant) if known else None,
            )
        )
    up = next((place.one for place in places if place.up), None)
    my_turn = isinstance(up, Character) and up.player_id == seat.player.pk
    return Panel(
        table.fight_round, places, up, my_turn, may_act=bool(up) and (my_turn or seat.is_gm)
    )


def _remarks(one: Character, stance: str) -> list[str]:
    side = ("Ally" if one.ally else "Enemy") if one.npc else label(stance)
    in_a_fight = (effect.name for effect in one.named_effects if effect.is_fight_condition)
    return [word for word in (side, *map(label, one.conditions), *in_a_fight) if word]
