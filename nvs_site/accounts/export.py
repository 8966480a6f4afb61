"""Everything of one account's, as a zip file that is never held whole."""

import io
import json
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress

from django.utils.text import slugify

from sheets.access.seats import seat_at_campaign, seat_at_sheet
from sheets.errors import NotFound
from sheets.files.bestiary.table import write_bestiary
from sheets.files.character_file import write_character
from sheets.files.journal_csv import write_journal
from sheets.files.menu_csv import write_menu
from sheets.models import Character, Note, Player
from sheets.operations import bestiary
from sheets.operations.notes import each_own_note, own_notes

File = tuple[str, Iterable[bytes]]


class _Pipe(io.RawIOBase):
    """Holds what was written until it is taken."""

    def __init__(self) -> None:
        self.held = bytearray()

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self.held += data
        return len(data)

    def take(self) -> bytes:
        taken, self.held = bytes(self.held), bytearray()
        return taken


def export_account(player: Player) -> Iterator[bytes]:
    pipe = _Pipe()
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, pieces in _files(player):
            with archive.open(name, "w", force_zip64=True) as file:
                for piece in pieces:
                    file.write(piece)
                    yield pipe.take()
    yield pipe.take()


def _files(player: Player) -> Iterator[File]:
    """Whatever is deleted while this runs is left out."""
    private = own_notes(player).filter(kind="private").values_list("about", "text")
    account = {
        "username": player.username,
        "joined": player.date_joined.isoformat(),
        "private_notes": [{"character": about, "text": text} for about, text in private],
    }
    yield "account.json", [json.dumps(account, indent=2, ensure_ascii=False).encode()]
    written = (one for one in each_own_note(player) if one.kind != "private")
    yield "notes.md", (f"# {one.about} ({one.kind})\n\n{one.text}\n\n".encode() for one in written)
    yield from _bestiary(player)
    for key, name in list(player.characters.order_by("pk").values_list("pk", "name")):
        yield from _character(player, "characters", key, name)
    for key in list(
        player.memberships.filter(campaign__solo=False).values_list("campaign", flat=True)
    ):
        with suppress(NotFound):
            yield from _campaign(player, key)


def _bestiary(player: Player) -> Iterator[File]:
    kept = bestiary.listed(player)
    if kept:
        yield "bestiary/bestiary.csv", [write_bestiary(one.creature for one in kept)]
    for one in kept:
        if one.portrait_tag and (jpeg := bestiary.read_portrait(player, one.id)):
            yield f"bestiary/{_stem(one.id, one.creature.npc.name)}.jpg", [jpeg]


def _character(player: Player, folder: str, key: int, name: str) -> Iterator[File]:
    with suppress(NotFound):
        seat, stem = seat_at_sheet(player, key), f"{folder}/{_stem(key, name)}"
        yield f"{stem}.json", [write_character(seat, private=True).encode()]
        if seat.owns:  # a character's file has room for only so much of it
            yield f"{stem} journal.csv", write_journal(seat)


def _campaign(player: Player, key: int) -> Iterator[File]:
    seat = seat_at_campaign(player, key).loaded(everyone=False, with_menu=True)
    folder = f"campaigns/{_stem(key, seat.campaign_name)}"
    yield f"{folder}/menu.csv", [write_menu(seat.table.menu)]
    yield f"{folder}/journal.csv", write_journal(seat)
    if seat.is_gm:
        notes = Note.objects.filter(campaign=key).values_list("character__name", "party", "text")
        texts = [
            f"# {name or seat.campaign_name}{' (party)' * party}\n\n{text}\n\n".encode()
            for name, party, text in notes
        ]
        yield f"{folder}/notes.md", texts
        for npc in list(Character.objects.filter(campaign=key, npc=True).values_list("pk", "name")):
            yield from _character(player, f"{folder}/npcs", *npc)


def _stem(key: int, name: str) -> str:
    return f"{key} {slugify(name, allow_unicode=True)[:40]}".strip()
