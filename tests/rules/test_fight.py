import pytest

from rules.body.injury import damage, fortitude_test
from rules.fights.fight import (
    end_fight,
    end_turn,
    forget_combatant,
    fresh_control_roll,
    join_fight,
    leave_fight,
    stances,
    start_fight,
)
from rules.sheet.corrections import edit, set_timer
from rules.time.clock import advance
from tests.rules.helpers import (
    AKIRA,
    BOTAN,
    CHIYO,
    DAIGO,
    a_character,
    a_fight,
    a_table,
    asked,
    dice,
    order,
    play,
    refused,
    scene_of,
    story,
    the_dead,
    the_dying,
    upon,
)

THREE = (a_character(), a_character(BOTAN), a_character(CHIYO))


def turn(table):
    return table.fight_round, table.fight_turn


def turns(table, count):
    """The turn under way, and those that follow it."""
    seen = [turn(table)]
    while len(seen) < count:
        table = play(end_turn, table)
        seen.append(turn(table))
    return seen


def joined(table, character, *faces):
    return play(join_fight, table.with_characters(character), [character], dice(*faces))


def test_everyone_rolls_1d12_oldest_sheet_first_and_the_highest_acts_first():
    table = play(start_fight, a_table(*THREE), THREE[::-1], dice(1, 12, 5))
    assert (order(table), turn(table)) == ([BOTAN, CHIYO, AKIRA], (1, BOTAN))
    assert asked(start_fight, a_table(*THREE), THREE, dice(1, 12, 5)) == ["player D12"] * 3


def test_a_tie_break_orders_only_that_tie():
    table = play(start_fight, a_table(*THREE), THREE, dice(3, 3, 4, 11, 12))
    assert order(table) == [CHIYO, BOTAN, AKIRA]


def test_ties_are_settled_from_the_top_down_each_completely_before_the_next():
    six = [a_character(id) for id in range(1, 7)]
    control_roll, top_four = (2, 2, 9, 9, 9, 9), (4, 4, 8, 8)
    upper_pair, lower_pair, bottom_pair = (3, 3, 1, 2), (2, 1), (5, 6)
    script = dice(*control_roll, *top_four, *upper_pair, *lower_pair, *bottom_pair)
    assert order(play(start_fight, a_table(*six), six, script)) == [6, 5, 3, 4, 2, 1]


@pytest.mark.parametrize("characters", [(), THREE[:1], THREE[:1] * 2])
def test_a_fight_needs_two_different_combatants(characters):
    with refused("two or more"):
        play(start_fight, a_table(*THREE), characters)


def test_a_combatant_who_is_named_twice_rolls_once():
    table = play(start_fight, a_table(*THREE), [*THREE[:2], THREE[0]], dice(3, 9))
    assert order(table) == [BOTAN, AKIRA]


def test_the_dead_start_no_fight():
    with refused("Botan is dead"):
        a_fight(a_character(), the_dead(BOTAN))


def test_a_campaign_has_one_fight_at_a_time():
    with refused("already under way"):
        play(start_fight, a_fight(*THREE), THREE)


@pytest.mark.parametrize(
    "action",
    [(end_turn,), (end_fight,), (fresh_control_roll,), (join_fight, THREE)],
    ids=lambda action: action[0].__name__,
)
def test_what_needs_a_fight_is_refused_without_one(action):
    rule, *args = action
    with refused("There is no fight"):
        play(rule, a_table(*THREE), *args)


def test_a_round_gives_each_a_turn_and_the_next_keeps_the_order():
    assert turns(a_fight(*THREE[::-1]), 5) == [
        *[(1, CHIYO), (1, BOTAN), (1, AKIRA)],
        *[(2, CHIYO), (2, BOTAN)],
    ]


def test_the_unconscious_are_passed_over():
    table = a_fight(a_character(knockout_hours=1), THREE[1], a_character(CHIYO, hea=5))
    assert turns(table, 2) == [(1, BOTAN), (2, BOTAN)]


def test_someone_who_wakes_in_mid_round_acts_next_if_highest():
    table = play(advance, a_fight(a_character(knockout_hours=1), *THREE[1:]), 1)
    assert turns(table, 4) == [(1, BOTAN), (1, AKIRA), (1, CHIYO), (2, AKIRA)]


