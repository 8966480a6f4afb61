"""Attribute tests (Player book, p. 60; GM book, p. 27)."""

from rules.core.belongings import FRIGHTENED, RESTRAINED, STUNNED
from rules.core.character import Character
from rules.core.events import Kind
from rules.core.needs import require_awake
from rules.core.scene import Scene
from rules.core.words import label, signed


def hindrances(character: Character, attribute: str) -> dict[str, int]:
    """What conditions take off a test of this attribute."""
    applying = (FRIGHTENED, RESTRAINED) if attribute == "mov" else (FRIGHTENED,)
    return {condition: -3 for condition in applying if character.suffers(condition)}


def roll_attribute(
    character: Character, scene: Scene, attribute: str, modifier: int = 0
) -> Character:
    require_awake(character)
    scene.title = f"{label(attribute)} test"
    if attribute in ("str", "mov") and character.suffers(STUNNED):
        return scene.tell(character, "Fails, being stunned.", Kind.TESTED)
    face, value = scene.roll(character, 6, scene.title), character.effective[attribute]
    hindered = hindrances(character, attribute)
    parts = [f"{face} + {label(attribute)} {value}", *[signed(modifier)] * bool(modifier)]
    parts += [f"{name.lower()} {signed(change)}" for name, change in hindered.items()]
    total = signed(face + value + modifier + sum(hindered.values())).removeprefix("+")
    return scene.tell(character, f"Total {total}: {', '.join(parts)}.", Kind.TESTED)
