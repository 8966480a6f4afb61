"""The JSON that the API answers with."""

from fractions import Fraction
from typing import Any

from rules.body import timers
from rules.core.character import Character
from rules.core.words import tenths
from rules.fights import attack
from rules.sharing.pool import PLAYER
from sheets.access.seats import Seat, members
from sheets.access.sight import Glimpse, in_sight
from sheets.forms.sheet import AS_AN_NPC, STORY, TALLIES, VITALS
from sheets.forms.table import HOUSE_RULES
from sheets.journal.reading import Report
from sheets.models import OwnNote, Waiting
from sheets.operations.encounters import Encounter
from sheets.operations.waiting import dice_of
from sheets.storage import shapes
from sheets.storage.creatures import REWARD
from sheets.telling.chronicle import Chapter
from sheets.telling.odds import Option, Traveller

Json = dict[str, Any]


def _pick(source: object, *names: str) -> Json:
    return {name: getattr(source, name) for name in names}


def _keys(stored: Json, *keys: str) -> Json:
    return {key: stored[key] for key in keys}


def _whose(one: Character) -> Json:
    held = {"played_by": one.played_by or None, "claimed_by": one.claimed_by_id}
    return {"player": one.player_id} | held


def character(one: Character | Glimpse, campaign_id: int) -> Json:
    seen = _pick(one, "id", "name", "npc", "archived", "conditions") | {
        "campaign": campaign_id,
        "portrait": f"/api/characters/{one.id}/portrait" if one.portrait_tag else None,
    }
    if isinstance(one, Glimpse):
        return seen | _pick(one, "ally", "fight_conditions")
    hours = {key: timer.left(one) for key, timer in timers.BY_KEY.items()}
    stored = shapes.CHARACTER.by_key(one)
    return (
        seen
        | _keys(stored, *VITALS, *STORY, *TALLIES, "scars", "sheltered")
        | _pick(one, "base", "effective")
        | (_keys(stored, "hidden", *AS_AN_NPC, *REWARD) if one.npc else _whose(one))
        | {
            "rest_wait": hours.pop("rest_wait"),
            "hours": hours,
            "downtime": one.downtime_hours,
            "water": one.water or None,
            "throwing_range": one.throwing_range,
            "carried": float(tenths(one.carried)),
            "effects": [
                {"name": effect.name, "changes": effect.changes, "hours": effect.hours or None}
                for effect in one.effects
            ],
            "favorite_foods": [
                _pick(food, "name", "number", "price") for food in one.favorite_foods
            ],
            "favorites_off_sale": [food.name for food in one.favorite_foods if not food.on_sale],
            "hospital_stays": [
                {"days": stay.days, "fee": stay.fee, "ended": stay.ended or None}
                for stay in one.hospital_stays
            ],
            "items": [
                shapes.ITEMS.contents(item) | {"weight": item.weight / 10} for item in one.items
            ],
        }
    )


def campaign(seat: Seat) -> Json:
    table = seat.table
    return _pick(table, "hour", "weather", "safe", "market", "downtime") | {
        "id": seat.campaign_id,
        "name": seat.campaign_name,
        "solo": seat.solo,
        "archived": seat.archived,
        "house_rules": _keys(shapes.TABLE.by_key(table), *HOUSE_RULES),
        "members": [{"id": one.id, "name": one.name, "gm": one.is_gm} for one in members(seat)],
        "characters": [character(one, seat.campaign_id) for one in in_sight(seat)],
        "fight": {
            "round": table.fight_round,
            "order": [combatant.slot for combatant in table.order],
            "current": table.fight_turn or None,
        }
        if table.fight_round
        else None,
        "combatants": _combatants(seat),
        "stopped": {"what": table.trip, "hours": table.trip_hours} if table.trip_hours else None,
    }


def _combatants(seat: Seat) -> list[Json]:
    found = []
    for combatant in seat.table.order:
        one = seat.table.characters[combatant.slot]
        found.append({"id": one.id, **_pick(combatant, "control", "had_turn")})
        if seat.is_gm or not one.npc:
            found[-1]["attacks_left"] = attack.attacks_left(seat.table, one)
            found[-1]["reactions_left"] = attack.reactions_left(one, combatant)
    return found


def entry(report: Report) -> Json:
    return _pick(report, "id", "text", "action", "hour") | {
        "undone": bool(report.undone_by),
        "undone_by": report.undone_by or None,
        "by": report.author_name,
        "at": report.at.isoformat(timespec="seconds"),
        "rolls": [
            {"sides": sides, "face": face, "typed": typed}
            for _, sides, face, typed, *_ in report.dice
        ],
        "lines": [
            {
                "character": part.character_id,
                "text": part.text,
                "rolls": [
                    {"sides": sides, "face": face, "typed": typed, "by": by, "reason": reason}
                    for _, sides, face, typed, by, reason in part.dice
                ],
                "changes": part.changes,
                "kinds": [kind for _, _, kind in part.events if kind],
            }
            for part in report.parts
        ],
    }


def exact(figure: Any) -> Any:
    """Odds, with each fraction as text such as "10/13"."""
    if isinstance(figure, Fraction):
        return str(figure)
    if isinstance(figure, Option):
        refusal = figure.refusal.message if figure.refusal else None
        return _pick(figure, "action", "name", "price") | {
            "refused": refusal,
            "odds": exact(figure.odds),
        }
    if hasattr(figure, "_asdict"):
        return {key: exact(value) for key, value in figure._asdict().items()}
    return [exact(one) for one in figure] if isinstance(figure, list) else figure


def own_note(note: OwnNote) -> Json:
    return _pick(note, "id", "kind", "about", "text", "version")


def traveller(found: Traveller) -> Json:
    return {"id": found.one.id, "chance": exact(found.chance), **_pick(found, "meals", "hungry_on")}


def encounter(one: Encounter) -> Json:
    creatures = [{"name": group.name, "count": group.number} for group in one.groups]
    return _pick(one, "name", "notes") | {"creatures": creatures}


def waiting(one: Waiting, seat: Seat) -> Json:
    """`dice` are those wanted of this member, and `characters` all whose players are awaited."""
    dice = dice_of(one)
    own = (die for die in dice if die.is_for(seat.player.pk, gm=seat.is_gm))
    about = {"waiting": one.pk, "campaign": one.campaign_id, "purpose": one.purpose}
    return {
        "id": one.pk,
        "characters": [die.character for die in dice if die.of == PLAYER],
        "dice": [
            about | _pick(die, "character", "sides", "reason") | {"die": die.key} for die in own
        ],
    }


def session(chapter: Chapter) -> Json:
    found = _pick(chapter.session, "number", "title", "first", "last")
    return found | {"recap": "\n\n".join(chapter.paragraphs)}
