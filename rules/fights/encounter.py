"""Starting a prepared encounter."""

from collections.abc import Sequence

from rules.core.character import Character
from rules.core.events import Kind, Readers
from rules.core.scene import Scene
from rules.core.table import Table
from rules.fights.fight import able_to_join, start_fight


def ready_party(table: Table) -> list[Character]:
    return [one for one in able_to_join(table) if not (one.enemy or one.hidden)]


def start_encounter(
    table: Table,
    scene: Scene,
    party: Sequence[Character],
    creatures: Sequence[Character],
    briefing: str,
) -> Table:
    """Its `creatures` have just been made, hidden. Its name and notes stay the GM's."""
    scene.announce(briefing, to=Readers.GM)
    for one in creatures:
        scene.tell(one, "Comes with the encounter.", Kind.BROUGHT_IN)
    return start_fight(table, scene, [*party, *creatures])
