from collections.abc import Iterable, Mapping
from typing import Any

from django import forms


class SignedInput(forms.TextInput):
    """With buttons for the sign, because a phone's number pad has no minus key."""

    template_name = "ink/widgets/signed.html"

    def __init__(self, attrs: dict[str, str], *, flips: bool) -> None:
        super().__init__(attrs)
        self.flips = flips  # one button turns the sign, where counting to the value would be slow

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        context["widget"]["flips"] = self.flips
        return context


class SuggestingInput(forms.TextInput):
    """Offers values, and takes any text.

    A mapping gives each value the JSON of the other fields that it fills in. Those are chosen from
    a list of their own, since a datalist cannot tell a choice from a name that is being typed.
    """

    template_name = "ink/widgets/suggesting.html"

    def __init__(self, suggestions: Iterable[str] | Mapping[str, str]) -> None:
        super().__init__({"autocomplete": "off"})
        self.fills = list(suggestions.items()) if isinstance(suggestions, Mapping) else []
        self.words = [] if self.fills else list(suggestions)

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        if self.words:
            attrs = {**(attrs or {}), "list": f"suggested-{name}"}
        return super().get_context(name, value, attrs) | {"fills": self.fills, "words": self.words}


class FoodRows(forms.Widget):
    """A few rows of name, number and price. The API sends the list itself."""

    template_name = "ink/widgets/food_rows.html"
    use_fieldset = True
    COLUMNS = ("name", "number", "price")
    ROWS = 3

    def format_value(self, value: Any) -> Any:
        rows = list(value or [])
        return rows + [{}] * (self.ROWS - len(rows))

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        if name in data:
            return data[name]
        rows = (
            {column: data.get(f"{name}-{row}-{column}", "") for column in self.COLUMNS}
            for row in range(self.ROWS)
        )
        return [row for row in rows if any(row.values())]
