"""Named effects and fight conditions (Player book, pp. 76–77)."""

from dataclasses import replace

from rules.core import rows
from rules.core.belongings import NamedEffect
from rules.core.character import Character
from rules.core.limits import MOST_EFFECTS
from rules.core.needs import require_active, require_living
from rules.core.scene import Scene
from rules.core.words import changes_text, duration, signed

PRESETS = (
    NamedEffect(name="Snow on the ground", change_mov=-1),
    NamedEffect(name="Smoke", change_ste=1),
    NamedEffect(name="Heavy smoke", change_ste=3),
    NamedEffect(name="Frightened", own_actions=-3),
    NamedEffect(name="Knocked down", own_actions=-3, attackers=2),
    NamedEffect(name="Restrained", attackers=2),
    NamedEffect(name="Stunned", attackers=2),
    NamedEffect(name="Invisible", attackers=-2, own_reactions=2),
)


def describe(effect: NamedEffect) -> str:
    in_a_fight = {
        "own Actions": effect.own_actions,
        "own Reactions": effect.own_reactions,
        "attackers": effect.attackers,
    }
    parts = [changes_text(effect.changes)]
    parts += [f"{whose} {signed(change)}" for whose, change in in_a_fight.items() if change]
    return ", ".join(filter(None, parts)) or "no change to the numbers"


def add_effect(character: Character, scene: Scene, effect: NamedEffect) -> Character:
    """A preset's name alone brings its numbers. Smoke does not stack on smoke."""
    require_living(character)
    preset = rows.named(PRESETS, effect.name)
    if preset and not (effect.changes or effect.is_fight_condition):
        effect = replace(preset, hours=effect.hours)
    twin = rows.named(character.named_effects, effect.name)
    return edit_effect(character, scene, replace(effect, slot=twin.slot if twin else 0))


def edit_effect(character: Character, scene: Scene, effect: NamedEffect) -> Character:
    require_active(character)
    effects = rows.put_named(character.named_effects, effect, MOST_EFFECTS, "effects")
    until = f"for {duration(effect.hours)}" if effect.hours else "until removed"
    text = f"{effect.name}: {describe(effect)}, {until}."
    return scene.tell(replace(character, named_effects=effects), text)


def end_effect(character: Character, scene: Scene, effect: NamedEffect) -> Character:
    require_active(character)
    effects = rows.without(character.named_effects, effect)
    return scene.tell(replace(character, named_effects=effects), f"{effect.name} ends.")
