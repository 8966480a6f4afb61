"""Input for any action, guessed from the fields of its form. Its rule may still refuse it."""

import io
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from django import forms
from PIL import Image

from sheets.errors import Forbidden

FEW, TEXT, MOST_CHOICES = 4, "Lantern", 8
Guesses = dict[str, list[Any]]


@cache
def photo() -> bytes:
    """As large as a phone takes."""
    file = io.BytesIO()
    Image.effect_noise((1000, 750), 40).resize((4000, 3000)).convert("RGB").save(file, "JPEG")
    return file.getvalue()


def menu_file(dishes: int = 25, price: int = 2) -> bytes:
    rows = "".join(f"House dish {number},dish,5,{price}\n" for number in range(dishes))
    return f"Name,Kind,HEA,Price\n{rows}".encode()


def fillings(blank: Callable[..., forms.BaseForm], **known: Any) -> Iterator[dict[str, Any]]:
    """The likeliest input for `blank(initial=…)`, and then that with one field changed at a time.

    `known` has the values that no form offers, by the name of their field.
    """
    likeliest = _guess_all(blank, {}, known)
    yield _first_of_each(likeliest)
    for name, guesses in likeliest.items():
        # The fields that came before it may be why the form has this one.
        before = dict(list(likeliest.items())[: list(likeliest).index(name)])
        for guess in guesses[1:]:
            with suppress(Forbidden):  # such as a kind of note that is not theirs to write
                yield _first_of_each(_guess_all(blank, before | {name: [guess]}, known))


def _guess_all(
    blank: Callable[..., forms.BaseForm], settled: Guesses, known: Mapping[str, Any]
) -> Guesses:
    """A value can bring more fields, as an item's kind does."""
    form = blank(initial=_first_of_each(settled))
    new = {
        name: [known[name]] if name in known else _guesses(field, form[name].initial)
        for name, field in form.fields.items()
        if name not in settled
    }
    return _guess_all(blank, settled | new, known) if new else settled


def _first_of_each(guesses: Guesses) -> dict[str, Any]:
    return {name: some[0] for name, some in guesses.items() if some and some[0] is not None}


def _guesses(field: forms.Field, initial: Any) -> list[Any]:
    """The likeliest comes first. None leaves the field out."""
    if isinstance(field.widget, forms.FileInput):
        return [photo() if "image" in field.widget.attrs["accept"] else menu_file()]
    if isinstance(field, forms.BooleanField):
        return [bool(initial), not initial]
    offered = getattr(field.widget, "choices", None) or getattr(field, "choices", ())
    others = [key for key, _ in offered] or [row.name for row in getattr(field, "among", ())]
    if isinstance(field, forms.MultipleChoiceField):
        return [initial or others]
    if not (others or field.widget.is_hidden):
        others = [_number(field) if isinstance(field, forms.IntegerField) else TEXT]
    as_it_opens = [] if field.required and initial in field.empty_values else [initial]
    return as_it_opens + [one for one in others if one != initial][:MOST_CHOICES]


def _number(field: Any) -> int:
    """A few more than the least, within its range."""
    wanted = max(field.min_value or 0, 0) + FEW
    return int(min(wanted, field.max_value or wanted))
