import pytest

from rules.core.belongings import Item
from rules.fights.attack import (
    Strike,
    action_modifiers,
    attack,
    attacks_left,
    reaction_modifiers,
    reactions_left,
    require_a_target,
    targets,
)
from rules.fights.fight import end_fight, end_turn, leave_fight
from tests.rules.helpers import (
    AKIRA,
    BOTAN,
    CHIYO,
    PRESET,
    a_character,
    a_fight,
    a_table,
    an_effect,
    armor,
    dice,
    order,
    play,
    refused,
    scene_of,
    story,
)

KATANA = Item(slot=1, name="Katana", kind="weapon", attack_points=8, ki_cost=3)
TIGER_CLAW = Item(slot=2, name="Tiger claw", kind="technique", attack_points=12, ki_cost=10)


def duel(akira=None, botan=None, **settings):
    return a_fight(a_character(**akira or {}), a_character(BOTAN, **botan or {}), **settings)


def striking(target=BOTAN, damage=10, **details):
    def rule(table, scene):
        return attack(
            table, scene, Strike(target=table.characters[target], damage=damage, **details)
        )

    return rule


def strike(table, *faces, **details):
    return play(striking(**details), table, dice(*faces))


def hea(table):
    return table.characters[BOTAN].hea


def test_the_attacker_rolls_action_then_the_defender_reaction_and_a_tie_is_rolled_again():
    rolls = scene_of(striking(), duel(), dice(3, 3, 4, 3)).dice.rolls
    assert [roll.question[:5] for roll in rolls] == [
        (6, "player", AKIRA, "Akira", "Action"),
        (6, "player", BOTAN, "Botan", "Reaction"),
    ] * 2
    assert [roll.question.context for roll in rolls[1:3]] == ["", "Again, after a tie"]
    assert hea(strike(duel(), 3, 3, 4, 3)) == 100


@pytest.mark.parametrize(
    ("akira", "botan", "details", "edge"),
    [
        ({}, {}, {"action_modifier": 2}, 2),
        ({}, {}, {"reaction_modifier": 2}, -2),
        ({}, {"reaction_modifier": 1}, {"reaction_modifier": 2}, -3),
        ({"named_effects": (PRESET["Frightened"],)}, {}, {"action_modifier": 1}, -2),
        ({"named_effects": (PRESET["Knocked down"],)}, {}, {}, -3),
        ({"named_effects": (PRESET["Invisible"], PRESET["Stunned"])}, {}, {}, 0),
        ({}, {"named_effects": (PRESET["Frightened"],)}, {}, 0),
        ({}, {"named_effects": (PRESET["Knocked down"],)}, {}, 2),
        ({}, {"named_effects": (PRESET["Restrained"],)}, {}, 2),
        ({}, {"named_effects": (PRESET["Stunned"],)}, {}, 2),
        ({}, {"named_effects": (PRESET["Invisible"],)}, {}, -4),
    ],
)
def test_modifiers_and_conditions_shift_the_roll(akira, botan, details, edge):
    tie = (1, 1 + edge) if edge > 0 else (1 - edge, 1)
    one_better = (tie[0] + 1, tie[1])
    assert hea(strike(duel(akira, botan), *tie, *one_better, **details)) == 100


@pytest.mark.parametrize(
    ("botan", "details", "left"),
    [
        ({}, {"react": False}, 100),
        ({"npc": True, "reacts": False}, {}, 100),
        ({"base_def": 0}, {}, 100),
        ({"intoxication": 2, "intoxication_hours": 1}, {}, 100),
        ({"knockout_hours": 1}, {}, 90),
    ],
)
def test_a_defender_who_cannot_or_will_not_react_is_hit_with_no_roll(botan, details, left):
    table = strike(duel(botan=botan), **details)
    assert (hea(table), table.combatant(BOTAN).reactions_used) == (left, 0)


def test_a_defender_has_def_reactions_in_each_attackers_turn():
    table = a_fight(a_character(base_sta=4), a_character(CHIYO), a_character(BOTAN))
    left = []
    for faces in [(6, 1), (1, 6), (), ()]:
        table = strike(table, *faces)
        left.append(reactions_left(table.characters[BOTAN], table.combatant(BOTAN)))
    assert (left, hea(table), table.fight_turn) == ([1, 0, 0, 2], 80, CHIYO)


