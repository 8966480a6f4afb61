"""Each value before and after, in the player's words."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from rules.body.timers import TIMERS
from rules.core.house_rules import WORDINGS
from rules.core.words import duration, figure, label, moment, sentence_case, signed, tenths
from sheets.journal.stored import TRIP_KEYS
from sheets.storage.saving import Changes
from sheets.storage.shapes import CHARACTER, TABLE

Change = tuple[str, str, str]
NOTHING = "—"


def _plain(value: Any) -> str:
    if type(value) is int:
        return str(value) if 0 <= value < 1_000 else figure(value)
    if type(value) is bool:
        return "yes" if value else "no"
    return value or NOTHING


def _word(value: str) -> str:
    return value.replace("_", " ") or NOTHING


def _hours(hours: int) -> str:
    return duration(hours) if hours else NOTHING


def _modifier(number: int) -> str:
    return signed(number) if number else NOTHING


class Words(NamedTuple):
    what: str
    value: Callable[[Any], str] = _plain


def _by_key(shape: Any, by_column: dict[str, Words]) -> dict[str, Words | None]:
    return {key: by_column[name] for key, name in shape.column_of.items() if name in by_column}


# A key that is in none of these has its plain label. None is bookkeeping, and is not shown.
OF_A_CHARACTER: dict[str, Words | None] = {
    **_by_key(CHARACTER, {timer.field: Words(timer.name, _hours) for timer in TIMERS}),
    "intoxication": Words("Drinks that took hold"),
    "downtime_hours": Words("Downtime left", _hours),
    "weather_loss": Words("STA lost to weather"),
    "collapse": Words("Collapsed with", _word),
    "water": Words("In water"),
    "water_drag": Words("MOV lost to water"),
    "water_cover": Words("AWA lost to water"),
    "attack_wounds": Words("HEA lost to attacks"),
    "mended_wounds": Words("HEA toward a scar"),
    **dict.fromkeys(("fight_damage", "withheld_foods")),
}
OF_THE_TABLE: dict[str, Words | None] = {
    **_by_key(TABLE, {key: Words(sentence_case(w.title), w.of) for key, w in WORDINGS.items()}),
    "hour": Words("Clock", moment),
    "safe": Words("Safe place"),
    "fight_round": Words("Round of the fight", lambda number: _plain(number or "")),
    **dict.fromkeys(("fight_turn", "attacks_made", "combatants", *TRIP_KEYS)),
}
OF_A_ROW: dict[str, Words | None] = {
    **{
        key: Words(label(key.removeprefix("change_")), _modifier)
        for key in CHARACTER.lists["named_effects"].column_of
        if key.startswith("change_")
    },
    "own_actions": Words("own Actions", _modifier),
    "own_reactions": Words("own Reactions", _modifier),
    "attackers": Words("attackers' Actions", _modifier),
    "hours": Words("time left", _hours),
    "hours_left": Words("time left", _hours),
    "rounds": Words("rounds left"),
    "ended": Words("ended", _word),
    "weight": Words("weight", tenths),
    "attack_points": Words("Attack Points"),
    "ki_cost": Words("Ki cost"),
    "body_part": Words("guards the"),
    "wards": Words("keeps off"),
    "hea": Words("HEA"),
    "tolerance_sides": Words("Tolerance die", lambda sides: f"1D{sides}" if sides else NOTHING),
    "tolerance_bonus": Words("Tolerance bonus", _modifier),
    **dict.fromkeys(("slot", "sample", "started_hour")),
}
ROWS = {
    "favorite_foods": "Favorite food",
    "hospital_stays": "Hospital stay",
    "named_effects": "Effect",
    "items": "Gear",
    "menu": "On the menu",
    "ladder": "Promotion",
}
# Timers and the like are left to the events, which say them better.
HEADLINES = {
    *("name", "hea", "hea_max", "ki", "ki_max", "hansatsu", "experience", "fame", "infamy"),
    *("scars", "group", "discipline", "belt"),
    *(key for key in CHARACTER.column_of if key.startswith("base_")),
}


_PLACES = {
    key: place
    for place, key in enumerate(
        key for shape in (CHARACTER, TABLE) for key in (*shape.column_of, *shape.lists)
    )
}


@lru_cache(maxsize=4_096)
def _place(key: str) -> tuple[int, int, str]:
    name, _, slot = key.partition(".")
    return _PLACES.get(name, 0), len(slot), key


def _in_order(changes: dict[str, Any]) -> list[str]:
    """Its keys, as on the sheet. PostgreSQL keeps an object's in an order of its own."""
    return sorted(changes, key=_place)


def headline_changes(changes: Changes, *, of_a_character: bool) -> list[Change]:
    return [
        (label(key), _plain(changes[key][0]), _plain(changes[key][1]))
        for key in _in_order(changes)
        if of_a_character and key in HEADLINES
    ]


def every_change(changes: Changes, *, of_a_character: bool) -> list[Change]:
    found: list[Change] = []
    for key in _in_order(changes):
        if words := _words_for(key, of_a_character):
            (what, value), (before, after) = words, changes[key]
            if "." not in key:
                found.append((what, value(before), value(after)))
            elif before and after:
                found += _within_a_row(after.get("name", what), before, after)
            else:
                found.append((what, _row(before), _row(after)))
    return found


@lru_cache(maxsize=4_096)
def _words_for(key: str, of_a_character: bool) -> Words | None:
    name, known = key.partition(".")[0], OF_A_CHARACTER if of_a_character else OF_THE_TABLE
    return known[name] if name in known else Words(ROWS.get(name) or label(name))


def _within_a_row(name: str, before: dict[str, Any], after: dict[str, Any]) -> Iterator[Change]:
    for key in _in_order(after):
        if after[key] != before[key] and (words := OF_A_ROW.get(key, Words(_word(key)))):
            yield f"{name}, {words.what}", words.value(before[key]), words.value(after[key])


def _row(row: dict[str, Any] | None) -> str:
    return NOTHING if not row else row.get("name") or row.get("belt") or f"{row['days']} days"
