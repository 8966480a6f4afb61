"""Camps, journeys and recovery: the worked examples, and each against its steps by hand."""

import random
from dataclasses import fields, replace
from fractions import Fraction

import pytest

from rules.body import hospital, recovery, weather
from rules.core.belongings import Item
from rules.core.dice import Dice
from rules.core.events import Kind
from rules.core.party import for_one
from rules.core.refusal import Refused
from rules.core.scene import Scene
from rules.core.trip import Camping, Trip
from rules.fights import fight
from rules.odds import convalescence
from rules.odds.chance import outcomes
from rules.odds.forecast import collapse_chances, journey_chances
from rules.sheet import gear
from rules.time import camp, clock, downtime, recovering
from rules.time.resuming import resume
from rules.time.tables import arrive
from tests.rules.helpers import (
    AKIRA,
    BOTAN,
    a_character,
    a_patient,
    a_table,
    an_effect,
    dice,
    play,
    refused,
    scene_of,
    story,
    the_dead,
)

USUAL = Camping()


def onigiri(quantity, slot=1):
    return Item(slot=slot, name="Onigiri", kind="dish", hea=3, quantity=quantity)


def the_road(*others, food=1, weather="cold", hour=8, **changes):
    akira = a_character(**{"hea": 80, "items": (onigiri(food),) * bool(food), **changes})
    return a_table(akira, *others, weather=weather, hour=hour, rest_wait=8, scars=False)


def everyone(table):
    return list(table.characters.values())


def in_downtime(hours, **changes):
    return play(downtime.grant_downtime, the_road(**changes), hours)


def test_a_camp_shelters_feeds_and_rests_until_six():
    table = the_road(food=2, hour=20)
    hours = camp.hours_until_daybreak(table)
    after = play(camp.camp, table, everyone(table), hours, USUAL, dice(5))
    akira = after.characters[AKIRA]

    assert (akira.hea, akira.items, after.hour) == (93, (onigiri(1),), 30)
    assert (akira.sheltered, akira.rest_wait_hours, after.trip_hours) == (False, 0, 0)


@pytest.mark.parametrize(("hour", "hours"), [(5, 1), (6, 24), (7, 23), (29, 1)])
def test_the_next_daybreak(hour, hours):
    assert camp.hours_until_daybreak(a_table(hour=hour)) == hours


def test_a_journey_stops_at_a_collapse_and_is_continued_from_there():
    table = the_road()
    told = scene_of(camp.journey, table, everyone(table), 2, 2, USUAL, dice(2, 1, 4, 2, 2, 7))
    stopped, akira = told.table, told.table.characters[AKIRA]

    assert (stopped.hour - 8, akira.collapse, akira.hea) == (26, "frostbite", 84)
    assert (stopped.trip_hours, akira.sheltered) == (22, False)
    assert [event.text for event in told.events] == [
        "Day 1: Eats Onigiri. Rests. HEA 91.",
        "Day 2: Collapses with frostbite.",
        "Takes 7 damage.",
        "Weather: −2 STA, now 0.",
        "The clock stopped early, 22 hours short: a collapse.",
    ]
    assert sorted(roll.face for roll in told.hourly_rolls[AKIRA]) == [1, 2, 2, 2, 4]

    done = play(resume, stopped, dice(3))
    akira = done.characters[AKIRA]
    assert (done.hour - 8, akira.collapse, akira.hea, done.trip_hours) == (48, "frostbite", 90, 0)


def test_days_that_go_alike_share_a_line_and_a_patient_stays_behind():
    table = the_road(a_patient(BOTAN, hours_left=500), food=0, weather="mild", hea=105)
    assert story(camp.journey, table, everyone(table), 9, 10, USUAL, dice(8)) == [
        "Day 1: No meal: no food in the pack. Rests. HEA 110.",
        "Days 1–9: Stays behind, in hospital.",
        "Days 2–9: Is at full health, and needs no rest.",
    ]


def test_the_dish_that_has_been_there_longest_is_eaten():
    soba = Item(slot=1, name="Soba", kind="dish", hea=6)
    table = the_road(items=(soba, onigiri(1, slot=2)))
    after = play(camp.camp, table, everyone(table), 1, Camping(rest=False))
    assert after.characters[AKIRA].items == (onigiri(1, slot=2),)


@pytest.mark.parametrize("move", [clock.advance, downtime.grant_downtime])
def test_a_plain_skip_can_be_continued_until_the_clock_moves_otherwise(move):
    stopped = play(clock.advance, the_road(), 13, dice(2, 2, 1))
    assert (stopped.trip_hours, play(resume, stopped).hour) == (11, 21)
    with refused("Nothing has stopped early"):
        play(resume, play(move, stopped, 1))


