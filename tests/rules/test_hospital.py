import pytest

from rules.body.hospital import admit, leave_hospital
from rules.body.injury import damage
from rules.body.recovery import heal
from rules.body.water import enter_water
from rules.core.belongings import HospitalStay
from rules.fights.fight import start_fight
from tests.rules.helpers import (
    AKIRA,
    BOTAN,
    a_character,
    a_fight,
    a_patient,
    a_table,
    asked,
    dice,
    play,
    refused,
    stats,
    upon,
    wait,
)


def test_a_stay_is_twice_1d12_days_and_is_paid_on_admission():
    akira = play(admit, a_character(hea=50), dice(3), at=a_table(hour=30))
    assert akira.stay == HospitalStay(slot=1, started_hour=30, days=6, fee=12, hours_left=144)
    assert (akira.hea, akira.hansatsu, akira.conditions) == (50, 38, ("in_hospital",))
    assert asked(admit, a_character(hea=50), dice(3)) == ["player D12"]


def test_nobody_is_turned_away_for_want_of_money():
    assert play(admit, a_character(hea=50, hansatsu=1), dice(12)).hansatsu == -47


def test_a_fee_cannot_take_a_debt_out_of_range():
    debtor = a_character(hea=50, hansatsu=-999_995)
    assert play(admit, debtor, dice(1)).hansatsu == -999_999
    with refused("must stay from -999,999"):
        play(admit, debtor, dice(2))


@pytest.mark.parametrize(
    ("akira", "reason"), [(a_character(), "at full health"), (a_patient(), "in hospital")]
)
def test_the_healthy_and_those_already_there_are_not_admitted(akira, reason):
    with refused(reason):
        play(admit, akira)


def test_nobody_is_admitted_from_a_fight():
    with refused("in a fight"):
        play(upon(AKIRA, admit), a_fight(a_character(hea=50), a_character(BOTAN)))


def test_a_collapse_is_admitted_even_at_full_health_and_the_stay_ends_it():
    akira = play(admit, a_character(collapse="frostbite", weather_loss=2), dice(1))
    assert stats(wait(akira, 47), "STA MOV") == (0, 0)
    assert (stats(wait(akira, 48), "STA MOV"), wait(akira, 48).conditions) == ((2, 3), ())


def test_admission_takes_the_character_out_of_the_water():
    akira = play(admit, a_character(hea=50, water="deep", water_drag=2, water_cover=1), dice(1))
    assert (akira.water, akira.effects) == ("", ())


def test_a_patient_cannot_enter_water_or_join_a_fight():
    with refused("in hospital"):
        play(enter_water, a_patient())
    pair = [a_patient(), a_character(BOTAN)]
    with refused("in hospital"):
        play(start_fight, a_table(*pair), pair)


def test_a_patient_can_be_hurt_and_healed_and_the_stay_goes_on():
    akira = play(heal, play(damage, a_patient(), 10, attack=False), 70)
    assert akira == a_patient(hea=110)


def test_timers_and_coma_days_go_on_in_hospital():
    akira = wait(a_patient(hea=1, intoxication=1, intoxication_hours=2), 24)
    assert (akira.hea, akira.intoxication, akira.stay.hours_left) == (3, 0, 24)


@pytest.mark.parametrize("state", [{"hea": 9, "coma_hours": 1}, {"hea": 10, "knockout_hours": 9}])
def test_a_completed_stay_ends_a_coma_or_a_knockout_with_no_roll(state):
    akira = wait(a_patient(hours_left=1, **state), 1)
    assert (akira.hea, akira.conditions) == (110, ())
    assert [(stay.ended, stay.hours_left) for stay in akira.hospital_stays] == [("completed", 0)]


def test_wounds_that_a_stay_heals_leave_scars():
    assert wait(a_patient(attack_wounds=60), 48).scars == 1


def test_leaving_early_gives_no_healing_and_no_refund():
    akira = play(leave_hospital, wait(a_patient(), 47))
    assert (akira.hea, akira.hansatsu, akira.conditions) == (50, 50, ())
    assert wait(akira, 10).hea == 50


def test_only_a_patient_can_leave_hospital():
    with refused("not in hospital"):
        play(leave_hospital, a_character())


def test_every_stay_is_kept():
    akira = play(admit, play(leave_hospital, a_patient()), dice(2), at=a_table(hour=20))
    akira = play(admit, play(damage, wait(akira, 96), 1), dice(1), at=a_table(hour=116))
    assert akira.stay.started_hour == 116
    stays = wait(akira, 1).hospital_stays
    assert [(s.started_hour, s.days, s.fee, s.hours_left, s.ended) for s in stays] == [
        (8, 2, 4, 48, "left_early"),
        (20, 4, 8, 0, "completed"),
        (116, 2, 4, 47, ""),
    ]
