"""Regaining health by rest, by a coma's days or by other means (Player book, pp. 64 and 77)."""

from rules.body.falling import knock_out
from rules.core.character import Character
from rules.core.events import Kind
from rules.core.frozen import replace
from rules.core.limits import CHARACTER, KNOCKOUT_HEA
from rules.core.needs import require_living, require_not, require_out_of_hospital
from rules.core.refusal import require
from rules.core.scene import Scene
from rules.core.table import Table
from rules.core.words import HOURS_IN_A_DAY, count, duration, short_duration

HEA_FOR_A_SCAR = 50
REST = "Rest"
REST_DIE, HEA_TO_A_PIP = 8, 2


def heal(character: Character, scene: Scene, amount: int) -> Character:
    require_living(character)
    return regain(character, scene, amount)


def regain(character: Character, scene: Scene, amount: int, how: str = "Regains") -> Character:
    gain = min(amount, character.hea_max - character.hea)
    healed = replace(character, hea=character.hea + gain)
    if gain == amount:
        scene.tell(healed, f"{how} {gain:,} HEA.", Kind.HEALED)
    else:
        scene.tell(
            healed,
            f"{how} {gain:,} HEA of a possible {amount:,}, and is at full health.",
            Kind.HEALED,
        )
    healed = _mend_wounds(healed, scene, gain)
    if healed.in_coma and healed.hea >= KNOCKOUT_HEA:
        return knock_out(
            replace(healed, coma_hours=0), scene, "The coma ends. Knocked out", Kind.OUT_OF_COMA
        )
    return healed


def _mend_wounds(character: Character, scene: Scene, gain: int) -> Character:
    """Healing counts against attack wounds first, and each 50 HEA of them leaves a scar."""
    mended = min(gain, character.attack_wounds)
    character = replace(character, attack_wounds=character.attack_wounds - mended)
    if not scene.table.scars:
        return character
    new_scars, toward_next = divmod(character.mended_wounds + mended, HEA_FOR_A_SCAR)
    scars = min(character.scars + new_scars, CHARACTER["scars"][1])
    character = replace(character, scars=scars, mended_wounds=toward_next)
    if new_scars:
        scene.tell(
            character,
            f"The wounds leave {count(new_scars, 'scar')}: −{new_scars} PhB.",
            Kind.SCARRED,
        )
    return character


def require_safe_place(character: Character, table: Table) -> None:
    advice = "A rest needs a safe place."
    require_not(character, table.combatant(character.id), "in a fight", advice)
    require_not(character, character.water, "in water", advice)
    exposed = character.exposed_to(table.weather)
    require_not(character, exposed, f"out in the {table.weather}", "A rest needs shelter.")
    require(table.safe, f"This place is marked unsafe. {advice}", "Not safe here")


def rest(character: Character, scene: Scene) -> Character:
    """A nap in a safe place restores 1D8 × 2 HEA."""
    require_living(character)
    require_out_of_hospital(character)
    require_not(character, character.hea == character.hea_max, "at full health")
    require_safe_place(character, scene.table)
    wait = character.rest_wait_hours
    require(
        not wait,
        f"{character.name} can rest again in {duration(wait)}.",
        f"Again in {short_duration(wait)}",
    )
    rested = replace(character, rest_wait_hours=scene.table.rest_wait)
    amount = HEA_TO_A_PIP * scene.roll(character, REST_DIE, REST)
    return regain(rested, scene, amount, "Rests and regains")


def coma_day(character: Character, scene: Scene) -> Character:
    """Each day gives back DEF points (our ruling: at least 1), never past 10."""
    gain = min(max(1, character.effective["def"]), KNOCKOUT_HEA - character.hea)
    character = replace(character, coma_hours=HOURS_IN_A_DAY)
    return regain(character, scene, gain, "A day in the coma gives back")