def test_a_camp_that_is_continued_does_not_eat_or_rest_again():
    table = the_road(food=2)
    stopped = play(camp.camp, table, everyone(table), 10, Camping(sheltered=False), dice(2, 2, 1))
    done = play(resume, stopped)
    assert (done.hour, done.characters[AKIRA].hea) == (18, 82)


def test_rest_until_healed_in_downtime():
    table = in_downtime(72)
    told = scene_of(downtime.recover, table, table.characters[AKIRA], "rest", dice(8, 5, 3))
    akira = told.table.characters[AKIRA]
    assert (akira.hea, akira.downtime_hours) == (110, 56)
    assert [event.text for event in told.events] == [
        "Rests 3 times in 16 hours. Is at full health."
    ]


@pytest.mark.parametrize(("hours", "faces", "left"), [(15, (1, 1), 7), (16, (1, 1, 1), 0)])
def test_resting_stops_before_the_hours_would_run_out(hours, faces, left):
    table = in_downtime(hours)
    after = play(downtime.recover, table, table.characters[AKIRA], "rest", dice(*faces))
    assert after.characters[AKIRA].downtime_hours == left


def test_hours_too_few_for_the_next_rest_are_kept():
    table = in_downtime(3, rest_wait_hours=5)
    assert story(downtime.recover, table, table.characters[AKIRA], "rest") == [
        "The hours do not reach to a rest. Has 80 of 110 HEA."
    ]


@pytest.mark.parametrize(("hours", "result"), [(168, (110, 42, 72)), (24, (80, 42, 0))])
def test_the_whole_hospital_stay_in_downtime(hours, result):
    table = in_downtime(hours)
    after = play(downtime.recover, table, table.characters[AKIRA], "hospital", dice(2))
    akira = after.characters[AKIRA]
    assert (akira.hea, akira.hansatsu, akira.downtime_hours) == result


def test_ending_a_downtime_can_rest_the_hurt_and_says_how_each_stands():
    table = play(downtime.grant_downtime, the_road(a_character(BOTAN), the_dead(3)), 168)
    doings = {BOTAN: "Trains."}
    assert story(downtime.end_downtime, table, True, doings, dice(8, 8)) == [
        "Rests. Is at full health.",
        "Trains. Is at full health.",
    ]
    assert story(downtime.end_downtime, table)[0] == "Lets the hours go by. Has 80 of 110 HEA."


def test_how_one_stands_includes_what_rest_does_not_mend():
    table = in_downtime(1, hea=2, coma_hours=9, collapse="heat_exhaustion")
    assert story(downtime.end_downtime, table) == [
        "Lets the hours go by. Has 2 of 110 HEA. Is still in a coma. Still has heat exhaustion."
    ]


def test_the_party_is_the_living_players_and_the_revealed_allies():
    npcs = ({"ally": True}, {"ally": True, "hidden": True}, {})
    others = (a_character(key, npc=True, **one) for key, one in enumerate(npcs, 3))
    assert [one.id for one in the_road(the_dead(BOTAN), *others).party] == [AKIRA, 3]


def test_a_table_remembers_how_it_last_camped():
    table, sparing = the_road(weather="mild"), Camping(False, "none", False)
    assert play(camp.camp, table, everyone(table), 1, sparing).camping == sparing


def test_a_wait_for_a_rest_is_cut_to_that_of_a_new_table():
    after = play(arrive, the_road(rest_wait_hours=30), AKIRA, "Joins.", 8)
    assert after.characters[AKIRA].rest_wait_hours == 8


def test_nobody_who_can_recover_is_a_refusal_with_the_reason():
    table = replace(the_road(weather="mild"), safe=False)
    with refused("This place is marked unsafe"):
        play(recovering.recover, table, everyone(table), "rest", 720)


def test_a_recovery_that_a_collapse_stops_can_be_continued():
    table = the_road(a_character(BOTAN), sheltered=True)
    told = scene_of(recovering.recover, table, everyone(table), "rest", 720, dice(8, 2, 2, 1))
    assert (told.table.trip, told.table.trip_hours) == ("rest", 718)
    assert Kind.PASSED_OVER in {event.kind for event in told.events}
    assert play(resume, told.table, dice(8)).characters[AKIRA].hea == 110


