"""Bookkeeping: editing a sheet, its timers and the house rules. Nothing here rolls a die."""

from typing import Any

from rules.body import timers
from rules.body.falling import at_deaths_door, comatose
from rules.core.character import Character
from rules.core.events import Kind, Readers
from rules.core.frozen import replace
from rules.core.house_rules import WORDINGS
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
from rules.core.words import HOURS_IN_A_DAY, duration, label, listing, sentence_case


def edit(character: Character, scene: Scene, **values: Any) -> Character:
    require_active(character)
    values = {key: value for key, value in values.items() if value != getattr(character, key)}
    if not values:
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
    if edited.dying and not character.dying:
        scene.tell(edited, "Dying: a Fortitude Test decides.", Kind.DYING)
    elif edited.in_coma and character.hea >= KNOCKOUT_HEA:
        scene.tell(edited, "Falls into a coma.", Kind.COMATOSE)
    if character.dead and not edited.dead:
        scene.tell(edited, "Is brought back to life.", Kind.REVIVED)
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


def set_timer(character: Character, scene: Scene, timer: str, hours: int) -> Character:
    """Re-time a running timer, or end it with 0. A knockout can also be started."""
    require_active(character)
    chosen = timers.BY_KEY[timer]
    # An owed Fortitude Test bars only what would take its place: a cure or a knockout.
    if chosen is timers.STAY and not hours:
        require_living(character)
    if chosen is timers.KNOCKOUT and hours:
        require_living(character)
        require_not(character, character.in_coma, "in a coma")
    else:
        require(chosen.left(character), f"That timer is not running for {character.name}.")
    require(
        chosen is not timers.COMA or 1 <= hours <= HOURS_IN_A_DAY,
        "A coma gives back HEA within 1 to 24 hours. To end a coma, set HEA to 10 or more.",
    )
    require(hours <= chosen.span[1], f"That timer runs for at most {duration(chosen.span[1])}.")
    felled = character.awake and chosen is timers.KNOCKOUT
    character = chosen.set(character, scene, hours)
    if hours:
        kind = Kind.KNOCKED_OUT if felled else Kind.OTHER
        scene.tell(character, f"{chosen.name}: {duration(hours)}.", kind)
    return character


def set_archived(character: Character, scene: Scene, archived: bool) -> Character:
    require_not(character, character.archived == archived, "archived" if archived else "in play")
    require_not(character, scene.table.combatant(character.id), "in a fight")
    if archived:
        require_not_dying(character)
    scene.title = "Archived" if archived else "Back in play"
    text = "Is archived." if archived else "Is back in play."
    return scene.tell(replace(character, archived=archived), text)


def reveal(character: Character, scene: Scene) -> Character:
    require_active(character)
    require_not(character, not character.hidden, "not hidden")
    return scene.tell(
        replace(character, hidden=False), "Steps out of the shadows.", Kind.REVEALED, to=Readers.ALL
    )


def hide(character: Character, scene: Scene) -> Character:
    require_active(character)
    require_not(character, not character.npc, "a player's character")
    require_not(character, character.hidden, "hidden already")
    require_not(character, scene.table.combatant(character.id), "in a fight")
    return scene.tell(replace(character, hidden=True), "Goes off stage, and is hidden.")


def put_away(character: Character, scene: Scene) -> Character:
    require_not(character, not character.npc, "a player's character")
    return set_archived(character, scene, archived=True)


def set_house_rules(table: Table, scene: Scene, **rules: Any) -> Table:
    for key, value in rules.items():
        if value != getattr(table, key):
            scene.announce(f"{sentence_case(WORDINGS[key].title)}: {WORDINGS[key].of(value)}.")
    wait = rules.get("rest_wait", table.rest_wait)
    waiting = table.characters.values() if wait < table.rest_wait else ()
    cut = (_wait_for(one, scene, wait) for one in waiting if one.rest_wait_hours > wait)
    return replace(table.with_characters(*cut), **rules)


def _wait_for(character: Character, scene: Scene, hours: int) -> Character:
    character = timers.REST_WAIT.set(character, scene, hours)
    return scene.tell(character, f"Can rest again in {duration(hours)}.") if hours else character
