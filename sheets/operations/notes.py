"""Notes. Whatever becomes of a sheet or a table, authors keep what they wrote."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet

from sheets.access.seats import Seat, require_open, seat_at_campaign, seat_at_sheet
from sheets.errors import NotFound
from sheets.models import Character, Note, OwnNote, Player
from sheets.storage.prepared import prepared
from sheets.storage.revisions import revise_for_players

NOTE_TITLES = {
    "shared": "Shared notes",
    "private": "Private notes",
    "gm": "The GM's notes",
    "party": "The party's notes",
}


class Saved(NamedTuple):
    text: str = ""
    version: int = 0


def _place(seat: Seat, kind: str) -> tuple[int, int]:
    return seat.character_id or 0, seat.campaign_id if kind in ("gm", "party") else 0


@prepared
def _note(character_id: int, campaign_id: int, *, nulls: tuple[bool, bool], party: bool) -> Any:
    found = Note.objects.filter(
        character=None if nulls[0] else character_id, campaign=None if nulls[1] else campaign_id
    )
    return found.filter(party=party).values_list("text", "version")


@prepared
def _private_note(author_id: int, character_id: int) -> Any:
    found = OwnNote.objects.filter(author=author_id, kind="private", on_character=character_id)
    return found.values_list("text", "version")


def read_note(seat: Seat, kind: str) -> Saved:
    character_id, campaign_id = _place(seat, kind)
    if kind == "private":
        rows = _private_note(seat.player.pk, character_id)
    else:
        nulls = not character_id, not campaign_id
        rows = _note(character_id, campaign_id, nulls=nulls, party=kind == "party")
    return Saved(*rows[0]) if rows else Saved()


def may_write(seat: Seat, kind: str, saved: Saved) -> bool:
    """Private notes stay their author's, even once the character is someone else's."""
    return {
        "shared": bool(seat.character_id) and seat.keeps_sheet,
        "private": seat.owns or bool(saved.version),
        "gm": seat.is_gm and not seat.solo,
        "party": not (seat.character_id or seat.solo),
    }[kind]


def readable_notes(seat: Seat) -> dict[str, Saved]:
    """Those with something in them, and those that this member could begin."""
    at_a_sheet = bool(seat.character_id) and seat.sees_numbers
    kinds = ["shared", "private"] * at_a_sheet + ["gm"] * (seat.is_gm and not seat.solo)
    kinds += ["party"] * (not (seat.character_id or seat.solo))
    notes = {kind: read_note(seat, kind) for kind in kinds}
    return {kind: note for kind, note in notes.items() if note.text or may_write(seat, kind, note)}


def write_note(seat: Seat, kind: str, text: str) -> None:
    character_id, campaign_id = _place(seat, kind)
    place = {"kind": kind, "on_character": character_id, "in_campaign": campaign_id}
    own = {"author_id": seat.player.pk, **place}
    if kind != "private":
        require_open(seat)
        _set_aside(OwnNote.objects.filter(**own), unless_in=(read_note(seat, kind).text, text))
        copy_note(seat, kind, text)
    about = seat.character.name if character_id else seat.campaign_name
    _save(OwnNote, own, text=text, about=about)


def write_campaign_note(seat: Seat, kind: str, text: str) -> None:
    write_note(seat, kind, text)
    if kind == "party":  # of the GM's, not even a revision may tell
        revise_for_players(seat.campaign_id, every_sheet=False)


def _set_aside(own: QuerySet[OwnNote], unless_in: tuple[str, ...]) -> None:
    """Words that someone else wrote over are not what their author is now editing, and so stay.

    They get a place of their own, which no campaign has.
    """
    for words in own.values_list("text", flat=True):
        if not any(words in text for text in unless_in):
            own.update(in_campaign=-F("pk"))


def copy_note(seat: Seat, kind: str, text: str) -> None:
    """Into its place alone, and not among its author's own."""
    character_id, campaign_id = _place(seat, kind)
    place = {"character_id": character_id or None, "campaign_id": campaign_id or None}
    _save(Note, {**place, "party": kind == "party"}, text=text)


def _save(model: Any, place: dict[str, Any], **values: str) -> None:
    if not model.objects.filter(**place).update(version=F("version") + 1, **values):
        model.objects.create(**place, **values, version=1)


def own_notes(player: Player) -> QuerySet[OwnNote]:
    return OwnNote.objects.filter(author=player.pk).exclude(text="").order_by("-pk")


def each_own_note(player: Player) -> Iterator[OwnNote]:
    """A few at a time, with no cursor left open in between."""
    found = own_notes(player)
    while some := list(found[:20]):
        yield from some
        found = own_notes(player).filter(pk__lt=some[-1].pk)


def find_own_note(player: Player, note_id: int, *, lock: bool = False) -> OwnNote:
    found = OwnNote.objects.filter(author=player.pk, pk=note_id)
    if note := (found.select_for_update() if lock else found).first():
        return note
    raise NotFound


def seat_to_write(player: Player, note: OwnNote) -> Seat | None:
    """Where the author can still change it for everyone who reads it, if it still stands there."""
    with suppress(NotFound):
        if note.on_character:
            seat = seat_at_sheet(player, note.on_character)
        else:
            seat = seat_at_campaign(player, note.in_campaign)
        same_place = _place(seat, note.kind) == (note.on_character, note.in_campaign)
        shared = note.kind != "private" and may_write(seat, note.kind, Saved())
        if same_place and shared and not seat.archived:
            return seat if read_note(seat, note.kind).text == note.text else None
    return None


def rewrite_own_note(note: OwnNote, text: str) -> None:
    note.text, note.version = text, note.version + 1
    note.save(update_fields=["text", "version"])


class Readable(NamedTuple):
    about: str
    character_id: int | None
    kind: str
    text: str


def all_readable_at(seat: Seat) -> Iterator[Readable]:
    """Every note in the campaign that this member could open."""
    sheets = Character.objects.filter(campaign=seat.campaign_id)
    names = dict((sheets if seat.is_gm else sheets.filter(npc=False)).values_list("pk", "name"))
    shared = Q(campaign=None, character__in=sheets)
    ours = Q(campaign=seat.campaign_id) & (Q() if seat.is_gm else Q(party=True))
    found = Note.objects.filter(shared | ours).exclude(text="").order_by("pk")
    for key, campaign, party, text in found.values_list("character", "campaign", "party", "text"):
        if key is None or key in names:
            kind = "party" if party else "gm" if campaign else "shared"
            yield Readable(names.get(key, seat.campaign_name), key, kind, text)
    own = own_notes(seat.player).filter(kind="private", on_character__in=sheets.values("pk"))
    for key, text in own.values_list("on_character", "text"):
        if key in names:
            yield Readable(names[key], key, "private", text)
