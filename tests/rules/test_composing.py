"""A rule can be made of other rules, each of which sees the table as it then stands."""

import pytest

from rules.body import timers
from rules.body.recovery import rest
from rules.body.weather import set_safe
from rules.core.events import FALLS, Kind
from rules.core.party import for_one
from rules.core.refusal import Refused
from rules.core.scene import Scene
from rules.sheet.corrections import edit
from rules.time.clock import advance
from tests.rules.helpers import AKIRA, a_character, a_table, dice, play, refused, scene_of
from tests.rules.random_play import a_game


def night(table, scene, safe):
    scene.step(set_safe, safe)
    scene.step(advance, 8)
    return scene.step(for_one, AKIRA, rest)


def test_mark_unsafe_pass_8_hours_rest_is_refused():
    with refused("marked unsafe"):
        play(night, a_table(a_character(hea=50)), False, dice(4))


def test_a_later_step_sees_an_earlier_one_and_the_baseline_stays():
    start = a_table(a_character(hea=50), safe=False)
    scene = scene_of(night, start, True, dice(4))
    assert (scene.table.safe, scene.table.hour, scene.table.characters[AKIRA].hea) == (True, 16, 58)
    assert scene.before is start
    assert scene.events[-1].hour == 16


def test_a_refused_step_leaves_the_table_as_it_was():
    scene = Scene(a_table(a_character(hea=50)), dice())
    with pytest.raises(Refused):
        scene.step(night, False)
    assert (scene.table, scene.hour) == (scene.before, 8)


def test_the_table_cannot_be_assigned_to():
    with pytest.raises(AttributeError):
        Scene(a_table(), dice()).table = a_table()


@pytest.mark.parametrize(("hea", "kind"), [(5, Kind.COMATOSE), (0, Kind.DYING)])
def test_a_fall_by_correction_is_a_fall_too(hea, kind):
    assert scene_of(edit, a_character(), hea=hea).events[-1].kind is kind
    assert kind in FALLS


@pytest.mark.parametrize("seed", range(5))
def test_death_stops_every_timer_in_the_table(seed):
    for table in a_game(seed, 150):
        assert not [one for one in table.characters.values() if one.dead and [*timers.running(one)]]
