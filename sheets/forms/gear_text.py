"""A list of items as text, such as `Club 4; Shuriken 2 (x5, weight 0.1)`, out and in."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from rules.core.belongings import BODY_PARTS, ITEM_KINDS, Item
from rules.core.menu import tolerance_text
from rules.core.words import tenths
from sheets import models
from sheets.forms.fields import TextField, ToleranceField, fields_of
from sheets.forms.numbers import WeightField
from sheets.operations.bestiary import MOST_GEAR
from sheets.storage.shapes import ITEMS

QUOTED = r'(?:"[^"\n]*")+'  # a quotation mark inside is written twice
BRACKETS = r'\((?:"[^"\n]*"|[^"()\n])*\)'
PIECE = re.compile(rf'(?=[^\s,;])(?:"[^"\n]*"|{BRACKETS}|[^,;\n])+')
ITEM = re.compile(rf'(?P<head>(?:{QUOTED})?[^"()]*)(?P<details>{BRACKETS})?')
NUMBER_LAST = re.compile(r"(?P<name>.*\S)\s+\+?(?P<number>[-−]?\d\S*)")
LONGEST_PIECE, MOST_DETAILS = 800, 8

# The number after the name, by kind.
NUMBERS = {"weapon": "attack_points", "technique": "attack_points", "armor": "rating"}
NEEDED = {"weapon": "its Attack Points, as in Club 4", "armor": "its rating, as in Helmet 2"}
# What can stand in the brackets, and for which kinds. A group's name is the key that it sets.
DETAILS = [
    (re.compile(pattern, re.IGNORECASE), kinds)
    for pattern, kinds in {
        rf"(?P<note>{QUOTED})": ITEM_KINDS,
        r"[x×] ?(?P<quantity>\d+)": ITEM_KINDS,
        r"weigh[ts] (?P<weight>.+)": ITEM_KINDS,
        r"ki (?P<ki_cost>.+)": ("technique",),
        r"(?P<ki_cost>\d+) ki": ("technique",),
        rf"(?P<body_part>{'|'.join(BODY_PARTS)})": ("armor",),
        r"keeps off (?:the )?(?P<wards>heat|cold)": ("armor", "gear"),
        r"(?P<worn>(?:not )?worn)": ("armor", "gear"),
        r"(?P<kind>dish|favorite) (?P<hea>.+)": ("gear",),
        r"(?P<kind>drink) ?(?P<tolerance>.*)": ("gear",),
    }.items()
]
EXAMPLES = {
    "weapon": "x5, weight 0.1",
    "technique": "Ki 5",
    "armor": "head, weight 2, not worn",
    "gear": "x2, weight 0.5, keeps off cold, dish 8, drink 1D4+1",
}


class GearField(TextField):
    """It cleans to items of one kind. Food and drink go with plain gear."""

    def __init__(self, kind: str, label: str, example: str) -> None:
        widget = forms.Textarea({"rows": 2, "placeholder": example, "spellcheck": "false"})
        super().__init__(label=label, required=False, widget=widget)
        self.kind = kind

    def prepare_value(self, value: Any) -> Any:
        return write_gear(value, "\n") if isinstance(value, tuple) else value

    def clean(self, value: Any) -> tuple[Item, ...]:
        found = pieces(super().clean(self.prepare_value(value)))
        if len(found) > MOST_GEAR:
            raise ValidationError(f"A creature has room for {MOST_GEAR} items.")
        items = []
        for piece in found:
            try:
                items.append(_read_item(piece, self.kind))
            except ValidationError as error:
                raise ValidationError(f"“{piece[:40]}”: {' '.join(error.messages)}") from None
        return tuple(items)


def pieces(text: str, most: int = MOST_GEAR) -> list[str]:
    """What commas, semicolons and line breaks divide. It stops at one more than `most`."""
    return [found[0].strip() for found in islice(PIECE.finditer(text), most + 1)]


def write_gear(items: Iterable[Item], between: str = "; ") -> str:
    return between.join(map(_write_item, items))


def _write_item(item: Item) -> str:
    text = _quoted(item.name) if re.search(r'[",;()]', item.name) else item.name
    if item.kind in NUMBERS:
        text += f" {ITEMS.by_key(item)[NUMBERS[item.kind]]}"
    details = ", ".join(_write_details(item))
    return f"{text} ({details})" if details else text


def _write_details(item: Item) -> Iterator[str]:
    if item.kind in ("dish", "favorite"):
        yield f"{item.kind} {item.hea}"
    if item.kind == "drink":
        yield f"drink {tolerance_text(item.tolerance_sides, item.tolerance_bonus)}"
    if item.kind == "technique" and item.ki_cost:
        yield f"Ki {item.ki_cost}"
    if item.kind == "armor":
        yield item.body_part
    if item.quantity > 1:
        yield f"x{item.quantity}"
    if item.weight:
        yield f"weight {tenths(item.weight)}"
    if item.kind in ("armor", "gear"):
        if item.wards:
            yield f"keeps off {item.wards}"
        if item.wearable and not item.worn:
            yield "not worn"
    if item.note:
        yield _quoted(item.note)


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(QUOTED, text) else text


@cache
def _fields() -> dict[str, forms.Field]:
    keys = "name kind quantity attack_points ki_cost rating body_part wards hea note"
    special = {"weight": WeightField(), "tolerance": ToleranceField()}
    return fields_of(models.Item, *keys.split()) | special


def _read_item(piece: str, kind: str) -> Item:
    if len(piece) > LONGEST_PIECE:
        raise ValidationError("This is too long for one item.")
    if not (parts := ITEM.fullmatch(piece)):
        raise ValidationError(
            "Details go last, in brackets. A name with brackets of its own goes in quotation marks."
        )
    typed = {"name": parts["head"].strip(), "kind": kind}
    if kind in NUMBERS and (numbered := NUMBER_LAST.fullmatch(typed["name"])):
        typed |= {"name": numbered["name"], NUMBERS[kind]: numbered["number"]}
    elif kind in NEEDED:
        raise ValidationError(f"It needs {NEEDED[kind]}.")
    if not typed["name"]:
        raise ValidationError("It needs a name.")
    typed |= _read_details((parts["details"] or "")[1:-1], kind)
    worn = typed.pop("worn", "worn").lower() == "worn"
    values = {key: _fields()[key].clean(_unquoted(text)) for key, text in typed.items()}
    if "tolerance" in values:
        values["tolerance_sides"], values["tolerance_bonus"] = values.pop("tolerance")
    values["worn"] = worn and (kind == "armor" or "wards" in values)
    return Item(**ITEMS.by_column(values))


def _read_details(text: str, kind: str) -> dict[str, str]:
    typed: dict[str, str] = {}
    for detail in pieces(text, MOST_DETAILS):
        tries = (pattern.fullmatch(detail) for pattern, kinds in DETAILS if kind in kinds)
        found = next(filter(None, tries), None)
        if not found:
            raise ValidationError(
                f"“{detail[:40]}” is not a detail such as {EXAMPLES[kind]}, "
                "or a note in quotation marks."
            )
        if typed.keys() & found.groupdict():
            raise ValidationError(f"“{detail[:40]}” says again what another detail has said.")
        typed |= found.groupdict()
    return typed