def test_a_turn_ends_when_its_combatant_is_no_longer_awake():
    assert turn(play(upon(AKIRA, damage), a_fight(*THREE), 105)) == (1, BOTAN)


def test_with_nobody_awake_it_is_nobodys_turn_until_somebody_wakes():
    table = a_fight(a_character(), a_character(BOTAN, knockout_hours=2))
    table = play(upon(AKIRA, set_timer), table, "knockout", 5)
    assert turn(table) == (1, 0)
    with refused("Nobody in the fight is awake"):
        play(end_turn, table)
    assert turn(play(advance, table, 2)) == (1, BOTAN)


def test_an_action_touches_the_fight_only_if_it_drops_or_wakes_a_combatant():
    table = a_fight(*THREE)
    assert scene_of(upon(CHIYO, damage), table, 105).touched_fight
    assert not scene_of(upon(CHIYO, damage), table, 5).touched_fight


def test_a_fresh_control_roll_starts_a_new_round():
    table = play(fresh_control_roll, play(end_turn, a_fight(*THREE)), dice(5, 1, 9))
    assert turns(table, 4) == [(2, CHIYO), (2, AKIRA), (2, BOTAN), (3, CHIYO)]


def test_a_new_round_is_announced():
    table = play(end_turn, a_fight(*THREE[:2]))
    assert story(end_turn, table) == ["Ends the turn.", "Round 2 begins."]


def test_the_dead_keep_their_line_and_roll_nothing():
    table = a_fight(*THREE).with_characters(the_dead(BOTAN))
    assert turns(table, 3) == [(1, AKIRA), (1, CHIYO), (2, AKIRA)]
    assert order(play(fresh_control_roll, table, dice(1, 11))) == [CHIYO, BOTAN, AKIRA]


def test_someone_who_joins_makes_a_control_roll_and_gets_one_turn_in_the_round():
    table = play(start_fight, a_table(*THREE), THREE[:2], dice(8, 4))
    table = joined(table, THREE[2], 12)
    assert turns(table, 4) == [(1, AKIRA), (1, CHIYO), (1, BOTAN), (2, CHIYO)]


def test_a_newcomers_tie_is_settled_afresh_by_all_with_that_number():
    table = play(start_fight, a_table(*THREE), THREE[:2], dice(8, 8, 9, 2))
    table = joined(table, THREE[2], 8, 1, 7, 4)
    assert order(table) == [BOTAN, CHIYO, AKIRA]
    assert turns(table, 4) == [(1, AKIRA), (1, BOTAN), (1, CHIYO), (2, BOTAN)]


def test_nobody_ties_with_someone_who_has_left():
    table = play(leave_fight, a_fight(*THREE), THREE[1])
    assert order(joined(table, a_character(DAIGO), 11)) == [AKIRA, DAIGO, CHIYO]


def test_nobody_joins_twice():
    with refused("already in the fight"):
        joined(a_fight(*THREE), THREE[0])


def test_joining_a_fight_reveals_a_hidden_npc():
    table = joined(a_fight(*THREE), a_character(DAIGO, npc=True, hidden=True), 1)
    assert table.characters[DAIGO] == a_character(DAIGO, npc=True)


def test_leaving_ends_the_leavers_turn_and_nobody_elses():
    assert turn(play(leave_fight, a_fight(*THREE), THREE[0])) == (1, BOTAN)
    table = play(leave_fight, a_fight(*THREE), THREE[1])
    assert (order(table), turn(table)) == ([AKIRA, CHIYO], (1, AKIRA))


def test_the_unconscious_are_carried_out():
    botan = a_character(BOTAN, hea=5)
    assert story(leave_fight, a_fight(a_character(), botan), botan) == ["Is carried out."]


def test_only_a_combatant_can_leave():
    with refused("not in a fight"):
        play(leave_fight, a_fight(*THREE[:2]), THREE[2])


def test_leaving_and_coming_back_gives_no_second_turn():
    table = joined(play(leave_fight, a_fight(*THREE), THREE[0]), THREE[0], 12)
    assert turns(table, 3) == [(1, BOTAN), (1, CHIYO), (2, AKIRA)]


def test_the_fight_goes_on_when_a_combatant_is_deleted():
    table = play(forget_combatant, a_fight(*THREE), AKIRA)
    assert ([c.slot for c in table.order], turn(table)) == ([BOTAN, CHIYO], (1, BOTAN))


