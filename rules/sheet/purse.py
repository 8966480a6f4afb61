"""Gaining, spending and handing over Hansatsu, Ki, experience, fame and infamy."""

from collections.abc import Sequence
from typing import Any

from rules.core.character import Character
from rules.core.events import Kind
from rules.core.frozen import replace
from rules.core.needs import in_range, require_active, require_living
from rules.core.party import ids_of
from rules.core.refusal import require
from rules.core.scene import Scene
from rules.core.table import Table
from rules.core.words import as_a_sentence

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
    return receive(character, scene, resource, amount, reason)


def receive(
    character: Character, scene: Scene, resource: str, amount: int, reason: str
) -> Character:
    character = _change(character, scene, resource, amount, reason)
    return replace(character, ki_max=max(character.ki_max, character.ki))  # Ki is earned


def spend(
    character: Character, scene: Scene, resource: str, amount: int, reason: str = ""
) -> Character:
    require_living(character)
    return part_with(character, scene, resource, amount, reason)


def part_with(
    character: Character, scene: Scene, resource: str, amount: int, reason: str
) -> Character:
    held, what = getattr(character, resource), RESOURCES[resource]
    require(
        amount <= held,
        f"That takes {amount:,} {what}, and {character.name} has {held:,}.",
        f"Too little {what}",
    )
    return _change(character, scene, resource, -amount, reason)


def give_money(
    table: Table, scene: Scene, giver: Character, to: Character, amount: int, by_gm: bool = False
) -> Table:
    require_someone_else(giver, to)
    require_a_giver(giver, by_gm)
    return table.with_characters(
        part_with(giver, scene, "hansatsu", amount, f"handed to {known_as(to)}"),
        gain(to, scene, "hansatsu", amount, f"from {known_as(giver)}"),
    )


def require_a_giver(giver: Character, by_gm: bool) -> None:
    """The GM can take from the dead."""
    (require_active if by_gm and giver.dead else require_living)(giver)


def share_out(
    table: Table,
    scene: Scene,
    characters: Sequence[Character],
    amount: int,
    giver: Character | None = None,
    reason: str = "",
) -> Table:
    """Equally among the living, and odd coins one each in order."""
    keys = [key for key in ids_of(characters) if table.characters[key].on_the_clock]
    require(keys, "There is nobody living to share it among.")
    if giver:
        require_a_giver(giver, by_gm=True)
        table = table.with_characters(part_with(giver, scene, "hansatsu", amount, "shared out"))
    each, odd = divmod(amount, len(keys))
    shares = ((table.characters[key], each + (place < odd)) for place, key in enumerate(keys))
    why = reason or f"a share of {amount:,}"
    return table.with_characters(
        *(receive(one, scene, "hansatsu", share, why) for one, share in shares if share)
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
    verb = "Gains" if by > 0 else "Spends" if character.awake else "Loses"
    text = f"{verb} {abs(by):,} {RESOURCES[resource]}"
    changed = replace(character, **{resource: value})
    return scene.tell(
        changed,
        as_a_sentence(f"{text}: {reason}" if reason else text),
        Kind.GAINED if by > 0 else Kind.SPENT,
    )
