import pytest
from django.core.exceptions import ValidationError

from sheets.forms.numbers import WeightField, WholeField

WHOLE = WholeField((-9_999_999, 9_999_999))


@pytest.mark.parametrize(
    ("number", "spellings"),
    [
        (
            1200,
            ["1200", "1,200", "1 200", "1\u202f200", "1'200", "1’200", "１２００", "１，２００"],
        ),
        (1200, ["1,200.00", "1.200,00", "1 200,0", "1200.000", "١٢٠٠", 1200, 1200.0]),
        (1000, ["1,000"]),
        (1_000_000, ["1,000,000", "1.000.000", "1 000 000"]),
        (5, ["5,00", "5.0", "5.", " +5 ", "005"]),
        (-1200, ["-1,200", "−1200", "－１２００"]),
        (0, ["0", "0.000", "-0", 0]),
    ],
)
def test_a_whole_number_as_people_write_it(number, spellings):
    assert [WHOLE.clean(one) for one in spellings] == [number] * len(spellings)


@pytest.mark.parametrize(
    "value",
    [
        *("1e3", "0x10", "1_0", "5²", "½", "1.5", "1,5", "12,34,5", "1 2", "1,200,00", "1,200 000"),
        *("NaN", "inf", "true", "-", ".", "", "5 HEA", "--5", "9" * 5000, "0,500"),
        *(True, False, 1.5, float("nan"), float("inf"), 1e300, [5], {}),
    ],
    ids=lambda value: repr(value)[:12],
)
def test_what_is_no_whole_number_gets_a_message(value):
    with pytest.raises(ValidationError, match="Enter a whole number"):
        WHOLE.clean(value)


@pytest.mark.parametrize(
    ("field", "text", "ways"),
    [
        (WHOLE, "12.000", "12000 or 12"),
        (WHOLE, "100.000", "100000 or 100"),
        (WHOLE, "1.200", "1200 or 1.2"),
        (WHOLE, "1,0000", "10000 or 1"),
        (WeightField(), "1,500", "1500 or 1.5"),
        (WeightField(), "1.000", "1000 or 1"),
    ],
)
def test_a_number_that_reads_two_ways_names_both(field, text, ways):
    with pytest.raises(ValidationError) as error:
        field.clean(text)
    assert error.value.messages == [f"{text} can be read two ways. Write {ways}."]


def test_a_weight_is_kept_in_tenths():
    weights = {"1.50": 15, "1,5": 15, "１．５": 15, ".5": 5, "0.500": 5, "1,200.5": 12005, "": 0}
    weights |= {0.1: 1, 2: 20}
    assert {typed: WeightField().clean(typed) for typed in weights} == weights


@pytest.mark.parametrize("value", ["1.25", "-1", "1e1", "1_0", "NaN", "10000", True, 0.05])
def test_what_is_no_weight_gets_a_message(value):
    with pytest.raises(ValidationError, match="Enter a weight"):
        WeightField().clean(value)


def test_money_is_never_saved_as_a_number_that_nobody_meant(solo):
    assert solo.attempt(solo.sheet, "edit", hansatsu="12.000").status_code == 400
    assert solo.do(solo.sheet, "edit", hansatsu="1,000")["character"]["hansatsu"] == 1000
    assert solo.do(solo.sheet, "edit", hansatsu=12.0)["character"]["hansatsu"] == 12
