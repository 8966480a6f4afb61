"""The characters whom a GM holds for someone else, as one member is shown them."""

from typing import NamedTuple

from rules.core.character import Character
from rules.core.words import folded
from sheets.access.seats import Seat, members
from sheets.forms.pickers import as_people_sort


class Held(NamedTuple):
    seat: Seat  # at the character's sheet
    one: Character
    claimer: str
    suggested: bool  # by its player's name, as this member's


def _alike(name: str, username: str) -> bool:
    """Ann may have had to sign up here as ann2, and "Ann Lee" as ann."""
    ours, theirs = ("".join(filter(str.isalnum, folded(text))) for text in (name, username))
    return bool(ours and theirs) and (ours.startswith(theirs) or theirs.startswith(ours))


def held_for_others(seat: Seat, *, claimed: bool = False) -> list[Held]:
    """Of a loaded table. This member's likeliest come first, and those out of play last."""
    found = [
        one
        for one in seat.table.characters.values()
        if one.played_by and (one.claimed_by_id or not claimed)
    ]
    names = {one.id: one.name for one in members(seat)} if found else {}
    held = (
        Held(
            seat.at_the_sheet(one.id),
            one,
            names.get(one.claimed_by_id or 0, ""),
            suggested=_alike(one.played_by, seat.player.username),
        )
        for one in found
    )
    return sorted(
        held, key=lambda h: (not h.suggested, not h.one.on_the_clock, as_people_sort(h.one.name))
    )


def claims_to_answer(seat: Seat) -> list[Held]:
    return held_for_others(seat, claimed=True) if seat.is_gm else []