def test_a_turn_allows_as_many_attacks_as_sta_and_ends_with_the_last():
    table = strike(duel(), 6, 1)
    assert [attacks_left(table, one) for one in table.characters.values()] == [1, 2]
    assert table.fight_turn == AKIRA
    table = strike(table, 6, 1)
    assert (table.fight_turn, attacks_left(table, table.characters[BOTAN])) == (BOTAN, 2)


def test_with_no_stamina_there_is_no_attack_but_the_turn_can_be_ended():
    table = duel({"weather_loss": 2})
    with refused("no STA left"):
        strike(table)
    assert play(end_turn, table).fight_turn == BOTAN


def test_stamina_lost_in_mid_turn_leaves_no_attacks():
    table = strike(duel(), 6, 1).with_characters(a_character(base_sta=0))
    with refused("no STA left"):
        strike(table)


def test_a_failed_first_attack_ends_the_turn_and_a_new_control_roll_sets_the_place():
    table = strike(duel(), 1, 6, 3)
    assert (hea(table), order(table), table.fight_turn) == (110, [BOTAN, AKIRA], BOTAN)
    table = play(end_turn, table)
    assert (table.fight_round, table.fight_turn) == (2, BOTAN)


def test_a_new_control_roll_that_ties_is_settled_by_all_with_that_number():
    assert order(strike(duel(), 1, 6, 11, 2, 5)) == [BOTAN, AKIRA]
    assert order(strike(duel(), 1, 6, 11, 5, 2)) == [AKIRA, BOTAN]


def test_a_later_miss_costs_only_that_attack():
    table = strike(strike(duel({"base_sta": 3}), 6, 1), 1, 6)
    assert (hea(table), table.fight_turn, table.attacks_made) == (100, AKIRA, 2)


def test_a_hit_is_less_the_armor_where_it_is_aimed():
    table = duel(botan={"items": (armor(3), armor(7, "head", "Kabuto", 2))})
    assert (hea(strike(table, 6, 1)), hea(strike(table, 6, 1, aim="head"))) == (103, 107)


def test_a_hit_that_armor_stops_is_still_no_failed_attack():
    table = strike(duel(botan={"items": (armor(50),)}), 6, 1)
    assert (hea(table), table.fight_turn) == (110, AKIRA)


def test_a_hit_is_an_attack_wound():
    assert strike(duel(), 6, 1).characters[BOTAN].attack_wounds == 10


def test_nobody_attacks_while_a_combatant_owes_a_fortitude_test():
    table = strike(a_fight(*map(a_character, (AKIRA, BOTAN, CHIYO))), 6, 1, damage=200)
    with refused("Botan is dying"):
        strike(table, target=CHIYO)


def test_a_felled_npc_takes_its_test_as_part_of_the_attack_and_the_dead_are_no_target():
    table = strike(duel(botan={"npc": True}), 6, 1, 2, 5, damage=200)
    with refused("Botan is dead"):
        strike(table)


def test_the_target_is_somebody_else_in_the_fight():
    with refused("other than the attacker"):
        strike(duel(), target=AKIRA)
    with refused("Botan is not in the fight"):
        strike(play(leave_fight, duel(), a_character(BOTAN)))


def test_the_damage_is_strength_plus_attack_points_plus_a_techniques_bonus_and_at_least_one():
    strong, target = a_character(named_effects=an_effect(change_str=1)), a_character(BOTAN)
    arms = ({"weapon": KATANA}, {}, {"weapon": KATANA, "technique": TIGER_CLAW})
    assert [Strike(target=target, **one).damage_by(strong) for one in arms] == [
        13,
        5,
        13 + TIGER_CLAW.attack_points,
    ]
    assert Strike(target=target).damage_by(a_character(base_str=0)) == 1


def test_a_technique_goes_with_a_weapon_but_not_with_another():
    assert strike(duel(), 6, 1, weapon=KATANA, technique=TIGER_CLAW).characters[AKIRA].ki == 14
    with refused("one technique"):
        strike(duel(), weapon=TIGER_CLAW, technique=TIGER_CLAW)


def test_a_technique_spends_its_ki_even_on_a_miss_and_a_weapon_spends_none():
    assert strike(duel(), 1, 6, 3, weapon=TIGER_CLAW).characters[AKIRA].ki == 14
    assert strike(duel(), 6, 1, weapon=KATANA).characters[AKIRA].ki == 24
    with refused("takes 10 Ki"):
        strike(duel({"ki": 9}), weapon=TIGER_CLAW)


