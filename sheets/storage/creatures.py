"""A creature, and the versioned keys under which a bestiary or an encounter holds it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from rules.core.belongings import Item
from rules.core.character import Character
from rules.core.limits import ATTRIBUTES
from rules.core.words import folded
from sheets.storage.keys import VERSION, upgraded
from sheets.storage.shapes import CHARACTER, ITEMS

NINE_NUMBERS = ("hea_max", *(f"base_{key}" for key in ATTRIBUTES))
# What a creature keeps of a character. The rest is what has happened to one of them.
KEYS = (
    *("name", *NINE_NUMBERS, "ki_max", "hansatsu", "scars", "ally", "reacts", "reaction_modifier"),
    *("group", "discipline", "belt", "first_quirk", "second_quirk", "abilities"),
)
REWARD = ("reward_experience", "reward_ki")
# Its items are in these lists, by kind. The last has all the other kinds.
GEAR_LISTS = ("weapons", "techniques", "armor", "gear")
_LIST_OF = {"weapon": "weapons", "technique": "techniques", "armor": "armor"}

# A creature in one flat mapping: `KEYS`, `REWARD`, `GEAR_LISTS` and its notes. Or a part of it.
Facts = Mapping[str, Any]


@dataclass(frozen=True)
class Creature:
    npc: Character
    notes: str = ""
    portrait: bytes = b""


def as_stored(creature: Creature) -> dict[str, Any]:
    """Without the portrait."""
    values = CHARACTER.by_key(creature.npc)
    return {
        "version": VERSION,
        "character": {key: values[key] for key in KEYS},
        "items": [ITEMS.contents(item) for item in creature.npc.items],
        "notes": creature.notes,
        "reward": {"experience": creature.npc.reward_experience, "ki": creature.npc.reward_ki},
    }


def from_stored(stored: Mapping[str, Any]) -> Creature:
    version = stored["version"]
    items = (
        Item(slot=slot, **ITEMS.by_column(upgraded(ITEMS.record, row, version)))
        for slot, row in enumerate(stored["items"], 1)
    )
    values = upgraded(CHARACTER.record, stored["character"], version)
    reward = {f"reward_{key}": value for key, value in stored["reward"].items()}
    return Creature(_npc({**values, **reward}, items), stored["notes"])


def facts_of(creature: Creature) -> Facts:
    values = CHARACTER.by_key(creature.npc)
    lists: dict[str, tuple[Item, ...]] = dict.fromkeys(GEAR_LISTS, ())
    for item in creature.npc.items:
        lists[_LIST_OF.get(item.kind, "gear")] += (item,)
    return {**{key: values[key] for key in KEYS + REWARD}, **lists, "notes": creature.notes}


def described(said: Facts, known: Creature | None = None) -> Creature:
    """Without a portrait. What is left unsaid stays as it is `known`."""
    facts = {**(facts_of(known) if known else {}), **said}
    facts["name"] = " ".join(facts["name"].split())
    # An item that is said to be in one list leaves any other.
    named = {folded(item.name) for key in GEAR_LISTS for item in said.get(key, ())}
    items = (
        item
        for key in GEAR_LISTS
        for item in facts.get(key, ())
        if key in said or folded(item.name) not in named
    )
    npc = _npc(facts, (replace(item, slot=slot) for slot, item in enumerate(items, 1)))
    return Creature(npc, facts.get("notes", ""))


def _npc(values: Facts, items: Iterable[Item]) -> Character:
    kept = {key: values[key] for key in KEYS + REWARD if key in values}
    whole = {"hea": kept["hea_max"], "ki": kept.get("ki_max", 0), "npc": True}
    return Character(items=tuple(items), **CHARACTER.by_column(kept | whole))
