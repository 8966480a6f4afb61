"""Reading numbers as people type them."""

import unicodedata
from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from rules.core import limits
from rules.core.words import tenths
from sheets.forms.widgets import SignedInput


def _plain(value: Any) -> Any:
    """Full-width digits and the true minus sign, as their ASCII twins."""
    if isinstance(value, str):
        return unicodedata.normalize("NFKC", value).replace("−", "-").strip()
    return value


class WholeField(forms.IntegerField):
    """A text box, since a number box drops what it cannot read without a word."""

    def __init__(self, span: limits.Range, **kwargs: Any) -> None:
        low, high = span
        attrs = {"inputmode": "numeric", "autocomplete": "off"}
        signed = SignedInput(attrs, flips=low < limits.MODIFIER[0])
        kwargs.setdefault("widget", signed if low < 0 else forms.TextInput(attrs))
        message = f"Enter a whole number from {low:,} to {high:,}.".replace("-", "−")
        errors = dict.fromkeys(("required", "invalid", "min_value", "max_value"), message)
        super().__init__(min_value=low, max_value=high, error_messages=errors, **kwargs)

    def to_python(self, value: Any) -> int | None:
        if "_" in str(value):  # Python alone reads 1_0 as ten
            raise ValidationError(self.error_messages["invalid"])
        return super().to_python(_plain(value))

    def clean(self, value: Any) -> Any:
        number = super().clean(value)
        return self.initial if number is None else number


class WeightField(forms.DecimalField):
    """Typed as 1.5, and kept as 15 tenths."""

    def __init__(self) -> None:
        most = Decimal(tenths(limits.ITEM["weight"][1]))
        super().__init__(
            label="Weight of one",
            min_value=0,
            max_value=most,
            decimal_places=1,
            required=False,
            widget=forms.TextInput({"inputmode": "decimal", "autocomplete": "off"}),
        )

    def to_python(self, value: Any) -> Any:
        return super().to_python(
            _plain(value).replace(",", ".") if isinstance(value, str) else value
        )

    def clean(self, value: Any) -> int:
        return int((super().clean(value) or 0) * 10)
