"""Each kind of figure, against many seeded plays of the rule itself."""

from math import sqrt
from random import Random
from statistics import fmean, stdev

import pytest

from rules.body.alcohol import drink
from rules.body.food import eat_favorite
from rules.body.hospital import admit
from rules.body.recovery import rest
from rules.fights.attack import Strike, attack
from rules.odds import choices
from rules.odds.forecast import collapse_chances
from rules.time.clock import advance, advance_to_next
from tests.rules.helpers import (
    AKIRA,
    BOTAN,
    MENU,
    MOCHI,
    PRESET,
    a_character,
    a_fight,
    a_patient,
    a_table,
    an_effect,
    play,
    upon,
)
from tests.rules.random_play import seeded_dice

STANDARD_ERRORS = 4


def simulate(trial, times):
    rng = Random(1)
    return [trial(seeded_dice(rng)) for _ in range(times)]


def assert_chance(chance, results):
    margin = STANDARD_ERRORS * sqrt(chance * (1 - chance) / len(results))
    assert fmean(results) == pytest.approx(float(chance), abs=margin)


def assert_spread(spread, results):
    assert (min(results), max(results)) == (spread.low, spread.high)
    margin = STANDARD_ERRORS * stdev(results) / sqrt(len(results))
    assert fmean(results) == pytest.approx(float(spread.average), abs=margin)


@pytest.mark.parametrize("ties", ["reroll", "player", "gm"])
@pytest.mark.parametrize(("name", "awa"), [("Sake", 3), ("Umeshu", 1), ("Shochu", 1)])
def test_a_cup_takes_hold_and_knocks_out_as_often_as_its_odds_say(name, awa, ties):
    akira, table = a_character(base_awa=awa), a_table(ties=ties)
    stated = choices.drink_odds(akira, table, lambda scene: drink(akira, scene, MENU[name]))
    drinkers = simulate(lambda rolls: play(drink, akira, MENU[name], rolls, at=table), 1_200)
    assert_chance(stated.takes_hold, [one.intoxication for one in drinkers])
    assert_chance(stated.knocks_out, [one.knockout_hours > 0 for one in drinkers])


@pytest.mark.parametrize(
    ("hea", "remedy", "rules"),
    [
        (50, (rest,), {}),
        (3, (rest,), {"rest_wait": 8, "scars": False}),
        (101, (rest,), {}),
        (101, (eat_favorite, MOCHI), {}),
    ],
)
def test_a_remedy_heals_as_much_as_its_odds_say(hea, remedy, rules):
    akira, table, (rule, *args) = a_character(hea=hea), a_table(**rules), remedy
    stated = choices.healing_odds(akira, table, lambda scene: rule(akira, scene, *args))
    gains = simulate(lambda rolls: play(rule, akira, *args, rolls, at=table).hea - hea, 600)
    assert_spread(stated, gains)


@pytest.mark.parametrize("fee", [2, 7])
def test_a_stay_lasts_costs_and_heals_as_its_odds_say(fee):
    table = a_table(a_character(hea=30), hospital_fee=fee)

    def whole_stay(rolls):
        return play(advance_to_next, play(upon(AKIRA, admit), table, rolls))

    stated, ends = choices.stay_odds(table.characters[AKIRA], table), simulate(whole_stay, 400)
    assert_spread(stated.days, [(end.hour - table.hour) / 24 for end in ends])
    assert_spread(stated.fee, [50 - end.characters[AKIRA].hansatsu for end in ends])
    assert {end.characters[AKIRA].hea - 30 for end in ends} == {stated.hea}


@pytest.mark.parametrize(
    ("akira", "rules"),
    [
        (a_character(hea=6, coma_hours=3, intoxication=2, intoxication_hours=4), {}),
        (a_patient(hea=8, hours_left=30, attack_wounds=60), {"scars": False}),
    ],
    ids=["drunk", "in hospital"],
)
def test_coming_round_takes_as_long_as_its_odds_say(akira, rules):
    start = a_table(akira, hour=0, **rules)

    def hours_until_awake(rolls):
        table = start
        while not table.characters[AKIRA].awake:
            table = play(advance_to_next, table, rolls)
        return table.hour

    assert_spread(choices.hours_to_come_round(akira, start), simulate(hours_until_awake, 200))


@pytest.mark.parametrize(
    ("condition", "modifier", "rules"),
    [("Smoke", 0, {"ties": "player"}), ("Stunned", -1, {"ties": "gm"}), ("Invisible", 2, {})],
)
def test_an_attack_hits_as_often_as_its_odds_say(condition, modifier, rules):
    akira, botan = a_character(), a_character(BOTAN, named_effects=(PRESET[condition],))
    table = a_fight(akira, botan, **rules)
    strike = Strike(target=botan, damage=1, action_modifier=modifier)
    hits = simulate(
        lambda rolls: play(attack, table, strike, rolls).characters[BOTAN].hea < 110, 800
    )
    assert_chance(choices.hit_chance(akira, table, strike, reacting=True), hits)


@pytest.mark.parametrize(
    ("akira", "rules"),
    [
        (a_character(), {}),
        (
            a_character(base_sta=4, weather_loss=2),
            {"weather_pass": "all", "odds_and_evens": "even"},
        ),
        (a_character(), {"collapse": "below_zero", "odds_and_evens": "versus", "ties": "gm"}),
        (a_character(hea=0, npc=True, named_effects=an_effect(change_sta=2, hours=4)), {}),
        (a_patient(hours_left=3, collapse="frostbite", weather_loss=2), {}),
    ],
    ids=["default", "a pass gives all", "below zero", "a charm wears off", "a stay ends"],
)
def test_the_weather_fells_as_often_by_each_hour_as_the_forecast_says(akira, rules):
    table = a_table(akira, hour=0, weather="cold", **rules)
    # The clock stops at a collapse, so a skip one hour longer than the forecast dates it.
    stops = simulate(lambda rolls: play(advance, table, 9, rolls).hour, 500)
    forecast = collapse_chances(akira, table, 8)
    assert len(forecast) == 8
    for hour, chance in enumerate(forecast, 1):
        assert_chance(chance, [stop <= hour for stop in stops])
