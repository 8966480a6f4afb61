"""Drinks and the Tolerance check (GM book, p. 39)."""

from rules.body.falling import knock_out
from rules.body.market import pay_for
from rules.core.belongings import Item
from rules.core.character import Character
from rules.core.events import Kind
from rules.core.frozen import replace
from rules.core.menu import MenuItem
from rules.core.refusal import require
from rules.core.scene import Scene
from rules.core.words import duration, total

TOLERANCE = "Tolerance"


def drink(character: Character, scene: Scene, cup: MenuItem, free: bool = False) -> Character:
    return swallow(pay_for(character, scene, cup, free), scene, cup)


def swallow(character: Character, scene: Scene, cup: MenuItem | Item) -> Character:
    sides, bonus = cup.tolerance_sides, cup.tolerance_bonus
    if not sides:
        return scene.tell(character, "No alcohol, and no effect.")
    require(
        character.effective["awa"],
        f"Alcohol needs AWA of 1 or more, and {character.name} has none.",
        "Needs AWA",
    )
    check = scene.against_gm(character, sides, TOLERANCE, bonus)
    rolled = f"Rolled {check.first}, the GM {total(check.second, bonus)}{check.aside}"
    if check.won:
        return scene.tell(character, f"{rolled}: no effect.")
    scene.tell(character, f"{rolled}: it takes hold.")

    hours = scene.roll(character, sides, "Hours it lasts", by="gm")
    if scene.table.drink_hours == "die_minus_bonus":
        hours = max(1, hours - max(0, bonus))
    hours = max(hours, character.intoxication_hours)
    level = character.intoxication + 1
    character = replace(character, intoxication=level, intoxication_hours=hours)
    state = "Drunk" if "drunk" in character.conditions else "Tipsy"
    scene.tell(
        character, f"{state}: −{level} MOV, AWA and DEF for {duration(hours)}.", Kind.INTOXICATED
    )
    if not character.effective["awa"]:
        return knock_out(character, scene, "Passes out")
    return character
