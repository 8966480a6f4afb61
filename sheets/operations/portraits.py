"""Keeping and removing a character's portrait."""

import hashlib

from sheets.access.seats import Seat
from sheets.models import Character, Portrait


def tag_of(jpeg: bytes) -> str:
    """For its address, so that a new portrait is a new address."""
    return hashlib.sha256(jpeg).hexdigest()[:16]


def set_portrait(seat: Seat, jpeg: bytes) -> None:
    Portrait.objects.update_or_create(character_id=seat.character.id, defaults={"jpeg": jpeg})
    Character.objects.filter(pk=seat.character_id or 0).update(portrait_tag=tag_of(jpeg))


def remove_portrait(seat: Seat) -> None:
    Portrait.objects.filter(character=seat.character_id or 0).delete()
    Character.objects.filter(pk=seat.character_id or 0).update(portrait_tag="")


def read_portrait(seat: Seat) -> bytes:
    found = Portrait.objects.filter(character=seat.character_id or 0).values_list("jpeg", flat=True)
    return bytes(found.first() or b"")
