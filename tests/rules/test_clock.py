from rules.core.limits import GAME_HOUR
from rules.time.clock import advance, advance_to_next, timeline
from tests.rules.helpers import (
    AKIRA,
    BOTAN,
    CHIYO,
    DAIGO,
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
    the_dying,
    wait,
)


def test_a_new_campaign_starts_at_hour_eight_and_can_skip_a_year():
    assert (a_table().hour, play(advance, a_table(a_character()), 8_760).hour) == (8, 8_768)


def test_the_calendar_has_an_end():
    table = a_table(hour=GAME_HOUR[1] - 1)
    assert play(advance, table, 1).hour == GAME_HOUR[1]
    with refused("calendar ends"):
        play(advance, table, 2)


def test_every_timer_goes_down_by_the_hour():
    def with_timers(hours):
        return a_patient(
            **{"hours_left": hours, "knockout_hours": hours, "rest_wait_hours": hours},
            **{"intoxication": 1, "intoxication_hours": hours},
            named_effects=an_effect(hours=hours) + an_effect("Curse", 2),
        )

    assert wait(with_timers(5), 3) == with_timers(2)


def test_timers_that_run_out_together_end_in_a_fixed_order():
    akira = a_patient(
        **{"hea": 110, "hours_left": 2, "knockout_hours": 2, "rest_wait_hours": 2},
        **{"intoxication": 1, "intoxication_hours": 2, "named_effects": an_effect(hours=2)},
    )
    assert story(advance, a_table(akira), 5) == [
        *("Sobers up.", "Wakes up.", "Charm ends.", "Can rest again."),
        "Discharged from hospital at full health.",
    ]


def test_a_drink_that_ends_with_a_coma_day_no_longer_lowers_its_def():
    assert wait(a_character(hea=1, coma_hours=2, intoxication=1, intoxication_hours=2), 2).hea == 3


def test_an_effect_that_ends_in_an_hour_is_gone_before_its_weather():
    akira = a_character(base_sta=1, named_effects=an_effect(change_sta=5, hours=1))
    assert wait(akira, 1, dice(2, 1), weather="cold").conditions == ("frostbite",)


def test_a_coma_day_comes_before_the_weather_and_its_knockout_starts_whole():
    akira = wait(a_character(hea=9, coma_hours=1), 1, dice(7, 2), weather="cold")
    assert (akira.knockout_hours, akira.weather_loss) == (7, 1)


def test_the_hour_in_which_a_stay_ends_is_spent_in_hospital():
    assert wait(a_patient(hours_left=2), 2, weather="cold").conditions == ()
    assert wait(a_patient(hours_left=2), 3, dice(2), weather="cold").weather_loss == 1


def test_each_hour_the_oldest_sheet_rolls_first():
    table = a_table(a_character(), a_character(BOTAN), weather="heat")
    rolls = scene_of(advance, table, 2, dice(1, 1, 1, 1)).dice.rolls
    assert [roll.question.character_id for roll in rolls] == [AKIRA, BOTAN, AKIRA, BOTAN]


def test_a_collapse_stops_the_clock_once_everyone_has_finished_the_hour():
    indoors = a_character(CHIYO, sheltered=True, knockout_hours=9)
    table = a_table(a_character(base_sta=1), a_character(BOTAN), indoors, weather="cold")
    faces = (1, 1, 2, 5, 4)
    after = play(advance, table, 5, dice(*faces))
    assert after.hour == 10
    assert (after.characters[BOTAN].weather_loss, after.characters[CHIYO].knockout_hours) == (1, 7)
    last = scene_of(advance, table, 5, dice(*faces)).events[-1]
    assert last == (
        None,
        "The clock stopped early, 3 hours short: a collapse.",
        "stopped_early",
        [],
        "all",
        10,
        0,
    )


def test_a_collapse_in_the_last_hour_stops_nothing():
    table = a_table(a_character(base_sta=1), weather="cold")
    assert story(advance, table, 1, dice(2, 5)) == [
        "Collapses with frostbite.",
        "Takes 5 damage.",
        "Weather: −1 STA, now 0.",
    ]


