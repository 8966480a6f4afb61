"""How an import would change a creature, in words."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.text import Truncator

from rules.core.words import figure
from sheets.files.bestiary.table import BESTIARY
from sheets.forms.gear_text import write_gear
from sheets.storage.creatures import Creature, facts_of


class Difference(NamedTuple):
    label: str
    old: str
    new: str


def differences(old: Creature, new: Creature) -> Iterator[Difference]:
    before, after = facts_of(old), facts_of(new)
    for key, (label, *_) in BESTIARY.headings.items():
        if (was := _in_words(before[key])) != (now := _in_words(after[key])):
            yield Difference(label, *(Truncator(text).chars(300) for text in (was, now)))


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return figure(value)
    return (write_gear(value) if isinstance(value, tuple) else str(value)) or "none"
