import pytest

from rules.body import alcohol, food, hospital, recovery, water, weather
from rules.body.injury import damage, fortitude_test
from rules.body.recovery import heal
from rules.sheet import effects, gear, purse
from rules.time import clock
from tests.rules.helpers import (
    BOTAN,
    MOCHI,
    PRESET,
    SAKE,
    SUSHI,
    a_character,
    a_patient,
    a_table,
    an_effect,
    armor,
    asked,
    dice,
    play,
    refused,
    the_dead,
    the_dying,
    wait,
)


@pytest.mark.parametrize(
    ("amount", "hea", "conditions"),
    [
        (1, 109, ()),
        (99, 11, ()),
        (101, 9, ("coma",)),
        (109, 1, ("coma",)),
        (110, 0, ("dying",)),
        (99_999, 0, ("dying",)),
    ],
)
def test_what_follows_damage_depends_on_where_hea_lands(amount, hea, conditions):
    akira = play(damage, a_character(), amount)
    assert (akira.hea, akira.conditions) == (hea, conditions)


def test_exactly_ten_hea_is_a_knockout_of_1d12_hours():
    assert asked(damage, a_character(), 100, dice(12)) == ["player D12"]
    assert play(damage, a_character(), 100, dice(12)).knockout_hours == 12


@pytest.mark.parametrize(("face", "hours"), [(2, 5), (9, 9)])
def test_of_two_knockouts_the_longer_time_stands(face, hours):
    akira = play(damage, a_character(hea=12, knockout_hours=5), 1, dice(face))
    assert (akira.hea, akira.knockout_hours) == (10, hours)


def test_an_attack_on_someone_in_a_coma_does_double_damage():
    assert play(damage, a_character(hea=9), 3).hea == 3


def test_damage_that_is_no_attack_is_never_doubled():
    assert play(damage, a_character(knockout_hours=2), 3, attack=False).hea == 107


def test_a_coma_drops_the_knockout_timer():
    akira = play(damage, a_character(hea=11, knockout_hours=5), 1)
    assert (akira.knockout_hours, akira.coma_hours) == (0, 24)


@pytest.mark.parametrize("out", [{"hea": 12, "knockout_hours": 5}, {"hea": 3, "coma_hours": 7}])
def test_dying_drops_the_knockout_timer_and_the_coma_count(out):
    akira = play(damage, a_character(**out), 50)
    assert (akira.conditions, akira.knockout_hours, akira.coma_hours) == (("dying",), 0, 0)


def test_a_won_fortitude_test_is_a_fresh_coma_at_no_hea():
    assert play(fortitude_test, the_dying(), dice(4, 3)) == a_character(hea=0, coma_hours=24)


def test_a_lost_fortitude_test_is_death():
    assert play(fortitude_test, the_dying(), dice(3, 4)) == the_dead()


def test_only_the_dying_take_a_fortitude_test():
    with refused("owes no Fortitude Test"):
        play(fortitude_test, a_character(hea=0))


@pytest.mark.parametrize(("faces", "fate"), [((6, 1), "coma"), ((1, 6), "dead")])
def test_an_npc_takes_the_fortitude_test_at_once(faces, fate):
    assert play(damage, a_character(npc=True), 200, dice(*faces)).conditions == (fate,)


@pytest.mark.parametrize(
    ("state", "reason"),
    [
        (the_dying(), "is dying"),
        (the_dead(), "is dead"),
        (a_character(hea=50, archived=True), "is archived"),
    ],
    ids=["dying", "dead", "archived"],
)
@pytest.mark.parametrize(
    "action",
    [
        (damage, 1),
        (heal, 1),
        (recovery.rest,),
        (food.eat, SUSHI),
        (food.keep_favorite, MOCHI),
        (food.drop_favorite, MOCHI),
        (alcohol.drink, SAKE),
        (hospital.admit,),
        (hospital.leave_hospital,),
        (water.enter_water,),
        (water.leave_water,),
        (weather.treat,),
        (weather.shelter, True),
        (effects.add_effect, PRESET["Smoke"]),
        (gear.add_item, armor(1)),
        (gear.edit_item, armor(1)),
        (gear.drop_item, armor(1)),
        (gear.wear, armor(1), True),
        (purse.gain, "fame", 1),
        (purse.spend, "ki", 1),
    ],
    ids=lambda action: action[0].__name__,
)
def test_nothing_is_done_by_or_to_the_dying_the_dead_or_the_archived(action, state, reason):
    rule, *args = action
    with refused(reason):
        play(rule, state, *args)


def test_the_clock_stands_still_while_a_fortitude_test_is_owed():
    with refused("until Botan takes the Fortitude Test"):
        play(clock.advance, a_table(a_character(), the_dying(BOTAN)), 1)


def test_a_survivor_who_has_regained_any_hea_gets_a_new_test():
    akira = play(heal, a_character(hea=0), 1)
    assert play(damage, akira, 5).conditions == ("dying",)


def test_a_coma_gives_back_def_points_every_24_hours_from_when_it_began():
    assert [wait(a_character(hea=1), hours).hea for hours in (23, 24, 47, 48)] == [1, 3, 3, 5]


def test_a_coma_day_reads_effective_def_and_gives_at_least_one_point():
    assert wait(a_character(hea=1, named_effects=an_effect(change_def=3)), 24).hea == 6
    assert wait(a_character(hea=1, base_def=0), 24).hea == 2


def test_a_coma_day_never_passes_ten_hea():
    akira = wait(a_character(hea=7, base_def=30), 24, dice(4))
    assert (akira.hea, akira.conditions, akira.knockout_hours) == (10, ("knocked_out",), 4)


def test_more_damage_does_not_restart_the_coma_count():
    assert play(damage, a_character(hea=9, coma_hours=5), 1).coma_hours == 5


def test_healing_short_of_ten_leaves_the_coma_and_its_count():
    assert play(heal, a_character(hea=5, coma_hours=5), 4) == a_character(hea=9, coma_hours=5)


def test_healing_does_not_shorten_a_knockout():
    assert play(heal, a_character(hea=10, knockout_hours=5), 100).knockout_hours == 5


def test_a_character_can_be_awake_at_exactly_ten_hea():
    assert wait(a_character(hea=10, knockout_hours=5), 5) == a_character(hea=10)


def test_death_ends_all_effects_and_timers():
    akira = the_dying(
        **{"intoxication": 2, "intoxication_hours": 3, "rest_wait_hours": 4, "downtime_hours": 5},
        **{"weather_loss": 2, "collapse": "frostbite", "named_effects": an_effect(hours=3)},
        **{"water": "deep", "water_drag": 1, "water_cover": 1},
    )
    assert play(fortitude_test, akira, dice(1, 2)) == the_dead()


def test_the_dead_are_shown_with_their_base_values():
    assert the_dead(scars=1).effective == a_character().base


def test_death_ends_a_hospital_stay():
    akira = play(damage, a_patient(hea=0), 1)
    assert (akira.conditions, akira.stay) == (("dead",), None)
    assert [stay.ended for stay in akira.hospital_stays] == ["died"]


def test_death_ends_a_coma():
    assert play(damage, a_character(hea=0), 1) == the_dead()
