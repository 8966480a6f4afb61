from rules.core import words


def test_hour_zero_is_day_one_at_midnight():
    moments = [words.moment(hour) for hour in (0, 8, 47)]
    assert moments == ["Day 1, 00:00", "Day 1, 08:00", "Day 2, 23:00"]


def test_the_hour_of_the_rat_runs_from_eleven_to_one():
    animals = [words.edo_hour(hour).split()[-1] for hour in (22, 23, 24, 25, 26, 27, 12)]
    assert animals == ["Boar", "Rat", "Rat", "Ox", "Ox", "Tiger", "Horse"]


def test_hours_are_told_as_days_and_hours():
    hours = (1, 23, 24, 50)
    assert list(map(words.duration, hours)) == ["1 hour", "23 hours", "1 day", "2 days 2 hours"]
    assert list(map(words.short_duration, hours)) == ["1 h", "23 h", "1 d", "2 d 2 h"]


def test_a_bonus_is_written_with_a_real_minus_sign():
    assert [words.total(3, bonus) for bonus in (1, 0, -2)] == ["3 + 1", "3", "3 − 2"]
    assert words.changes_text({"mov": -1, "phb": 2}) == "−1 MOV, +2 PhB"


def test_weights_go_in_tenths():
    assert list(map(words.tenths, (0, 5, 20, 125))) == ["0", "0.5", "2", "12.5"]


def test_names_are_listed_as_in_a_sentence():
    assert [words.listing("ABC"[:n]) for n in (1, 2, 3)] == ["A", "A and B", "A, B and C"]


def test_fields_are_named_as_on_the_sheet():
    fields = ("base_phb", "hea_max", "first_quirk")
    assert list(map(words.label, fields)) == ["PhB", "Maximum HEA", "First quirk"]


def test_case_width_and_spacing_do_not_make_a_new_name():
    assert words.folded("  Ｍiso   SOUP ") == "miso soup"


def test_a_figure_has_its_commas_and_a_real_minus():
    assert [words.figure(number) for number in (7, -1_250)] == ["7", "−1,250"]
