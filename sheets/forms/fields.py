"""Form fields that read what people type on a phone."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.text import capfirst

from rules.core import rows
from rules.core.menu import read_tolerance
from rules.core.words import folded, listing
from sheets.forms.numbers import WholeField
from sheets.forms.widgets import SuggestingInput
from sheets.limits import LARGEST_ID
from sheets.storage.shapes import BY_MODEL


class LineField(forms.CharField):
    """One line of text."""

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        if any(unicodedata.category(letter) == "Cc" for letter in text):
            raise ValidationError("Use one line of text, with no control characters.")
        return text


class TextField(forms.CharField):
    widget = forms.Textarea({"rows": 4})

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class WordField(forms.ChoiceField):
    """One of a few fixed words, in any letter case."""

    def to_python(self, value: Any) -> str:
        return folded(super().to_python(value) or "")


class ToleranceField(LineField):
    def __init__(self) -> None:
        super().__init__(
            label="Tolerance", required=False, help_text="Such as 1D4+1, or N/A for no alcohol."
        )

    def clean(self, value: Any) -> tuple[int, int]:
        try:
            return read_tolerance(super().clean(value))
        except ValueError as problem:
            raise ValidationError(str(problem)) from None


class NamedRowField(LineField):
    """The name, in any letter case, of one of `among`. It cleans to that row."""

    def __init__(self, among: Sequence[rows.NamedRow], what: str, **kwargs: Any) -> None:
        kwargs.setdefault("widget", forms.Select(choices=[(row.name, row.name) for row in among]))
        super().__init__(label=capfirst(what), **kwargs)
        self.among, self.what = among, what

    def clean(self, value: Any) -> Any:
        name = super().clean(value)
        row = rows.named(self.among, name)
        if name and not row:
            raise ValidationError(f"There is no {self.what} called “{name[:80]}”.")
        return row


class OneOfField(forms.TypedChoiceField):
    """The id of one of `among`, which are characters, members or the like. It cleans to that."""

    def __init__(self, among: Iterable[Any], label: str, **kwargs: Any) -> None:
        by_id = {str(one.id): one for one in among}
        super().__init__(
            label=label,
            choices=[(key, one.name) for key, one in by_id.items()],
            coerce=by_id.__getitem__,
            empty_value=None,
            error_messages={"invalid_choice": "That is not one of those to choose from."},
            **kwargs,
        )


class SeveralField(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def __init__(self, among: Iterable[Any], label: str, **kwargs: Any) -> None:
        self.by_id = {str(one.id): one for one in among}
        errors = {
            "required": "Choose at least one.",
            "invalid_choice": "One of those chosen is not at this table.",
        }
        choices = [(key, one.name) for key, one in self.by_id.items()]
        super().__init__(label=label, choices=choices, error_messages=errors, **kwargs)

    def to_python(self, value: Any) -> list[str]:
        return super().to_python([value] if isinstance(value, str) and value else value)

    def clean(self, value: Any) -> list[Any]:
        return [self.by_id[key] for key in dict.fromkeys(super().clean(value))]


class UploadField(forms.Field):
    """A file, which a tap carries as its bytes."""

    def __init__(self, label: str, accept: str, **kwargs: Any) -> None:
        errors = {"required": "Choose a file that is not empty."}
        super().__init__(
            label=label, widget=_Upload({"accept": accept}), error_messages=errors, **kwargs
        )

    def to_python(self, value: Any) -> bytes | None:
        return value if isinstance(value, bytes) and value else None


class _Upload(forms.FileInput):
    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        return data.get(name)


def switch(label: str, initial: bool | None = False, **kwargs: Any) -> forms.BooleanField:
    """With no `initial`, it has to be sent."""
    return forms.BooleanField(label=label, required=False, initial=initial, **kwargs)


def fields_of(model: Any, *names: str, **suggestions: Iterable[str]) -> dict[str, forms.Field]:
    """Form fields for a model's columns, named by their keys, with the ranges that it holds."""
    made: dict[str, forms.Field] = {}
    column_of = BY_MODEL[model].column_of if model in BY_MODEL else {}
    for name in names:
        column = model._meta.get_field(column_of.get(name, name))
        options = {
            "label": capfirst(column.verbose_name),
            "help_text": column.help_text,
            "initial": column.default if column.has_default() else None,
        }
        if isinstance(column, models.BooleanField):
            made[name] = switch(**options)
        elif isinstance(column, models.IntegerField):
            made[name] = WholeField(
                model.RANGES[column.name], required=not column.has_default(), **options
            )
        elif column.choices:
            none = [("", "Nothing")] * column.blank
            made[name] = WordField(
                choices=[*none, *column.choices], required=not column.blank, **options
            )
        else:
            kind = TextField if isinstance(column, models.TextField) else LineField
            if name in suggestions:
                options["widget"] = SuggestingInput(suggestions[name])
            made[name] = kind(max_length=column.max_length, required=not column.blank, **options)
    return made


def id_in(data: Mapping[str, Any], field: str) -> list[int]:
    """The id, if any, in data that is not checked yet: locks and access come before the form."""
    try:
        return [WholeField((1, LARGEST_ID)).clean(data.get(field))]
    except ValidationError:
        return []


def records_in(value: Any, columns: Mapping[str, forms.Field], most: int) -> list[dict[str, Any]]:
    """A list of objects, each cleaned by the fields of `columns`."""
    records = [] if value is None else value
    shaped = isinstance(records, list) and all(
        isinstance(one, dict) and one.keys() <= columns.keys() for one in records
    )
    if not shaped or len(records) > most:
        keys = listing(f"“{name}”" for name in columns)
        raise ValidationError(f"Use a list of up to {most:,} objects, each with {keys}.")

    def cleaned(number: int, name: str, cell: Any) -> Any:
        try:
            return columns[name].clean(cell)
        except ValidationError as error:
            raise ValidationError(f"Row {number}, {name}: {error.messages[0]}") from None

    return [
        {name: cleaned(number, name, record.get(name)) for name in columns}
        for number, record in enumerate(records, 1)
    ]
