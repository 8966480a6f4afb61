"""Bookkeeping: editing a sheet, its timers and the house rules. Nothing here rolls a die."""

from dataclasses import replace
from typing import Any

from rules.body.injury import at_deaths_door, comatose
from rules.core.character import Character
from rules.core.limits import CHARACTER, KNOCKOUT_HEA
from rules.core.needs import (
    in_range,
    require_active,
    require_living,
    require_not,
    require_not_dying,
)
from rules.core.refusal import require
from rules.core.scene import Scene
from rules.core.table import Table
from rules.core.words import HOURS_IN_A_DAY, duration, label, listing
from rules.time import hours_passing

TIMERS = {
    "knockout": ("Knockout", hours_passing.set_knockout),
    "intoxication": ("Alcohol", hours_passing.set_intoxication),
    "coma_day": ("Next coma day", hours_passing.set_coma_count),
    "hospital": ("Hospital stay", hours_passing.set_stay),
    "rest_wait": ("Wait for a rest", hours_passing.set_rest_wait),
}


def edit(character: Character, scene: Scene, **values: Any) -> Character:
    require_active(character)
    values = {key: value for key, value in values.items() if value != getattr(character, key)}
    if not values:
        scene.remark(character, "Nothing changed.")
        return character
    edited = replace(character, **values)
    _require_in_range(edited, values)
    hea = min(edited.hea, edited.hea_max)
    edited = replace(
        edited,
        ki=min(edited.ki, edited.ki_max),
        attack_wounds=min(edited.attack_wounds, edited.hea_max - hea),
    )
    if hea != character.hea:
        edited = set_hea(edited, hea)
    scene.tell(edited, f"Corrected: {listing(map(label, values))}.")
    if character.dead and not edited.dead:
        scene.tell(edited, "Is brought back to life.")
    return edited


def _require_in_range(edited: Character, values: dict[str, Any]) -> None:
    """A lowered maximum caps its value, but a value typed above its maximum is a mistake."""
    for key, value in values.items():
        if key in CHARACTER:
            in_range(edited, key, value)
        if key in ("hea", "ki"):
            most = getattr(edited, f"{key}_max")
            require(value <= most, f"{label(key)} cannot be above its maximum of {most:,}.")


def set_hea(character: Character, hea: int) -> Character:
    character = replace(character, hea=hea, dead=False)
    if hea >= KNOCKOUT_HEA:
        return replace(character, dying=False, coma_hours=0)
    return comatose(character) if hea else at_deaths_door(character)


def hours_left(character: Character) -> dict[str, int]:
    return {
        "knockout": character.knockout_hours,
        "intoxication": character.intoxication_hours,
        "coma_day": character.coma_hours,
        "hospital": stay.hours_left if (stay := character.stay) else 0,
        "rest_wait": character.rest_wait_hours,
    }


def set_timer(character: Character, scene: Scene, timer: str, hours: int) -> Character:
    """Re-time a running timer, or end it with 0. A knockout can also be started."""
    require_active(character)
    name, set_hours = TIMERS[timer]
    # An owed Fortitude Test bars only what would take its place: a cure or a knockout.
    if timer == "hospital" and not hours:
        require_living(character)
    if timer == "knockout" and hours:
        require_living(character)
        require_not(character, character.in_coma, "in a coma")
    else:
        require(hours_left(character)[timer], f"That timer is not running for {character.name}.")
    require(
        timer != "coma_day" or 1 <= hours <= HOURS_IN_A_DAY,
        "The next coma day is 1 to 24 hours away. To end a coma, set HEA to 10 or more.",
    )
    character = set_hours(character, scene, hours)
    return scene.tell(character, f"{name}: {duration(hours)}.") if hours else character


def set_archived(character: Character, scene: Scene, archived: bool) -> Character:
    require_not(character, character.archived == archived, "archived" if archived else "in play")
    require_not(character, scene.table.combatant(character.id), "in a fight")
    if archived:
        require_not_dying(character)
    scene.title = "Archived" if archived else "Back in play"
    text = "The sheet is frozen, and the clock passes it by." if archived else "Is back in play."
    return scene.tell(replace(character, archived=archived), text)


def reveal(character: Character, scene: Scene) -> Character:
    require_active(character)
    require_not(character, not character.hidden, "not hidden")
    return scene.tell(replace(character, hidden=False), "Steps out of the shadows.", public=True)


def set_house_rules(table: Table, scene: Scene, **rules: Any) -> Table:
    for key, value in rules.items():
        if value != getattr(table, key):
            scene.announce(f"{label(key)}: {str(value).lower().replace('_', ' ')}.")
    return replace(table, **rules)
