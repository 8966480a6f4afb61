"""Reading and writing notes."""

from typing import Any

from django.db.models import F

from sheets.access.seats import Seat
from sheets.models import Note
from sheets.storage.prepared import prepared

NOTE_TITLES = {"shared": "Shared notes", "private": "Private notes", "gm": "The GM's notes"}


def note_place(seat: Seat, kind: str) -> dict[str, int | None]:
    return {
        "character_id": seat.character_id,
        "author_id": seat.player.pk if kind == "private" else None,
        "campaign_id": seat.campaign_id if kind == "gm" else None,
    }


def writable_notes(seat: Seat) -> list[str]:
    may = {
        "shared": seat.character_id and seat.keeps_sheet,
        "private": seat.owns,
        "gm": seat.is_gm and not seat.solo,
    }
    return [kind for kind, allowed in may.items() if allowed]


@prepared
def _note(character_id: int, author_id: int, campaign_id: int, *, nulls: tuple[str, ...]) -> Any:
    place = {"character_id": character_id, "author_id": author_id, "campaign_id": campaign_id}
    return Note.objects.filter(**place | dict.fromkeys(nulls)).values_list("text", "version")


def read_note(seat: Seat, kind: str) -> tuple[str, int]:
    """The text and its version."""
    place = note_place(seat, kind)
    nulls = tuple(key for key, value in place.items() if value is None)
    for text, version in _note(*(value or 0 for value in place.values()), nulls=nulls):
        return text, version
    return "", 0


def readable_notes(seat: Seat) -> dict[str, tuple[str, int]]:
    """Private notes stay their author's, even once the character is someone else's."""
    writable = writable_notes(seat)
    at_a_sheet = seat.character_id and seat.sees_numbers
    kinds = [kind for kind in NOTE_TITLES if kind in writable or (at_a_sheet and kind != "gm")]
    notes = {kind: read_note(seat, kind) for kind in kinds}
    return {kind: note for kind, note in notes.items() if note[0] or kind in writable}


def write_note(seat: Seat, kind: str, text: str) -> None:
    place = note_place(seat, kind)
    if not Note.objects.filter(**place).update(text=text, version=F("version") + 1):
        Note.objects.create(**place, text=text, version=1)
