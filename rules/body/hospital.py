"""Medical attention (Player book, p. 64)."""

from rules.body.recovery import regain
from rules.body.water import ashore
from rules.core import rows
from rules.core.belongings import HospitalStay
from rules.core.character import Character
from rules.core.events import Kind
from rules.core.frozen import replace
from rules.core.needs import in_range, require_living, require_not, require_out_of_hospital
from rules.core.scene import Scene
from rules.core.words import HOURS_IN_A_DAY

DAYS = "Days in hospital"


def admit(character: Character, scene: Scene) -> Character:
    """1D12 × 2 days, paid for at the door. Nobody is turned away for want of money."""
    require_living(character)
    require_out_of_hospital(character)
    well = character.hea == character.hea_max and not character.collapse
    require_not(character, well, "at full health")
    require_not(character, scene.table.combatant(character.id), "in a fight")
    days = 2 * scene.roll(character, 12, DAYS)
    stay = HospitalStay(
        started_hour=scene.hour_of(character),
        days=days,
        fee=days * scene.table.hospital_fee,
        hours_left=days * HOURS_IN_A_DAY,
    )
    patient = replace(
        ashore(character),
        hansatsu=in_range(character, "hansatsu", character.hansatsu - stay.fee),
        hospital_stays=rows.put(character.hospital_stays, stay),
    )
    return scene.tell(
        patient, f"Admitted for {days} days, at a fee of {stay.fee:,} Hansatsu.", Kind.ADMITTED
    )


def leave_hospital(character: Character, scene: Scene) -> Character:
    require_living(character)
    require_not(character, not character.stay, "not in hospital")
    left = update_stay(character, ended="left_early")
    return scene.tell(left, "Leaves hospital early, with no healing and no refund.")


def discharge(character: Character, scene: Scene) -> Character:
    cured = replace(
        update_stay(character, hours_left=0, ended="completed"),
        coma_hours=0,
        knockout_hours=0,
        collapse="",
        weather_loss=0,
    )
    scene.tell(cured, "Discharged from hospital at full health.", Kind.DISCHARGED)
    missing = cured.hea_max - cured.hea
    return regain(cured, scene, missing) if missing else cured


def update_stay(character: Character, hours_left: int | None = None, ended: str = "") -> Character:
    stay = character.hospital_stays[-1]
    stay = replace(
        stay, hours_left=stay.hours_left if hours_left is None else hours_left, ended=ended
    )
    return replace(character, hospital_stays=rows.put(character.hospital_stays, stay))
