"""Named effects and fight conditions (Player book, pp. 76–77)."""

from collections.abc import Callable

from rules.core import rows
from rules.core.belongings import FRIGHTENED, RESTRAINED, STUNNED, NamedEffect
from rules.core.character import Character
from rules.core.frozen import replace
from rules.core.limits import MOST_EFFECTS
from rules.core.needs import require_active, require_living
from rules.core.refusal import require
from rules.core.scene import Scene
from rules.core.words import changes_text, duration, folded, signed

PRESETS = (
    NamedEffect(name="Snow on the ground", change_mov=-1),
    NamedEffect(name="Smoke", change_ste=1),
    NamedEffect(name="Heavy smoke", change_ste=3),
    NamedEffect(name=FRIGHTENED, own_actions=-3),
    NamedEffect(name="Knocked down", own_actions=-3, attackers=2),
    NamedEffect(name=RESTRAINED, attackers=2),
    NamedEffect(name=STUNNED, attackers=2),
    NamedEffect(name="Invisible", attackers=-2, own_reactions=2),
)


BEYOND_THE_NUMBERS = {
    folded(FRIGHTENED): "attribute tests −3",
    folded(RESTRAINED): "MOV tests −3, nothing raises MOV",
    folded(STUNNED): "fails STR and MOV tests",
}


def how_long(effect: NamedEffect) -> str:
    return effect.until or f"for {duration(effect.hours)}"


def describe(effect: NamedEffect) -> str:
    in_a_fight = {
        "own Actions": effect.own_actions,
        "own Reactions": effect.own_reactions,
        "attackers": effect.attackers,
    }
    parts = [changes_text(effect.changes)]
    parts += [f"{whose} {signed(change)}" for whose, change in in_a_fight.items() if change]
    parts.append(BEYOND_THE_NUMBERS.get(folded(effect.name), ""))
    return ", ".join(filter(None, parts)) or "no change to the numbers"


def add_effect(character: Character, scene: Scene, effect: NamedEffect) -> Character:
    """A preset's name alone brings its numbers. Smoke does not stack on smoke."""
    require_living(character)
    preset = rows.named(PRESETS, effect.name)
    if preset and not (effect.changes or effect.is_fight_condition):
        effect = replace(preset, hours=effect.hours, rounds=effect.rounds)
    twin = rows.named(character.named_effects, effect.name)
    if not twin:
        return edit_effect(character, scene, replace(effect, slot=0))
    _require_a_time(character, scene, effect)
    longer = max(effect, twin, key=lambda one: one.lasting)
    effect = replace(effect, slot=twin.slot, hours=longer.hours, rounds=longer.rounds)
    again = edit_effect(character, scene, effect)
    return scene.tell(again, "Given again, it takes the new numbers and the longer time.")


def _require_a_time(character: Character, scene: Scene, effect: NamedEffect) -> None:
    require(not (effect.hours and effect.rounds), "An effect lasts hours or rounds, not both.")
    require(
        not effect.rounds or any(one.id == character.id for one in scene.table.took_part),
        f"Rounds are counted in a fight, and {character.name} is in none.",
    )


def edit_effect(character: Character, scene: Scene, effect: NamedEffect) -> Character:
    require_active(character)
    _require_a_time(character, scene, effect)
    effects = rows.put_named(character.named_effects, effect, MOST_EFFECTS, "effects")
    text = f"{effect.name}: {describe(effect)}, {how_long(effect)}."
    return scene.tell(replace(character, named_effects=effects), text)


def end_effect(character: Character, scene: Scene, effect: NamedEffect) -> Character:
    require_active(character)
    return _end(character, scene, effect)


def count_rounds(character: Character, scene: Scene, left_of: Callable[[int], int]) -> Character:
    """Each effect that lasts rounds has `left_of` its rounds left, and ends at 0."""
    for effect in character.named_effects:
        if effect.rounds and (left := left_of(effect.rounds)):
            effects = rows.put(character.named_effects, replace(effect, rounds=left))
            character = replace(character, named_effects=effects)
        elif effect.rounds:
            character = _end(character, scene, effect)
    return character


def out_of_the_fight(character: Character, scene: Scene) -> Character:
    """What lasts only as long as a fight is over."""
    return count_rounds(replace(character, fight_damage=0), scene, lambda rounds: 0)


def _end(character: Character, scene: Scene, effect: NamedEffect) -> Character:
    effects = rows.without(character.named_effects, effect)
    return scene.tell(replace(character, named_effects=effects), f"{effect.name} ends.")


def as_in_the_book(npc: Character) -> Character:
    """As a player has to reckon with it: the conditions in plain sight, at the book's numbers."""
    seen = (rows.named(PRESETS, one.name) for one in npc.named_effects if one.is_fight_condition)
    return replace(npc, reaction_modifier=0, named_effects=tuple(filter(None, seen)))