def test_a_collapse_that_kills_stops_the_clock_too():
    table = a_table(a_character(hea=0, base_sta=2, weather_loss=1), weather="cold")
    after = play(advance, table, 5, dice(2, 1))
    assert (after.hour, after.characters[AKIRA].conditions) == (9, ("dead",))
    assert not any("STA" in text for text in story(advance, table, 5, dice(2, 1)))


def test_an_earlier_collapse_does_not_stop_the_clock_again():
    akira = a_character(collapse="frostbite", knockout_hours=2)
    assert play(advance, a_table(akira, weather="cold"), 5).hour == 13


def test_the_clock_passes_the_archived_and_the_dead_by():
    frozen = a_character(archived=True, knockout_hours=2)
    table = a_table(frozen, the_dead(BOTAN), the_dying(CHIYO, archived=True), weather="cold")
    assert play(advance, table, 5).characters == table.characters


def test_moving_the_clock_touches_every_living_character():
    table = a_table(a_character(), the_dead(BOTAN), a_character(CHIYO))
    assert scene_of(advance, table, 1).touched == {AKIRA, CHIYO}


def test_the_hourly_dice_are_kept_apart_from_the_story():
    table = a_table(a_character(base_sta=5, weather_loss=1), weather="heat")
    scene = scene_of(advance, table, 3, dice(2, 3, 4))
    assert [roll.face for roll in scene.hourly_rolls[AKIRA]] == [2, 3, 4]
    assert [(event.text, event.rolls) for event in scene.events] == [
        ("Weather: −1 STA, now 3.", [])
    ]


def test_thirty_days_play_out_a_coma_a_hangover_and_a_stay_in_order():
    akira = a_patient(hours_left=6 * 24, hea=5, intoxication=2, intoxication_hours=30)
    events = scene_of(advance, a_table(akira), 30 * 24, dice(7)).events
    assert [(event.hour - 8, event.hea, event.text) for event in events] == [
        (24, 6, "A day in the coma gives back 1 HEA."),
        (30, 6, "Sobers up."),
        (48, 8, "A day in the coma gives back 2 HEA."),
        (72, 10, "A day in the coma gives back 2 HEA."),
        (72, 10, "The coma ends. Knocked out for 7 hours."),
        (79, 10, "Wakes up."),
        (144, 10, "Discharged from hospital at full health."),
        (144, 110, "Regains 100 HEA."),
    ]
    akira = wait(akira, 30 * 24, dice(7))
    assert (akira.hea, akira.conditions, akira.effective) == (110, (), akira.base)


def test_a_skip_is_titled_with_the_time_that_passed():
    titles = [scene_of(advance, a_table(), hours).title for hours in (1, 2, 24, 48)]
    assert titles == ["1 hour passes", "2 hours pass", "1 day passes", "2 days pass"]


def test_the_timeline_lists_what_is_coming_soonest_first():
    characters = [
        a_patient(hea=5, intoxication=1, intoxication_hours=3),
        a_character(BOTAN, knockout_hours=2, rest_wait_hours=30, named_effects=an_effect(hours=4)),
        a_character(CHIYO, knockout_hours=1, archived=True),
        a_character(DAIGO, named_effects=an_effect()),
    ]
    assert [one[:4] for one in timeline(characters)] == [
        (2, BOTAN, "Botan", "wakes"),
        (3, AKIRA, "Akira", "sobers up"),
        (4, BOTAN, "Botan", "is free of Charm"),
        (24, AKIRA, "Akira", "regains some HEA"),
        (30, BOTAN, "Botan", "can rest again"),
        (48, AKIRA, "Akira", "leaves hospital"),
    ]


def test_the_gm_can_skip_to_whatever_comes_next():
    table = a_table(a_character(knockout_hours=7), a_character(BOTAN, knockout_hours=3))
    assert play(advance_to_next, table).hour == 8 + 3
    with refused("Nothing is waiting"):
        play(advance_to_next, a_table(a_character()))
