"""The Control Roll, which orders a fight (Player book, p. 64)."""

from collections.abc import Iterable

from rules.core.character import Character
from rules.core.dice import require_few_ties
from rules.core.events import Readers
from rules.core.frozen import replace
from rules.core.scene import Scene
from rules.core.table import Combatant, Table


def with_combatants(table: Table, changed: Iterable[Combatant]) -> Table:
    by_id = {combatant.slot: combatant for combatant in (*table.combatants, *changed)}
    return replace(table, combatants=tuple(by_id[key] for key in sorted(by_id)))


def roll_control(table: Table, scene: Scene, who: Iterable[int]) -> Table:
    """Those named roll 1D12 for their place. Whoever then shares a number settles it afresh."""
    faces = _roll(scene, [table.characters[key] for key in sorted(who)], "Control Roll")
    table = with_combatants(
        table,
        (replace(c, control=faces[c.slot]) for c in table.combatants if c.slot in faces),
    )
    for number in sorted(set(faces.values()), reverse=True):
        tied = {c.slot: c for c in table.combatants if c.control == number and not c.left}
        living = [table.characters[key] for key in tied if not table.characters[key].dead]
        order = _settle_tie(scene, living)
        order += [key for key in tied if key not in order]
        table = with_combatants(
            table, (replace(tied[key], tie_rank=rank) for rank, key in enumerate(order))
        )
    return table


def _settle_tie(scene: Scene, tied: list[Character]) -> list[int]:
    """From the top down, each tie completely before the next."""
    order: list[int] = []
    unsettled = [(tied, 0)]
    while unsettled:
        group, ties = unsettled.pop()
        if len(group) == 1:
            order.append(group[0].id)
            continue
        require_few_ties(ties)
        faces = _roll(scene, group, "Tie-break")
        for number in sorted(set(faces.values())):
            unsettled.append(([one for one in group if faces[one.id] == number], ties + 1))
    return order


def _roll(scene: Scene, characters: list[Character], reason: str) -> dict[int, int]:
    faces = {}
    for character in characters:
        faces[character.id] = face = scene.roll(character, 12, reason)
        scene.tell(character, f"{reason}: {face}.", to=Readers.ALL)
    return faces
