"""A character who leaves one table, with its clock and its fight, and comes to another."""

from rules.body.timers import REST_WAIT
from rules.core.events import Kind, Readers
from rules.core.frozen import replace
from rules.core.limits import HOSPITAL_STAY
from rules.core.scene import Scene
from rules.core.table import Table
from rules.core.words import duration
from rules.fights.fight import forget_combatant
from rules.sheet.effects import out_of_the_fight


def depart(table: Table, scene: Scene, character_id: int, text: str) -> Table:
    one = scene.tell(table.characters[character_id], text, Kind.LEFT, Readers.ALL)
    if one.downtime_hours:
        scene.tell(one, f"{duration(one.downtime_hours)} of downtime go unspent.")
    table = forget_combatant(table, scene, character_id)
    one = table.characters[character_id]
    return table.with_characters(
        replace(out_of_the_fight(one, scene), downtime_hours=0, sheltered=False)
    )


def arrive(table: Table, scene: Scene, character_id: int, text: str, own_hour: int) -> Table:
    """It was `own_hour` where they came from, and their past is dated anew by this clock."""
    one, (earliest, latest) = table.characters[character_id], HOSPITAL_STAY["started_hour"]
    stays = tuple(
        replace(
            stay, started_hour=max(earliest, min(latest, stay.started_hour + table.hour - own_hour))
        )
        for stay in one.hospital_stays
    )
    one = scene.tell(replace(one, hospital_stays=stays), text, Kind.JOINED)
    if one.rest_wait_hours > table.rest_wait:  # this table's house rule holds from now on
        one = REST_WAIT.set(one, scene, table.rest_wait)
    return table.with_characters(one)


def change_hands(table: Table, scene: Scene, character_id: int, player_name: str) -> Table:
    scene.tell(table.characters[character_id], f"Is now played by {player_name}.")
    return table
