"""The fight, as one member may see it."""

import json
from typing import Any, NamedTuple

from rules.core.character import Character
from rules.core.events import FALLS, Kind
from rules.fights import attack, fight
from sheets.access.seats import Seat
from sheets.access.sight import as_seen
from sheets.forms.fight import combatant_names
from sheets.journal import reading
from sheets.pages.presenting.cards import Badge, badges
from sheets.pages.presenting.outcome import in_a_line

LOOK_BACK = 3
BLOWS = FALLS | {Kind.HIT, Kind.MISSED, Kind.HURT, Kind.SURVIVED}


class Place(NamedTuple):
    """All that a row of the order shows. None is what is not this member's to know."""

    id: int
    name: str
    control: int
    up: bool
    had_turn: bool
    awake: bool
    conditions: tuple[str, ...]
    badges: tuple[Badge, ...]
    side: str  # an NPC's, or a player's stance
    mine: bool  # this member can act for them
    hea: int | None = None
    hea_max: int = 0
    attacks: int = 0
    reactions: int = 0


class Again(NamedTuple):
    target: str
    arms: str
    values: dict[str, Any]


class Panel(NamedTuple):
    round: int
    places: list[Place]
    up: Place | None
    following: str  # who is next, if that is known
    my_turn: bool
    may_act: bool
    again: Again | None
    news: str  # the table's last outcome

    @property
    def dying(self) -> list[Place]:
        return [place for place in self.places if "dying" in place.conditions]


def fight_panel(seat: Seat, recent: list[reading.Report] | None = None) -> Panel | None:
    """`recent` is the campaign's newest entries, if they are at hand."""
    table = seat.table
    if not table.fight_round:
        return None
    names, stances = combatant_names(seat), fight.stances(table)
    places = []
    for combatant in table.order:
        one = table.characters[combatant.slot]
        seen = as_seen(seat, one)
        place = Place(
            *(one.id, names[one.id], combatant.control, one.id == table.fight_turn),
            *(combatant.had_turn, one.awake, one.conditions),
            badges=tuple(badge for badge in badges(seen) if badge.kind not in ("well", "hurt")),
            side=("Ally" if one.ally else "Enemy") if one.npc else stances.get(one.id, "").title(),
            mine=not seat.archived and (seat.is_gm or one.player_id == seat.player.pk),
        )
        if isinstance(seen, Character):
            left = attack.attacks_left(table, one), attack.reactions_left(one, combatant)
            place = Place._make((*place[:-4], one.hea, one.hea_max, *left))
        places.append(place)
    up, following = next((place for place in places if place.up), None), fight.next_up(table)
    may_act = bool(up and up.mine)
    return Panel(
        *(table.fight_round, places, up, names[following.id] if following else ""),
        my_turn=bool(table.up and table.up.player_id == seat.player.pk),
        may_act=may_act,
        again=_again(seat, names) if may_act else None,
        news=_news(recent or reading.journal(seat.at_the_table(), most=LOOK_BACK, standing=True)),
    )


def _again(seat: Seat, names: dict[int, str]) -> Again | None:
    strike = attack.last_strike(seat.table, by_player=not seat.is_gm)
    if not strike or (strike.damage and not seat.trusted):
        return None
    values = {
        "turn": fight.turn_of(seat.table),
        "target": strike.target.id,
        "aim": strike.aim,
        "thrown": strike.thrown,
        **({"damage": strike.damage} if strike.damage else {}),
        **{arm.kind: arm.name for arm in strike.arms},
        "shown": json.dumps({arm.name: arm.ki_cost for arm in strike.arms}),
    }
    return Again(names[strike.target.id], ", ".join(arm.name for arm in strike.arms), values)


def _news(newest_first: list[reading.Report]) -> str:
    """A turn that merely ends does not push the last blow aside."""
    standing = [entry for entry in newest_first if not entry.undone_by]
    blows = [entry for entry in standing if entry.who(BLOWS)]
    return next((in_a_line(entry) for entry in blows + standing), "")
