"""The fields that describe a creature, wherever it is typed."""

from collections.abc import Iterator

from django import forms

from rules.core import limits
from rules.core.words import folded
from sheets.forms.fields import TextField
from sheets.forms.gear_text import GearField
from sheets.forms.numbers import WholeField
from sheets.forms.sheet import AS_AN_NPC, BASE, STORY, character_fields
from sheets.limits import NOTE_TEXT
from sheets.operations.bestiary import MOST_GEAR
from sheets.storage.creatures import GEAR_LISTS, Facts

SELDOM = (*STORY, "scars", *AS_AN_NPC)


def creature_fields() -> dict[str, forms.Field]:
    """Named as in `Facts`."""
    fields = character_fields("name", "hea_max", "ki_max", "hansatsu", *BASE)
    fields["hea_max"].label, fields["ki_max"].label = "HEA", "Ki"
    fields |= {
        "weapons": GearField("weapon", "Weapons", "Club 4\nShuriken 2 (x5)"),
        "techniques": GearField("technique", "Techniques", "Flying kick 3 (Ki 5)"),
        "armor": GearField("armor", "Armor", "Helmet 2 (head)"),
        "gear": GearField("gear", "Other gear", "Rope (weight 0.5)\nOnigiri (dish 8, x2)"),
        "reward_experience": WholeField(
            limits.TALLY, label="Experience", required=False, initial=0
        ),
        "reward_ki": WholeField(limits.CHARACTER["ki"], label="Ki", required=False, initial=0),
        "notes": TextField(label="Notes", max_length=NOTE_TEXT, required=False),
    }
    fields["weapons"].help_text = "One to a line, each with its Attack Points."
    fields["techniques"].help_text = "The number is its bonus to STR."
    fields["armor"].help_text = "The number is the damage that it stops."
    return fields | character_fields(*SELDOM)


def gear_problems(said: Facts) -> Iterator[tuple[str, str]]:
    """What is wrong between the lists, each with the list in which it shows."""
    seen = set()
    for key in GEAR_LISTS:
        for item in said.get(key, ()):
            if folded(item.name) in seen:
                yield key, f"{item.name} is there twice. For more than one, add (x2)."
                return
            seen.add(folded(item.name))
            if len(seen) > MOST_GEAR:
                yield key, f"A creature has room for {MOST_GEAR} items."
                return
