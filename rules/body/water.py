"""Fast and deep water (GM book, pp. 39–40)."""

from rules.core.character import WATERS, Character
from rules.core.frozen import replace
from rules.core.needs import require_living, require_not, require_out_of_hospital
from rules.core.scene import Scene


def enter_water(
    character: Character, scene: Scene, fast: bool = False, deep: bool = False
) -> Character:
    require_living(character)
    require_out_of_hospital(character)
    drag = cover = 0
    if fast:
        drag += scene.roll(character, 4, "MOV lost to fast water") + 2
    if deep:
        drag += scene.roll(character, 4, "MOV lost to deep water")
        cover = scene.roll(character, 4, "AWA lost and STE gained in deep water")
    water = WATERS[fast + 2 * deep]
    effects = f"−{drag} MOV" if drag else "no effect"
    if cover:
        effects += f", −{cover} AWA, +{cover} STE"
    wet = replace(character, water=water, water_drag=drag, water_cover=cover)
    return scene.tell(wet, f"In {water} water: {effects}.")


def leave_water(character: Character, scene: Scene) -> Character:
    require_living(character)
    require_not(character, not character.water, "not in water")
    return scene.tell(ashore(character), "Back on land.")


def ashore(character: Character) -> Character:
    return replace(character, water="", water_drag=0, water_cover=0)
