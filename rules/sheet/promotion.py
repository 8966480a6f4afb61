"""Promotion to the next belt (Player book, pp. 88 and 108)."""

from typing import Any

from rules.core import rows
from rules.core.character import Character
from rules.core.events import Kind
from rules.core.frozen import replace
from rules.core.ladder import BELTS, FROM_THE_BOOK, Step
from rules.core.limits import MOST_STEPS
from rules.core.needs import in_range, require_awake
from rules.core.refusal import require
from rules.core.scene import Scene
from rules.core.table import Table
from rules.core.words import changes_text, folded
from rules.sheet import purse

_AFTER = dict(zip(("", *map(folded, BELTS)), BELTS, strict=False))


def next_belt(character: Character) -> str:
    """Nothing, for a master or a belt that is not one of the book's."""
    return _AFTER.get(folded(character.belt).removesuffix(" belt"), "")


def known_step(table: Table, group: str, belt: str) -> Step | None:
    wanted = folded(group), folded(belt)
    steps = (*table.ladder, *FROM_THE_BOOK)
    return next((one for one in steps if (folded(one.group), folded(one.belt)) == wanted), None)


def next_step(table: Table, character: Character) -> Step | None:
    return known_step(table, character.group, next_belt(character))


def gains_of(step: Step) -> str:
    return changes_text({"hea": step.hea, **step.changes, "ki": step.ki}) or "only the belt"


def promote(table: Table, scene: Scene, character: Character, step: Step) -> Table:
    """A player's step that differs from what the table knows is remembered for the group."""
    require_awake(character)
    require(folded(character.belt) != folded(step.belt), f"{character.name} has that belt already.")
    if step.experience:
        character = purse.spend(character, scene, "experience", step.experience)
    gains = {"hea": step.hea, "hea_max": step.hea}
    gains |= {f"base_{key}": change for key, change in step.changes.items()}
    raised: dict[str, Any] = {
        field: in_range(character, field, getattr(character, field) + gain)
        for field, gain in gains.items()
    }
    character = replace(character, belt=step.belt, **raised)
    if step.ki:
        character = purse.receive(character, scene, "ki", step.ki, "")
    scene.title = f"A new belt: {step.belt}"
    scene.tell(character, f"Is promoted to {step.belt}: {gains_of(step)}.", Kind.PROMOTED)

    known = known_step(table, step.group, step.belt)
    step = replace(step, slot=known.slot if known else 0)
    if step != known and not character.npc:  # players can read the ladder
        room = step.slot or len(table.ladder) < MOST_STEPS
        require(room, f"A table remembers {MOST_STEPS} steps. Edit the sheet instead.")
        table = replace(table, ladder=rows.put(table.ladder, step))
    return table.with_characters(character)
