"""How an encounter is likely to go, from playing it over and over by the rules themselves."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rules.body.injury import fortitude_test
from rules.core.character import Character
from rules.core.dice import Dice
from rules.core.frozen import replace
from rules.core.refusal import require
from rules.core.scene import Scene
from rules.core.table import Table
from rules.fights import attack, fight

MOST_ROUNDS = 50
MOST_BLOWS = 2_500  # in one run
TACTICS = (
    "Each attacks the awake opponent with the least HEA, with their best weapon and no Ki, and "
    f"never the fallen. A run ends when one side has nobody awake, or after {MOST_ROUNDS} rounds."
)


class Run(NamedTuple):
    """How it went for the party."""

    wins: bool
    falls: bool
    dies: bool
    rounds: int


def runs(
    table: Table,
    party: Sequence[Character],
    creatures: Sequence[Character],
    roller: Callable[[int], int],
) -> Iterator[Run]:
    """As many as are taken, from the party's present state. Any fight under way is ignored."""
    first_id = max(table.characters, default=0) + 1
    cast = [*party, *(replace(one, id=key) for key, one in enumerate(creatures, first_id))]
    stage = replace(
        table,
        characters={one.id: replace(one, hidden=False) for one in cast},
        combatants=(),
        fight_round=0,
        fight_turn=0,
        attacks_made=0,
        downtime=False,
    )
    ours = {one.id for one in party} | {one.id for one in cast if one.ally}
    while True:
        yield _run(stage, [one.id for one in party], ours, roller)


def _run(stage: Table, party: list[int], ours: set[int], roller: Callable[[int], int]) -> Run:
    def afresh(table: Table) -> Scene:  # or it would keep every die and sentence
        return Scene(table, Dice(roller=roller))

    table = fight.start_fight(stage, afresh(stage), list(stage.characters.values()))
    weapons = {key: attack.best_weapon(one) for key, one in stage.characters.items()}
    rounds, blows = 1, 0
    while table.fight_round <= MOST_ROUNDS and (up := table.up):
        side = up.id in ours
        foes = [one for key, one in table.characters.items() if (key in ours) != side and one.awake]
        if not foes:
            break
        rounds, blows = table.fight_round, blows + 1
        require(blows <= MOST_BLOWS, f"A forecast plays fights of up to {MOST_BLOWS:,} attacks.")
        if not attack.attacks_left(table, up):
            table = fight.end_turn(table, afresh(table))
            continue
        strike = attack.Strike(target=min(foes, key=lambda one: one.hea), weapon=weapons[up.id])
        table = attack.attack(table, afresh(table), strike)
        if (struck := table.characters[strike.target.id]).dying:
            table = table.with_characters(fortitude_test(struck, afresh(table)))

    sides_awake = {key in ours for key, one in table.characters.items() if one.awake}
    pairs = [(stage.characters[key], table.characters[key]) for key in party]
    return Run(
        wins=sides_awake == {True},
        falls=any(was.awake and not now.awake for was, now in pairs),
        dies=any(now.dead for _, now in pairs),
        rounds=rounds,
    )