def for_players(scene):
    told = (event for event in scene.events if event.readers != "gm")
    return [(event.text, [roll.face for roll in event.rolls]) for event in told]


def test_players_read_the_outcome_and_their_own_die_and_nothing_of_an_npcs():
    table = duel(botan={"npc": True, "reaction_modifier": 1})
    scene = scene_of(striking(weapon=KATANA, by_player=True), table, dice(4, 3, 6, 2))
    assert for_players(scene) == [("Attacks Botan with Katana. A hit for 10 before armor.", [4])]
    assert "Action 6 against Reaction 2 + 1, after 1 tie" in scene.events[0].text


def test_a_player_rolls_an_action_whether_or_not_an_npc_can_react():
    table = duel(botan={"npc": True, "base_def": 0})
    scene = scene_of(striking(by_player=True), table, dice(4, 99, 99))
    assert for_players(scene) == [("Attacks Botan. A hit for 10 before armor.", [4])]


def test_a_player_is_asked_for_no_die_of_an_npcs():
    table = duel(botan={"npc": True, "base_def": 0, "hea": 10})
    rolls = scene_of(striking(by_player=True), table, dice(4, 7)).dice.rolls
    assert [roll.typed for roll in rolls[:3]] == [True, False, False]


def test_only_the_gm_attacks_a_players_character():
    with refused("Only the GM"):
        strike(duel(), by_player=True)


@pytest.mark.parametrize(
    ("target", "told"),
    [({"items": (armor(4),)}, "a hit for 12."), ({"knockout_hours": 2}, "a hit for 32.")],
)
def test_a_hit_is_told_at_what_it_came_to(target, told):
    faces = () if "knockout_hours" in target else (6, 1)
    assert story(striking(damage=16), duel(botan=target), dice(*faces))[0].endswith(told)


def test_targets_are_the_other_side_first_and_for_a_player_only_npcs():
    table = a_fight(a_character(), a_character(BOTAN), a_character(CHIYO, npc=True))
    assert [one.id for one in targets(table, by_player=False)] == [CHIYO, BOTAN]
    assert require_a_target(table, by_player=True).id == AKIRA
    assert targets(a_table(), by_player=False) == []
    with refused("nobody in the fight"):
        require_a_target(duel(), by_player=True)


def test_a_miss_is_told_to_all_and_touches_its_target():
    scene = scene_of(striking(), duel(), dice(1, 6, 3))
    assert scene.touched == {AKIRA, BOTAN}
    assert [event.readers == "all" for event in scene.events if event.character_id == AKIRA] == [
        True
    ] * 3
    assert "Fends off Akira." in [event.text for event in scene.events]


def test_the_end_of_a_fight_sums_up_the_damage_even_of_those_who_left():
    table = strike(strike(duel({"base_sta": 4}), 6, 1), 1, 6)
    table = play(leave_fight, strike(table, damage=5), a_character(BOTAN))
    assert story(end_fight, table) == [
        "The fight ended in round 1.",
        "Dealt 15 damage and took 0.",
        "Dealt 0 damage and took 15.",
    ]
    assert play(end_fight, table).attacks_made == 0


@pytest.mark.parametrize("faces", [(6, 1), (1, 6, 3)], ids=["a last attack", "a first miss"])
def test_an_attack_that_ends_the_last_turn_starts_a_new_round(faces):
    table = strike(play(end_turn, duel(botan={"base_sta": 1})), *faces, target=AKIRA)
    assert (table.fight_round, table.fight_turn) == (2, AKIRA)


def test_each_modifier_is_named_and_none_is_zero():
    akira = a_character(named_effects=(PRESET["Frightened"], PRESET["Smoke"]))
    botan = a_character(BOTAN, named_effects=(PRESET["Invisible"], PRESET["Smoke"]))
    assert action_modifiers(akira, botan) == {"Frightened": -3, "Target invisible": -2}
    assert reaction_modifiers(botan) == {"Invisible": 2}


def test_of_an_npcs_attack_players_get_their_own_reaction():
    scene = scene_of(striking(), duel({"npc": True}), dice(4, 2))
    assert for_players(scene)[0] == ("Attacks Botan. A hit.", [2])


def test_a_miss_is_told_as_a_miss():
    told = story(striking(reaction_modifier=-1), duel(), dice(1, 6, 3))
    assert told[0] == "Attacks Botan. Action 1 against Reaction 6 − 1: a miss."
