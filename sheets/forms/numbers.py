"""Reading numbers as people type them and spreadsheets save them."""

import math
import re
from decimal import Decimal
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import ValidationError

from rules.core import limits
from rules.core.words import tenths
from sheets.forms.widgets import SignedInput

# Not NFKC, which would make 52 of 5².
TWINS = str.maketrans("＋－−–．，’＇\u00a0\u2009\u202f\u3000", "+---.,''    ")
NUMBER = re.compile(
    r"""(?P<sign>[+-]?) (?=[.,]?\d)
        (?P<whole> \d* | (?!0)\d{1,3} (?P<gap>[.,'\ ]) \d{3} (?:(?P=gap)\d{3})* )
        (?: (?!(?P=gap)) (?P<mark>[.,]) (?P<fraction>\d*) )?""",
    re.VERBOSE,
)
LONGEST = 40


class Marks(NamedTuple):
    """What a lone point or comma before three digits may stand for, where a number comes from."""

    thousands: str = ","
    decimal: str = "."


ENGLISH = Marks()


def read_number(value: object, marks: Marks = ENGLISH) -> Decimal | None:
    """None for what is no number. One that can be read two ways raises `ValidationError`."""
    if type(value) is int or (type(value) is float and math.isfinite(value)):
        return Decimal(str(value))
    text = value.translate(TWINS).strip() if isinstance(value, str) else ""
    match = NUMBER.fullmatch(text) if len(text) <= LONGEST else None
    if not match:
        return None
    sign, whole, gap, mark, fraction = match.groups("")
    whole = re.sub(r"\D", "", whole)
    number = Decimal(f"{sign}{whole or 0}.{fraction}")
    # Japanese and Chinese may group by fours.
    like_a_group = len(fraction) == 3 or (mark == "," and len(fraction) == 4)
    if gap or not (like_a_group and 0 < len(whole) <= len(fraction) and int(whole[0])):
        return number
    grouped = Decimal(sign + whole + fraction)
    whole_either_way = mark in marks.decimal and not int(fraction)
    if len(fraction) == 3 and mark in marks.thousands and not whole_either_way:
        return grouped
    raise ValidationError(
        f"{text} can be read two ways. Write {grouped} or {number.normalize():f}.", "ambiguous"
    )


def _is_empty(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


class WholeField(forms.IntegerField):
    """A text box, since a number box drops what it cannot read without a word."""

    marks = ENGLISH

    def __init__(self, span: limits.Range, **kwargs: Any) -> None:
        low, high = span
        attrs = {"inputmode": "numeric", "autocomplete": "off"}
        signed = SignedInput(attrs, flips=low < limits.MODIFIER[0])
        kwargs.setdefault("widget", signed if low < 0 else forms.TextInput(attrs))
        message = f"Enter a whole number from {low:,} to {high:,}.".replace("-", "−")
        errors = dict.fromkeys(("required", "invalid", "min_value", "max_value"), message)
        super().__init__(min_value=low, max_value=high, error_messages=errors, **kwargs)

    def to_python(self, value: Any) -> int | None:
        if _is_empty(value):
            return None
        number = read_number(value, self.marks)
        if number is None or number != int(number):
            raise ValidationError(self.error_messages["invalid"], "invalid")
        return int(number)

    def clean(self, value: Any) -> Any:
        number = super().clean(value)
        return self.initial if number is None else number


class WeightField(forms.DecimalField):
    """Typed as 1.5, and kept as 15 tenths."""

    # A weight has a fraction, so 1,500 is as likely 1.5 as 1500.
    marks = Marks(thousands="")

    def __init__(self) -> None:
        most = Decimal(tenths(limits.ITEM["weight"][1]))
        message = f"Enter a weight from 0 to {most:,}, in steps of 0.1."
        super().__init__(
            label="Weight of one",
            min_value=0,
            max_value=most,
            required=False,
            error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), message),
            widget=forms.TextInput({"inputmode": "decimal", "autocomplete": "off"}),
        )

    def to_python(self, value: Any) -> Any:
        if _is_empty(value):
            return None
        number = read_number(value, self.marks)
        if number is None or number * 10 != int(number * 10):
            raise ValidationError(self.error_messages["invalid"], "invalid")
        return number

    def clean(self, value: Any) -> int:
        return int((super().clean(value) or 0) * 10)