def test_a_hospital_stay_that_is_continued_admits_nobody_else():
    table = the_road(a_character(BOTAN))
    told = scene_of(recovering.recover, table, everyone(table), "hospital", 720, dice(1, 2, 2, 7))
    assert told.events[-1].text == "The clock stopped early: a collapse."
    akira, botan = everyone(play(resume, told.table))
    assert (akira.hea, botan.hea, botan.hansatsu, botan.hospital_stays) == (110, 103, 50, ())

    with refused("Nobody is left to recover"):
        play(
            resume,
            told.table.with_characters(play(hospital.leave_hospital, everyone(told.table)[0])),
        )


def test_a_hidden_npcs_recovery_is_only_a_wait_by_its_title():
    table = the_road(npc=True, hidden=True)
    told = scene_of(recovering.recover, table, everyone(table), "hospital", 720, dice(1))
    assert told.title == "A wait of 2 days"


def test_a_collapse_in_the_last_hour_leaves_nothing_to_continue():
    table = the_road()
    after = play(camp.camp, table, everyone(table), 2, Camping(sheltered=False), dice(2, 2, 1))
    assert (after.hour, after.trip_hours, after.characters[AKIRA].collapse) == (10, 0, "frostbite")


def test_travellers_who_died_were_archived_or_left_are_passed_over():
    table = a_table(the_dead(AKIRA), a_character(BOTAN, archived=True), hour=8)
    table = replace(table, trip="journey", trip_hours=48, trip_party=f"{AKIRA} {BOTAN} 9")
    assert story(resume, table) == ["Days 1–2: Left out: dead.", "Days 1–2: Left out: archived."]


# The odds


def test_the_chance_of_collapsing_on_a_journey():
    table = the_road()
    assert journey_chances(table, everyone(table), 2, 2, True) == [Fraction(7, 16)]


@pytest.mark.parametrize("rules", [{}, {"weather_pass": "all"}, {"collapse": "below_zero"}])
def test_the_forecast_is_that_of_playing_every_way_the_dice_can_fall(rules):
    charm = an_effect(change_sta=1, hours=25)
    table = replace(the_road(hea=110, weather_loss=1, named_effects=charm), **rules)
    table = replace(table, odds_and_evens="versus", ties="gm")
    ways = outcomes(
        table,
        lambda scene: camp.journey(table, scene, everyone(table), 2, 4, USUAL),
        weather.ODDS_AND_EVENS,
    )
    played = sum(chance for after, chance in ways if after.characters[AKIRA].collapse)
    assert 0 < played < 1
    assert journey_chances(table, everyone(table), 2, 4, True) == [played]


def test_a_forecast_in_the_open_is_that_of_a_plain_skip():
    table = the_road(base_sta=9)
    akira = table.characters[AKIRA]
    assert journey_chances(table, [akira], 3, 10, False) == collapse_chances(akira, table, 72)[-1:]


def test_a_forecast_past_its_bound_is_refused():
    table = the_road(base_sta=999)
    with refused("too long to work out"):
        journey_chances(table, everyone(table), 60, 10, False)


@pytest.mark.parametrize(("hours", "waiting"), [(8, 0), (16, 0), (16, 3), (2, 3), (200, 0)])
def test_the_prospect_of_rest_is_that_of_every_way_the_dice_can_fall(hours, waiting):
    table = in_downtime(hours, hea=95, rest_wait_hours=waiting)
    akira = table.characters[AKIRA]
    ways = [
        (after.characters[AKIRA], chance)
        for after, chance in outcomes(
            table, lambda scene: downtime.recover(table, scene, akira, "rest"), recovery.REST
        )
    ]
    prospect = convalescence.by_rest(akira, table, hours)
    assert prospect.reaches == sum(chance for one, chance in ways if not one.hurt)
    if prospect.reaches == 1:
        assert prospect.hours == round(sum((hours - one.downtime_hours) * c for one, c in ways))


def test_the_prospect_of_hospital():
    table = in_downtime(168)
    assert convalescence.in_hospital(table.characters[AKIRA], table, 168) == (312, 26, 0.25)
    assert convalescence.in_hospital(a_patient(), table, 47) == (48, 0, 0)


# Each against its steps by hand


