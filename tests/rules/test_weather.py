import pytest

from rules.body.weather import set_safe, set_weather, shelter, treat
from rules.time.clock import advance
from tests.rules.helpers import (
    AKIRA,
    a_character,
    a_patient,
    a_table,
    an_effect,
    armor,
    asked,
    dice,
    play,
    refused,
    wait,
)


def frostbitten(**changes):
    return a_character(hea=97, collapse="frostbite", weather_loss=2, **changes)


def test_the_gm_sets_the_weather_the_shelter_and_whether_the_place_is_safe():
    assert play(set_weather, a_table(), "cold") == a_table(weather="cold")
    assert play(set_safe, a_table(), False) == a_table(safe=False)
    assert play(shelter, a_character(), True) == a_character(sheltered=True)
    assert play(shelter, a_character(sheltered=True), False) == a_character()


def test_odd_is_a_pass_and_even_a_failure():
    hours = [wait(a_character(), 1, dice(face), weather="heat") for face in range(1, 7)]
    assert [akira.effective["sta"] for akira in hours] == [2, 1, 2, 1, 2, 1]


def test_a_pass_gives_back_one_point():
    akira = wait(a_character(base_sta=5, weather_loss=3), 1, dice(1), weather="cold")
    assert akira.effective["sta"] == 3


@pytest.mark.parametrize("state", [{"knockout_hours": 5}, {"hea": 5}])
def test_the_unconscious_roll_too(state):
    assert wait(a_character(**state), 1, dice(2), weather="cold").weather_loss == 1


@pytest.mark.parametrize(
    ("akira", "weather"),
    [
        (a_character(base_sta=5, weather_loss=3), "mild"),
        (a_character(base_sta=5, weather_loss=3, sheltered=True), "cold"),
        (a_character(base_sta=5, weather_loss=3, npc=True, hidden=True), "cold"),
        (a_patient(base_sta=5, weather_loss=3), "heat"),
    ],
    ids=["mild", "sheltered", "hidden", "in hospital"],
)
def test_an_hour_out_of_the_weather_rolls_nothing_and_gives_everything_back(akira, weather):
    assert wait(akira, 1, weather=weather).effective["sta"] == 5


@pytest.mark.parametrize(("weather", "name"), [("heat", "heat_exhaustion"), ("cold", "frostbite")])
def test_losing_the_last_stamina_is_a_collapse_with_1d20_damage(weather, name):
    table = a_table(a_character(base_sta=1), weather=weather)
    assert asked(advance, table, 1, dice(2, 20)) == ["player D6", "player D20"]
    akira = play(advance, table, 1, dice(2, 20)).characters[AKIRA]
    assert akira == a_character(base_sta=1, hea=90, collapse=name, weather_loss=1)


def test_with_no_stamina_to_take_a_failure_takes_none_and_still_fells():
    akira = wait(a_character(base_sta=0), 1, dice(2, 1), weather="cold")
    assert (akira.conditions, akira.weather_loss) == (("frostbite",), 0)


def test_with_no_stamina_a_pass_fells_nobody():
    assert wait(a_character(base_sta=0), 1, dice(1), weather="cold").conditions == ()


def test_the_damage_of_a_collapse_is_no_attack():
    akira = a_character(base_sta=1, knockout_hours=5, items=(armor(5),))
    assert wait(akira, 1, dice(2, 7), weather="cold").hea == 103


@pytest.mark.parametrize(
    ("faces", "condition"), [((10, 3), "knocked_out"), ((11,), "coma"), ((20,), "dying")]
)
def test_the_damage_of_a_collapse_is_an_injury_like_any_other(faces, condition):
    akira = wait(a_character(hea=20, base_sta=1), 1, dice(2, *faces), weather="cold")
    assert set(akira.conditions) == {"frostbite", condition}


def test_the_collapsed_have_no_movement_whatever_else_applies():
    assert frostbitten(named_effects=an_effect(change_mov=50)).effective["mov"] == 0


@pytest.mark.parametrize("weather", ["mild", "cold"])
def test_the_collapsed_roll_no_more_and_time_alone_does_not_help_them(weather):
    assert wait(frostbitten(), 100, weather=weather) == frostbitten()


def test_a_doctor_ends_the_collapse_and_the_deductions_and_heals_nothing():
    assert play(treat, frostbitten()) == a_character(hea=97)
    assert play(treat, a_character(weather_loss=1)) == a_character()
    assert play(treat, a_character(collapse="frostbite")) == a_character()


def test_a_doctor_has_nothing_to_treat_in_someone_whom_the_weather_spared():
    with refused("unharmed by the weather"):
        play(treat, a_character(hea=50))
