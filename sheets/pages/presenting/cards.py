"""A character at a glance: conditions in words, and how urgently they need the GM."""

from collections.abc import Collection
from typing import NamedTuple

from rules.core.character import Character
from rules.core.limits import ATTRIBUTES
from rules.core.words import count, label, short_duration
from sheets.access.seats import Seat
from sheets.access.sight import Glimpse, in_sight
from sheets.forms.pickers import party_first

URGENCY = {
    "dying": 0,
    "coma": 1,
    "heat_exhaustion": 2,
    "frostbite": 2,
    "knocked_out": 3,
    "drunk": 4,
    "tipsy": 4,
    "in_hospital": 5,
    "dead": 7,
}
HURT, WELL = 4, 6


class Badge(NamedTuple):
    kind: str  # picks the icon and the color
    word: str
    time: str = ""


def badges(one: Character | Glimpse, weather: str = "mild") -> list[Badge]:
    if isinstance(one, Glimpse):
        plain = [Badge(kind, label(kind)) for kind in one.conditions]
        return plain + [Badge("effect", name) for name in one.fight_conditions]
    found = [Badge(kind, label(kind), _time_left(one, kind)) for kind in one.conditions]
    if not found:
        found.append(Badge("hurt", "Hurt") if one.hurt else Badge("well", "Well"))
    if one.water:
        found.append(Badge("water", f"In {one.water} water"))
    if one.sheltered and not one.dead:
        found.append(Badge("shelter", "Sheltered"))
    elif one.on_the_clock and one.exposed_to(weather):
        found.append(Badge(weather, "Exposed"))
    elif one.on_the_clock and weather in one.dressed_for:
        found.append(Badge("shelter", f"Dressed for the {weather}"))
    for effect in one.named_effects:
        time = count(effect.rounds, "round") if effect.rounds else ""
        found.append(
            Badge("effect", effect.name, short_duration(effect.hours) if effect.hours else time)
        )
    return found


def _time_left(one: Character, condition: str) -> str:
    if condition == "coma":
        return f"next HEA in {short_duration(one.coma_hours)}"
    hours = {
        "knocked_out": one.knockout_hours,
        "drunk": one.intoxication_hours,
        "tipsy": one.intoxication_hours,
        "in_hospital": one.stay.hours_left if one.stay else 0,
    }.get(condition)
    return short_duration(hours) if hours else ""


class Facts(NamedTuple):
    """All that a card shows. Of an NPC, a player's has no numbers."""

    id: int
    name: str
    portrait_tag: str
    npc: bool
    ally: bool
    conditions: tuple[str, ...]
    badges: tuple[Badge, ...]
    hidden: bool = False
    hea: int | None = None
    hea_max: int = 0
    hansatsu: int = 0
    rank: str = ""  # belt, experience and Ki
    attributes: tuple[tuple[int, int], ...] = ()  # each as it is, and its base


def facts(one: Character | Glimpse, weather: str) -> Facts:
    seen = one.id, one.name, one.portrait_tag, one.npc, one.ally, one.conditions
    if isinstance(one, Glimpse):
        return Facts(*seen, tuple(badges(one)))
    shown = badges(one, weather)
    if one.downtime_hours and not one.npc:
        shown.append(Badge("clock", f"{short_duration(one.downtime_hours)} of downtime left"))
    attributes = tuple(zip(one.effective.values(), one.base.values(), strict=True))
    rank = " · ".join(filter(None, (one.belt, f"{one.experience:,} exp.", f"{one.ki:,} Ki")))
    numbers = one.hea, one.hea_max, one.hansatsu
    return Facts(*seen, tuple(shown), one.hidden, *numbers, rank, attributes)


class Tile(NamedTuple):
    key: str
    value: int
    base: int
    causes: tuple[str, ...]


def tiles(one: Character) -> tuple[Tile, ...]:
    def causes(key: str) -> tuple[str, ...]:
        found = [effect for effect in one.effects if key in effect.changes]
        first = (f"{e.name}, {short_duration(e.hours) if e.hours else e.until}" for e in found[:2])
        return *first, *[f"and {len(found) - 2} more"] * bool(found[2:])

    return tuple(Tile(key, one.effective[key], one.base[key], causes(key)) for key in ATTRIBUTES)


def initial(name: str) -> str:
    """What stands in for a portrait: the first letter, and any number, as in B2 for Bandit 2."""
    number = name.rpartition(" ")[2]
    return name[0] + (number if number != name and number.isdecimal() and len(number) < 3 else "")


def urgency(one: Character | Glimpse) -> int:
    if one.conditions:
        return URGENCY[one.conditions[0]]
    return HURT if isinstance(one, Character) and one.hurt else WELL


class Cards(NamedTuple):
    party: list[Character | Glimpse]
    npcs: list[Character | Glimpse]
    hidden: list[Character | Glimpse]
    archived: list[Character | Glimpse]


def ranked_cards(seat: Seat, but_for: Collection[int] = ()) -> Cards:
    """Most urgent first, and otherwise oldest sheet first."""
    ranked = sorted((one for one in in_sight(seat) if one.id not in but_for), key=urgency)
    npcs = party_first(one for one in ranked if one.npc and not one.archived)
    return Cards(
        party=[one for one in ranked if not (one.npc or one.archived)],
        npcs=[one for one in npcs if not one.hidden],
        hidden=[one for one in npcs if one.hidden],
        archived=[one for one in ranked if one.archived and (seat.is_gm or not one.npc)],
    )
