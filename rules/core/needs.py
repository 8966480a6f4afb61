"""What many actions need of a character, each with its refusal."""

from rules.core.character import Character
from rules.core.limits import CHARACTER
from rules.core.refusal import Refused, require
from rules.core.words import label


def require_not(character: Character, condition: object, state: str, advice: str = "") -> None:
    if condition:
        raise Refused(f"{character.name} is {state}. {advice}".strip(), state.capitalize())


def require_active(character: Character) -> None:
    require_not(character, character.archived, "archived", "Bring the sheet back first.")


def require_living(character: Character) -> None:
    require_active(character)
    require_not(character, character.dead, "dead")
    require_not_dying(character)


def require_not_dying(character: Character) -> None:
    require_not(character, character.dying, "dying", "The Fortitude Test comes first.")


def require_awake(character: Character) -> None:
    require_living(character)
    require_not(character, character.in_coma, "in a coma")
    require_not(character, character.knockout_hours, "knocked out")


def require_out_of_hospital(character: Character) -> None:
    require_not(character, character.stay, "in hospital")


def in_range(character: Character, field: str, value: int) -> int:
    low, high = CHARACTER[field]
    require(
        low <= value <= high,
        f"That would take {character.name}'s {label(field)} to {value:,}, "
        f"and it must stay from {low:,} to {high:,}.",
    )
    return value
