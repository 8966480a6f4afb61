"""What holds however a game goes."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from hypothesis import note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from rules.body import timers
from rules.core import limits
from rules.core.dice import Dice
from rules.core.refusal import Refused
from rules.core.table import WEATHERS
from rules.fights.fight import start_fight
from rules.sheet.consistency import contradictions
from rules.time.clock import advance
from rules.time.downtime import end_downtime, grant_downtime
from tests.rules.helpers import play, scene_of
from tests.rules.random_play import QUICK, a_game, any_action, any_table, seeded_dice


@pytest.fixture(scope="module")
def games():
    return [list(a_game(seed, actions=150)) for seed in range(60)]


@pytest.fixture(scope="module")
def sheets(games):
    seen = (one for game in games for table in game for one in table.characters.values())
    return list({id(one): one for one in seen}.values())


@pytest.fixture(scope="module")
def free_tables(games):
    """Tables from the middle of a game, at which the clock may move."""
    return [
        table
        for game in games
        for table in game[10::14]
        if not table.downtime and not any(one.dying for one in table.characters.values())
    ]


def test_the_random_games_reach_every_condition(sheets):
    assert {condition for one in sheets for condition in one.conditions} == {
        *("dead", "dying", "coma", "knocked_out", "heat_exhaustion", "frostbite"),
        *("drunk", "tipsy", "in_hospital"),
    }
    endings = {stay.ended for one in sheets for stay in one.hospital_stays}
    assert endings == {"", "completed", "left_early", "died"}


SEEDS = st.integers(0, 2**32)


class Game(RuleBasedStateMachine):
    """A failure is cut down to the few moves that cause it, and prints what each one told."""

    @initialize(seed=SEEDS)
    def sit_down(self, seed):
        self.first = self.table = any_table(Random(seed))

    @rule(seed=SEEDS)
    def move(self, seed):
        rng = Random(seed)
        action, *args = any_action(rng, self.table)
        with suppress(Refused):
            scene = scene_of(action, self.table, *args, seeded_dice(rng))
            note(f"# {[(event.character_id, event.text) for event in scene.events]}")
            self.table = scene.table

    @invariant()
    def every_sheet_is_sound(self):
        assert_sound(self.table, self.first)


TestGame = Game.TestCase
TestGame.settings = settings(QUICK, max_examples=25, stateful_step_count=80)


def assert_sound(table, first):
    fighting = {one.id for one in table.took_part}
    for one in table.characters.values():
        assert one.base == first.characters[one.id].base, "an effect changed a base value"
        assert min(one.effective.values()) >= 0
        for field, (low, high) in (limits.CHARACTER | timers.FIELD_RANGES).items():
            assert low <= getattr(one, field) <= high, field
        if one.id in fighting:  # which a sheet on its own, as in a file, never is
            one = replace(one, named_effects=tuple(e for e in one.named_effects if not e.rounds))
        assert list(contradictions(one)) == [], one


def test_every_sheet_is_sound_in_the_games_that_reach_every_condition(games):
    for seed, game in enumerate(games):
        first = any_table(Random(seed))
        for table in game:
            assert_sound(table, first)


def hour_by_hour(table, hours, script):
    for _ in range(hours):
        before = table.characters.values()
        table = play(advance, table, 1, script)
        for was, now in zip(before, table.characters.values(), strict=True):
            if (now.collapse and not was.collapse) or now.dead != was.dead:
                return table
    return table


def assert_one_skip_is_as_many(table, hours, seed):
    at_once, in_steps = seeded_dice(Random(seed)), seeded_dice(Random(seed))
    after = play(advance, table, hours, at_once)
    assert replace(after, trip_hours=0) == hour_by_hour(table, hours, in_steps)
    assert at_once.rolls == in_steps.rolls
    return after


def test_one_skip_of_many_hours_is_as_many_skips_of_one(free_tables):
    stopped_early = set()
    for seed, table in enumerate(free_tables):
        table, hours = replace(table, weather=WEATHERS[seed % 3]), (2, 7, 30, 75)[seed % 4]
        after = assert_one_skip_is_as_many(table, hours, seed)
        stopped_early.add(after.hour < table.hour + hours)
    assert stopped_early == {True, False}


@pytest.mark.parametrize("seed", range(20))
def test_one_skip_is_as_many_in_a_fight_where_nobody_is_awake(seed):
    rng = Random(seed)
    table = any_table(rng)
    everyone = list(table.characters.values())
    table = play(start_fight, table, everyone, seeded_dice(rng))
    sleepers = [replace(one, knockout_hours=rng.randint(1, 4)) for one in everyone]
    table = play(lambda at, scene: at.with_characters(*sleepers), table)
    assert_one_skip_is_as_many(table, 6, seed)


def test_unspent_downtime_is_as_many_hours_of_mild_weather(free_tables):
    def all_fours():
        return Dice(roller=lambda sides: 4)

    for table in free_tables:
        if not table.fight_round:
            rested = play(end_downtime, play(grant_downtime, table, 100), all_fours())
            assert rested == play(advance, replace(table, weather="mild"), 100, all_fours())
