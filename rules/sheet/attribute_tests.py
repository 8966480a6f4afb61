"""Attribute tests (Player book, p. 60; GM book, p. 27)."""

from rules.core.character import Character
from rules.core.events import Kind
from rules.core.needs import require_awake
from rules.core.scene import Scene
from rules.core.words import label, signed


def roll_attribute(
    character: Character, scene: Scene, attribute: str, modifier: int = 0
) -> Character:
    require_awake(character)
    scene.title = f"{label(attribute)} test"
    face, value = scene.roll(character, 6, scene.title), character.effective[attribute]
    extra = f", {signed(modifier)}" if modifier else ""
    return scene.tell(
        character,
        f"Total {face + value + modifier}: {face} + {label(attribute)} {value}{extra}.",
        Kind.TESTED,
    )
