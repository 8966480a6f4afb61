"""Rolling up a character (Player book, p. 98), and the words that a sheet offers."""

from typing import Any

from rules.core.character import Character
from rules.core.events import Kind
from rules.core.frozen import replace
from rules.core.limits import ATTRIBUTES
from rules.core.scene import Scene
from rules.core.words import label
from rules.sheet.corrections import set_hea

STARTING_HANSATSU = (60, 50, 15, 75, 20, 100, 50, 45)
GROUPS = (
    *("Katsunoka", "Kurai Hitokage", "Kushihara", "Musuko No Sento No", "Nakatashi"),
    *("Sanzo", "Takashiro", "Tominogoshi", "Uchitori", "Yakama"),
)


WRITTEN_DOWN = (
    *("name", "hea_max", "ki_max", "hansatsu", "experience", "fame", "infamy", "scars"),
    *("group", "discipline", "belt", "first_quirk", "second_quirk", "abilities"),
    *("npc", "ally", "reacts", "reaction_modifier", "favorite_foods", "withheld_foods", "items"),
    *("reward_experience", "reward_ki"),
)


def blank(name: str) -> Character:
    return Character(name=name, hea=100, hea_max=100)


def roll_up(character: Character, scene: Scene) -> Character:
    hea = 100 + scene.roll(character, 20, "HEA")
    character = scene.tell(replace(character, hea=hea, hea_max=hea), f"HEA {hea}")
    base: dict[str, Any] = {}
    for key in ATTRIBUTES:
        base[f"base_{key}"] = face = scene.roll(character, 8 if key == "car" else 4, label(key))
        scene.tell(character, f"{label(key)} {face}")
    ki = 2 * scene.roll(character, 20, "Ki")
    scene.tell(character, f"Ki {ki}")
    hansatsu = STARTING_HANSATSU[scene.roll(character, 8, "Hansatsu") - 1]
    character = replace(character, ki=ki, ki_max=ki, hansatsu=hansatsu, **base)
    return scene.tell(character, f"{hansatsu} Hansatsu", Kind.ROLLED_UP)


def write_down(character: Character, scene: Scene) -> Character:
    """A typed sheet rolls nothing, but its HEA may mean a coma or an owed test."""
    return scene.tell(set_hea(character, character.hea), "The sheet is written down.")


def fresh(character: Character) -> Character:
    """As they were written down: whole, sober and dry, with all on their sheet that lasts."""
    kept = (*WRITTEN_DOWN, *(f"base_{key}" for key in ATTRIBUTES))
    values = {name: getattr(character, name) for name in kept}
    lasting = tuple(one for one in character.named_effects if not (one.hours or one.rounds))
    return Character(hea=character.hea_max, ki=character.ki_max, named_effects=lasting, **values)
