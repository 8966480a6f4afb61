"""Going down: a knockout, a coma, and death's door (Player book, p. 64)."""

from rules.core.character import Character
from rules.core.events import Kind
from rules.core.frozen import replace
from rules.core.scene import Scene
from rules.core.words import HOURS_IN_A_DAY, duration

KNOCKOUT_HOURS = "Hours knocked out"


def knock_out(
    character: Character, scene: Scene, how: str, kind: Kind = Kind.KNOCKED_OUT
) -> Character:
    hours = max(character.knockout_hours, scene.roll(character, 12, KNOCKOUT_HOURS))
    return scene.tell(
        replace(character, knockout_hours=hours), f"{how} for {duration(hours)}.", kind
    )


def comatose(character: Character) -> Character:
    """A coma that is under way keeps its count."""
    hours = character.coma_hours or HOURS_IN_A_DAY
    return replace(character, coma_hours=hours, knockout_hours=0, dying=False)


def at_deaths_door(character: Character) -> Character:
    return replace(character, dying=True, coma_hours=0, knockout_hours=0)
