"""Fights with joins, exits, knockouts and deletions, watched by a referee with its own notes."""

from random import Random

import pytest

from rules.body.injury import damage, fortitude_test
from rules.fights import fight
from rules.fights.attack import Strike, attack, attacks_left
from rules.sheet.corrections import edit, set_timer
from rules.time.clock import advance
from tests.rules.helpers import order, play, upon
from tests.rules.random_play import any_damage, any_table, attempt, seeded_dice, without


def delete(table, scene, character_id):
    return without(fight.forget_combatant(table, scene, character_id), character_id)


def any_move(rng, table):
    who = rng.choice(list(table.characters.values()))
    if who.dying:
        return (upon(who.id, fortitude_test),)
    if rng.random() < 0.02 and len(table.characters) > 2:
        return (delete, who.id)
    return rng.choice(
        [
            *[(fight.end_turn,)] * 4,
            *[(attack, Strike(target=who, damage=rng.choice([5, any_damage(rng, who)])))] * 5,
            *[(fight.join_fight, [who])] * 2,
            (fight.leave_fight, who),
            (fight.fresh_control_roll,),
            (upon(who.id, damage), any_damage(rng, who), False),
            (upon(who.id, set_timer), "knockout", rng.randint(0, 2)),
            *[(upon(who.id, lambda one, scene: edit(one, scene, hea=110)),)] * 2,
            (advance, rng.randint(1, 3)),
        ]
    )


def awake(table):
    return [key for key in order(table) if table.characters[key].awake]


@pytest.mark.parametrize("seed", range(40))
def test_everyone_awake_gets_one_turn_a_round_in_order_and_the_fight_never_sticks(seed):
    rng = Random(seed)
    table = any_table(rng, size=6)
    table = play(fight.start_fight, table, list(table.characters.values())[:4], seeded_dice(rng))
    acted = {table.fight_turn}
    for _ in range(150):
        move, before = any_move(rng, table), table
        table = attempt(table, move, rng)
        # In a skip, others may wake after the turn has been given out.
        able = awake(table) if move[0] is not advance else []

        if table.fight_round != before.fight_round:
            assert table.fight_round == before.fight_round + 1
            if move[0] is not fight.fresh_control_roll:
                assert set(able) <= acted, "somebody awake was passed over"
            acted = set()
        if table.fight_turn and (not acted or table.fight_turn != before.fight_turn):
            assert table.fight_turn not in acted, "somebody acted twice"
            waiting = [key for key in able if key not in acted]
            assert not waiting or table.fight_turn == waiting[0], "somebody acted out of order"
            assert table.attacks_made == 0
            acted.add(table.fight_turn)

        assert table.fight_turn in (awake(table) or [0]), "the turn is not with somebody awake"
        places = [(c.control, c.tie_rank) for c in table.order]
        assert len(set(places)) == len(places), "a tie was left unsettled"
        if table.fight_turn and not any(table.characters[key].dying for key in order(table)):
            after = play(fight.end_turn, table, seeded_dice(rng))
            assert (after.fight_round, after.fight_turn) != (table.fight_round, table.fight_turn)
            if table.attacks_made > before.attacks_made:
                assert attacks_left(table, table.characters[table.fight_turn]) > 0
    assert table.fight_round > 1
