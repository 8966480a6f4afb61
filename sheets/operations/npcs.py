"""Making NPCs, from numbers, a bestiary or one another, and keeping one in a bestiary."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules.core.character import Character
from rules.core.limits import NAME_LENGTH
from rules.core.refusal import require
from rules.sheet import creation
from sheets.access.seats import Seat
from sheets.operations import bestiary, notes, portraits
from sheets.operations.creating import record_births, seat_of
from sheets.operations.tables import require_room_at
from sheets.operations.tap import Tap
from sheets.storage import saving
from sheets.storage.creatures import Creature


def add_npcs(seat: Seat, creature: Creature, count: int) -> int:
    return record_births(seat, insert_npcs(seat, creature, count), creation.write_down, Tap())


def as_an_npc(creature: Creature) -> Character:
    return replace(creature.npc, npc=True, player_id=None, portrait_tag="")


def insert_npcs(seat: Seat, creature: Creature, count: int) -> list[Character]:
    """Each with the creature's portrait, and its notes as the GM's."""
    require_room_at(seat, count)
    npc, taken = as_an_npc(creature), [one.name for one in seat.table.characters.values()]
    new = [
        saving.insert_character(replace(npc, name=name), seat.campaign_id, solo=False)
        for name in _numbered(npc.name, count, taken)
    ]
    for own in (seat_of(seat, one) for one in new):
        if creature.portrait:
            portraits.set_portrait(own, creature.portrait)
        if creature.notes:
            notes.copy_note(own, "gm", creature.notes)
    return new


def kind_of(name: str) -> str:
    """Bandit, for Bandit 2."""
    return re.sub(r" \d+$", "", name)


def _as_a_creature(seat: Seat, name: str, *, hidden: bool = False) -> Creature:
    """With none of what play has done to it."""
    require(seat.npc, "This is for NPCs only.")
    npc = seat.character
    return Creature(
        replace(creation.fresh(npc), name=name, hidden=hidden),
        notes.read_note(seat, "gm").text,
        portraits.read_portrait(seat),
    )


def copy_npc(seat: Seat, count: int, hidden: bool) -> int:
    new = insert_npcs(
        seat, _as_a_creature(seat, kind_of(seat.character.name), hidden=hidden), count
    )
    shared = notes.read_note(seat, "shared").text
    for one in new * bool(shared):
        notes.copy_note(seat_of(seat, one), "shared", shared)
    return record_births(seat, new, creation.write_down, Tap())


def keep_in_bestiary(seat: Seat, name: str, overwrite: bool) -> None:
    require(
        overwrite or not bestiary.find_creature(seat.player, name),
        f"{name} is already in your bestiary. Give another name, or choose to replace it.",
    )
    bestiary.keep_creature(seat.player, _as_a_creature(seat, name))


def _numbered(name: str, count: int, taken: Sequence[str]) -> list[str]:
    stem = name[: NAME_LENGTH - 5]
    numbers = [
        int(match[1] or 1)
        for other in taken
        if (match := re.fullmatch(re.escape(stem) + r"(?: (\d{1,3}))?", other))
    ]
    if count == 1 and not numbers:
        return [name]
    first = max(numbers, default=0) + 1
    return [f"{stem} {number}" for number in range(first, first + count)]
