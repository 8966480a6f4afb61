"""Continuing what a collapse stopped early."""

from rules.core.refusal import require
from rules.core.scene import Scene
from rules.core.table import Table
from rules.core.trip import CAMP, JOURNEY, SKIP
from rules.time import camp, clock, recovering


def resume(table: Table, scene: Scene) -> Table:
    hours = table.trip_hours
    require(hours, "Nothing has stopped early since the clock last moved.")
    if table.trip == SKIP:
        return clock.advance(table, scene, hours)
    if table.trip == CAMP:
        return camp.go_on_camping(table, scene, hours)
    if table.trip == JOURNEY:
        return camp.go_on_journeying(table, scene, hours)
    return recovering.go_on_recovering(table, scene, camp.travellers(table), table.trip, hours)
