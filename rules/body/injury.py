"""Damage, the Fortitude Test and death (Player book, p. 64)."""

from rules.body.falling import at_deaths_door, comatose, knock_out
from rules.body.timers import TIMERS
from rules.body.water import ashore
from rules.core.belongings import Item
from rules.core.character import Character
from rules.core.events import Kind
from rules.core.frozen import replace
from rules.core.limits import KNOCKOUT_HEA, TALLY
from rules.core.needs import require_active, require_living
from rules.core.refusal import require
from rules.core.scene import Scene


def damage(
    character: Character, scene: Scene, amount: int, attack: bool = True, aim: str = "chest"
) -> Character:
    require_living(character)
    if attack:
        amount = blow(character, scene, amount, aim)
    return lose_health(character, scene, amount, attack=attack)


def armor_on(character: Character, part: str) -> Item | None:
    """Pieces never add up, so only the best one counts (GM book, p. 33)."""
    pieces = (i for i in character.items if i.kind == "armor" and i.worn and i.body_part == part)
    return max(pieces, key=lambda piece: piece.rating, default=None)


def force_of(character: Character, amount: int, aim: str) -> int:
    """What an attack comes to: less armor, then doubled against the unconscious."""
    piece = armor_on(character, aim)
    return max(0, amount - (piece.rating if piece else 0)) * (1 if character.awake else 2)


def blow(character: Character, scene: Scene, amount: int, aim: str) -> int:
    force = force_of(character, amount, aim)
    if piece := armor_on(character, aim):
        scene.tell(character, f"{piece.name} stops {min(amount, piece.rating):,} of {amount:,}.")
    if force and not character.awake:
        scene.tell(character, "Unconscious, so the attack does double damage.")
    return force


def lose_health(character: Character, scene: Scene, amount: int, *, attack: bool) -> Character:
    if not amount:
        return scene.tell(character, "No damage.")
    lost = min(amount, character.hea)
    wounds = character.attack_wounds + (lost if attack else 0)
    hurt = replace(character, hea=character.hea - lost, attack_wounds=wounds)
    if scene.table.combatant(hurt.id):
        hurt = replace(hurt, fight_damage=min(hurt.fight_damage + lost, TALLY[1]))
    scene.tell(hurt, f"Takes {amount:,} damage.", Kind.HURT)
    if hurt.hea > KNOCKOUT_HEA:
        return hurt
    if hurt.hea == KNOCKOUT_HEA:
        return knock_out(hurt, scene, "Knocked out")
    if hurt.hea > 0 and hurt.in_coma:
        return scene.tell(hurt, "Still in a coma.")
    if hurt.hea > 0:
        return scene.tell(comatose(hurt), "Falls into a coma.", Kind.COMATOSE)
    if not lost and scene.table.injury_at_zero == "death":
        return die(hurt, scene, "Injured again at 0 HEA, and dies.")
    hurt = at_deaths_door(hurt)
    if hurt.npc:
        return fortitude_test(hurt, scene)
    return scene.tell(hurt, "Dying: a Fortitude Test decides.", Kind.DYING)


def fortitude_test(character: Character, scene: Scene) -> Character:
    require_active(character)
    require(character.dying, f"{character.name} owes no Fortitude Test.")
    test = scene.against_gm(character, 6, "Fortitude Test")
    rolled = f"Fortitude {test.first} against the GM's {test.second}{test.aside}"
    if test.won:
        return scene.tell(comatose(character), f"{rolled}: lives, in a coma.", Kind.SURVIVED)
    return die(character, scene, f"{rolled}: dies.")


def die(character: Character, scene: Scene, text: str) -> Character:
    for timer in TIMERS:
        character = timer.stopped_by_death(character)
    dead = replace(ashore(character), dead=True, dying=False, weather_loss=0, collapse="")
    return replace(scene.tell(dead, text, Kind.DIED), downtime_hours=0)