class ByHand:
    """A GM who taps through it, one action at a time."""

    def __init__(self, table, dice, keys):
        self.table, self.dice, self.keys, self.collapsed = table, dice, keys, False

    def do(self, rule, *arguments):
        scene = Scene(self.table, self.dice)
        try:
            scene.step(rule, *arguments)
        except Refused:
            return False
        self.table = scene.step(fight.after_any_action)
        self.collapsed |= any(event.kind is Kind.COLLAPSED for event in scene.events)
        return True

    def party(self):
        return [self.table.characters[key] for key in self.keys]

    def camp(self, hours, camping):
        outside = [one.id for one in self.party() if camping.sheltered and not one.sheltered]
        outside = [key for key in outside if self.do(for_one, key, weather.shelter, True)]
        for one in self.party():
            food = [item for item in one.items if item.kind in ("dish", "favorite")]
            if food and (camping.eat == "all" or (camping.eat == "hurt" and one.hurt)):
                self.do(for_one, one.id, gear.use_item, food[0])
        for key in self.keys * camping.rest:
            self.do(for_one, key, recovery.rest)
        self.do(clock.advance, hours)
        for key in outside:
            self.do(for_one, key, weather.shelter, False)

    def journey(self, days, march, camping):
        for _ in range(days):
            if not self.collapsed:
                self.do(clock.advance, march)
            if not self.collapsed:
                self.camp(24 - march, camping)

    def would_rest(self, one):
        ready = replace(one, rest_wait_hours=0)
        return ByHand(self.table.with_characters(ready), Dice(roller=lambda sides: 1), []).do(
            for_one, one.id, recovery.rest
        )

    def recover(self, way, hours):
        if way == "hospital":
            for key in self.keys:
                self.do(for_one, key, hospital.admit)
            stays = [one.stay.hours_left for one in self.party() if one.stay]
            self.do(clock.advance, min(hours, max(stays)))
            return
        while not self.collapsed:
            for key in self.keys:
                self.do(for_one, key, recovery.rest)
            waits = [one.rest_wait_hours for one in self.party() if self.would_rest(one)]
            if not waits or min(waits) > hours:
                return
            if min(waits):
                hours -= min(waits)
                self.do(clock.advance, min(waits))


def a_random_table(chance):
    def someone(key):
        mochi = Item(slot=1, name="Mochi", kind="favorite", hea=5, quantity=2)
        pack = chance.choice([(), (onigiri(chance.randint(1, 3)),), (mochi, onigiri(1, slot=2))])
        sheet = {
            "hea": chance.choice([3, 25, 80, 104, 110]),
            "base_sta": chance.choice([2, 6, 30]),
            "items": pack,
            "sheltered": chance.random() < 0.3,
            "rest_wait_hours": chance.choice([0, 0, 5]),
            "named_effects": an_effect(change_sta=2, hours=chance.randint(0, 40)),
        }
        sheet["attack_wounds"] = 110 - sheet["hea"]
        made = chance.choice([a_character] * 4 + [a_patient])(key, **sheet)
        return the_dead(key) if chance.random() < 0.05 else made

    return a_table(
        *map(someone, range(1, chance.randint(2, 5))),
        weather=chance.choice(["mild", "cold", "heat"]),
        safe=chance.random() < 0.9,
        rest_wait=chance.choice([0, 8, 30]),
        odds_and_evens=chance.choice(["odd", "versus"]),
    )


def but_for_the_trip(table):
    return replace(table, **{field.name: field.default for field in fields(Trip)})


@pytest.mark.parametrize("what", ["camp", "journey", "rest", "hospital"])
def test_each_equals_its_steps_by_hand_with_the_same_dice(what):
    compared = stopped = 0
    for seed in range(120):
        chance = random.Random(seed)
        table = a_random_table(chance)
        keys = [key for key in table.characters if chance.random() < 0.85]
        camping = Camping(
            chance.random() < 0.7, chance.choice(["hurt", "all", "none"]), chance.random() < 0.8
        )
        rule, steps, arguments = {
            "camp": (camp.camp, ByHand.camp, (chance.randint(1, 30), camping)),
            "journey": (camp.journey, ByHand.journey, (4, chance.randint(1, 23), camping)),
        }.get(what, (recovering.recover, ByHand.recover, (what, chance.choice([20, 720]))))
        roller = random.Random(seed)
        scene = Scene(table, Dice(roller=lambda sides, roller=roller: roller.randint(1, sides)))
        try:
            scene.step(rule, [table.characters[key] for key in keys], *arguments)
        except Refused:
            assert not scene.dice.rolls
            continue
        gm = ByHand(table, Dice([roll.face for roll in scene.dice.rolls]), keys)
        steps(gm, *arguments)
        gm.dice.finish()

        assert but_for_the_trip(scene.table) == but_for_the_trip(gm.table), seed
        told = [roll for event in scene.events for roll in event.rolls]
        assert sorted(sum(scene.hourly_rolls.values(), told)) == scene.dice.rolls
        compared, stopped = compared + 1, stopped + bool(scene.table.trip_hours)
    assert compared > 40 and stopped > 0
