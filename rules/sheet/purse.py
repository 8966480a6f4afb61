"""Gaining, spending and handing over Hansatsu, Ki, experience, fame and infamy."""

from typing import Any

from rules.core.character import Character
from rules.core.events import Kind
from rules.core.frozen import replace
from rules.core.needs import in_range, require_living
from rules.core.refusal import require
from rules.core.scene import Scene
from rules.core.table import Table

RESOURCES = {
    "hansatsu": "Hansatsu",
    "ki": "Ki",
    "experience": "experience",
    "fame": "fame",
    "infamy": "infamy",
}


def gain(
    character: Character, scene: Scene, resource: str, amount: int, reason: str = ""
) -> Character:
    require_living(character)
    character = _change(character, scene, resource, amount, reason)
    return replace(character, ki_max=max(character.ki_max, character.ki))  # Ki is earned


def spend(
    character: Character, scene: Scene, resource: str, amount: int, reason: str = ""
) -> Character:
    require_living(character)
    held, what = getattr(character, resource), RESOURCES[resource]
    require(
        amount <= held,
        f"That takes {amount:,} {what}, and {character.name} has {held:,}.",
        f"Too little {what}",
    )
    return _change(character, scene, resource, -amount, reason)


def give_money(table: Table, scene: Scene, giver: Character, to: Character, amount: int) -> Table:
    require_someone_else(giver, to)
    return table.with_characters(
        spend(giver, scene, "hansatsu", amount, f"handed to {known_as(to)}"),
        gain(to, scene, "hansatsu", amount, f"from {known_as(giver)}"),
    )


def recipients(table: Table, giver: Character) -> list[Character]:
    others = (one for one in table.characters.values() if one.id != giver.id and not one.npc)
    return [one for one in others if one.on_the_clock and not one.dying]


def require_someone_else(giver: Character, to: Character) -> None:
    require(giver.id != to.id, f"{giver.name} can only give to someone else.")


def known_as(one: Character) -> str:
    """Either side of a gift, as the other's line names them. Players read it, so no hidden NPC."""
    return "a stranger" if one.hidden else one.name


def _change(character: Character, scene: Scene, resource: str, by: int, reason: str) -> Character:
    value: Any = in_range(character, resource, getattr(character, resource) + by)
    text = f"{'Gains' if by > 0 else 'Spends'} {abs(by):,} {RESOURCES[resource]}"
    changed = replace(character, **{resource: value})
    return scene.tell(
        changed,
        f"{text}: {reason}" if reason else f"{text}.",
        Kind.GAINED if by > 0 else Kind.SPENT,
    )
