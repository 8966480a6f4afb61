"""What is true of every table that play can reach. A file that comes in must agree."""

import re
from collections.abc import Iterator

from rules.core.belongings import BODY_PARTS
from rules.core.frozen import replace
from rules.core.limits import MOST_STEPS
from rules.core.table import Table
from rules.core.trip import CAMP, EATERS, HOSPITAL, JOURNEY, REST, SKIP
from rules.sheet.consistency import contradictions, menu_contradictions


def table_contradictions(table: Table) -> Iterator[str]:
    places, everyone = table.combatants, table.characters.values()
    fighting = {place.slot for place in places if not place.gone_as}
    truths = {
        "only an NPC is hidden": all(one.npc or not one.hidden for one in everyone),
        "combatants go with a fight": bool(table.fight_round or not places),
        "those in a fight are at the table": fighting <= table.characters.keys(),
        "those who are gone have left the fight": all(one.left for one in places if one.gone_as),
        "the turn is a combatant's": bool(
            table.combatant(table.fight_turn) or not table.fight_turn
        ),
        "an attack aims at a part of the body": all(place.aim in BODY_PARTS for place in places),
        "a trip is a skip, camp, journey, rest or hospital": (
            table.trip in (SKIP, CAMP, JOURNEY, REST, HOSPITAL)
        ),
        "a trip's party is ids with spaces between": bool(
            re.fullmatch(r"([0-9]{1,16}( |$))*", table.trip_party)
        ),
        "in camp the hurt eat, or all, or none": table.camp_eat in EATERS,
        f"a table remembers {MOST_STEPS} steps": len(table.ladder) <= MOST_STEPS,
    }
    yield from (truth for truth, holds in truths.items() if not holds)
    yield from menu_contradictions(table.menu)
    for one in everyone:
        effects = tuple(replace(effect, rounds=0) for effect in one.named_effects)  # here they may
        problems = contradictions(replace(one, named_effects=effects))
        yield from (f"for {one.name}, {problem}" for problem in problems)