def test_nobody_ends_a_turn_while_a_combatant_owes_a_fortitude_test():
    table = play(upon(CHIYO, damage), a_fight(*THREE), 200)
    for rule, *args in [(end_turn,), (fresh_control_roll,), (leave_fight, table.characters[CHIYO])]:
        with refused("Chiyo is dying"):
            play(rule, table, *args)
    assert turn(play(end_turn, play(upon(CHIYO, fortitude_test), table, dice(1, 2)))) == (1, BOTAN)


def test_someone_dying_outside_the_fight_does_not_hold_it_up():
    table = a_fight(*THREE).with_characters(the_dying(DAIGO))
    assert turn(play(end_turn, table)) == (1, BOTAN)


def test_a_combatant_who_is_brought_back_to_life_takes_turns_again():
    table = play(upon(BOTAN, edit), a_fight(*THREE).with_characters(the_dead(BOTAN)), hea=50)
    assert turns(table, 2) == [(1, AKIRA), (1, BOTAN)]


def test_the_end_of_a_fight_leaves_nothing_behind():
    assert play(end_fight, play(end_turn, a_fight(*THREE))) == a_table(*THREE)


def test_against_one_enemy_those_above_attack_and_those_below_defend():
    enemy, ally = a_character(BOTAN, npc=True), a_character(DAIGO, npc=True, ally=True)
    table = a_fight(THREE[2], enemy, ally, THREE[0])
    assert stances(table) == {CHIYO: "attacking", AKIRA: "defending"}


def test_against_no_enemy_or_several_there_is_no_advice_until_one_is_left():
    assert stances(a_fight(*THREE)) == {}
    table = a_fight(a_character(), a_character(BOTAN, npc=True), a_character(CHIYO, npc=True))
    assert stances(table) == {}
    assert stances(table.with_characters(the_dead(BOTAN, npc=True))) == {AKIRA: "attacking"}


def test_players_may_read_who_rolls_for_control_ends_a_turn_and_leaves():
    npcs = [a_character(npc=True, hidden=True), a_character(BOTAN, npc=True)]
    table = a_fight(*npcs)
    events = [
        *scene_of(start_fight, a_table(*npcs), npcs, dice(2, 1)).events,
        *scene_of(end_turn, table).events,
        *scene_of(leave_fight, table, npcs[1]).events,
    ]
    assert [event.readers == "all" for event in events] == [True] * 5


def test_in_a_long_skip_the_turn_goes_to_whoever_wakes_first():
    table = a_fight(a_character(knockout_hours=3), a_character(BOTAN, knockout_hours=2))
    assert [turn(play(advance, table, hours)) for hours in (1, 5)] == [(1, 0), (1, BOTAN)]
    assert [play(advance, table, hours).hour for hours in (1, 5)] == [9, 13]


def test_a_collapse_stops_the_clock_in_a_fight_where_nobody_is_awake():
    akira, botan = a_character(knockout_hours=5), a_character(BOTAN, hea=5, sheltered=True)
    assert play(advance, a_fight(akira, botan, weather="cold"), 9, dice(2, 2, 1)).hour == 10


def test_the_higher_tie_rolls_again_first():
    four = [*THREE, a_character(DAIGO)]
    scene = scene_of(start_fight, a_table(*four), four, dice(2, 2, 9, 9, 1, 2, 1, 2))
    assert [roll.question.character_id for roll in scene.dice.rolls[4:]] == [3, 4, 1, 2]


@pytest.mark.parametrize(
    "action",
    [(leave_fight, THREE[1]), (forget_combatant, BOTAN), (upon(BOTAN, damage), 105)],
    ids=["leaves", "is deleted", "falls"],
)
def test_a_new_round_starts_when_the_last_to_act_drops_out(action):
    rule, *args = action
    assert turn(play(rule, play(end_turn, a_fight(*THREE[:2])), *args)) == (2, AKIRA)


def test_a_new_round_starts_when_the_only_one_able_has_had_a_turn():
    table = a_fight(a_character(), a_character(BOTAN, hea=5))
    assert turn(play(advance, play(upon(AKIRA, set_timer), table, "knockout", 1), 3)) == (2, AKIRA)
    assert turn(joined(play(leave_fight, table, THREE[0]), THREE[0], 1)) == (2, AKIRA)
