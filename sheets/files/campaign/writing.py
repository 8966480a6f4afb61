"""A campaign goes out as it stood at one moment, in a file that any site will take."""

import base64
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import IO, Any

import msgspec

from rules.core.limits import NAME_LENGTH
from rules.core.refusal import require
from rules.core.words import count
from sheets import limits, models
from sheets.access.seats import Seat
from sheets.files.campaign import journal
from sheets.files.campaign.pieces import LISTS
from sheets.files.formats import A_CAMPAIGN
from sheets.files.records import write_record
from sheets.operations import encounters, notes
from sheets.operations.portraits import read_portrait
from sheets.operations.sessions import sessions_of
from sheets.operations.tables import require_shared
from sheets.storage.creatures import as_stored
from sheets.storage.shapes import CHARACTER, TABLE
from sheets.storage.statements import one_moment

CLOSING_BYTES = 1_000


class _Document:
    """One piece to a line, for as long as there is room."""

    def __init__(self, file: IO[bytes], head: dict[str, Any]) -> None:
        self.file = file
        file.write(msgspec.json.encode(head).removesuffix(b"}"))

    def add(self, name: str, pieces: Iterable[Any], share: float = 1) -> tuple[int, bool]:
        """Returns how many fitted in that `share` of a file, and whether that was all."""
        end = min(
            self.file.tell() + share * limits.CAMPAIGN_FILE_BYTES,
            limits.CAMPAIGN_FILE_BYTES - CLOSING_BYTES,
        )
        at, written, whole = self.file.tell(), 0, True
        self.file.write(f',\n"{name}":['.encode())
        for line in map(msgspec.json.encode, pieces):
            at += len(line) + 2
            if at > end or len(line) > limits.CAMPAIGN_PIECE_BYTES or written == LISTS[name]:
                whole = False
                break
            self.file.write((b",\n" if written else b"\n") + line)
            written += 1
        self.file.write(b"]")
        return written, whole

    def close(self, left_out: list[str]) -> None:
        self.file.write(b',\n"left_out":' + msgspec.json.encode(left_out) + b"}\n")


def write_campaign(seat: Seat, file: IO[bytes], *, private: bool) -> list[str]:
    """Returns a sentence for each thing that there was no room for."""
    require_shared(seat)
    with one_moment():
        seat = seat.afresh().loaded(with_menu=True)
        document = _Document(file, A_CAMPAIGN.heading() | {"campaign": _campaign(seat)})
        sessions = sessions_of(seat)
        essentials = {
            "characters": _characters(seat),
            "notes": _notes(seat, private=private),
            "encounters": _encounters(seat),
            "sessions": ({"title": s.title, "first": s.first, "last": s.last} for s in sessions),
        }
        for name, pieces in essentials.items():
            require(
                document.add(name, pieces)[1],
                f"This campaign's {name} do not fit in a file of "
                f"{limits.CAMPAIGN_FILE_BYTES // limits.MB} MB. Delete NPCs that are done with.",
            )
        left_out = []
        written, whole = document.add("portraits", _portraits(seat), share=0.5)
        if not whole:
            left_out.append(f"There was room for only {count(written, 'portrait')}.")
        written, whole = document.add("journal", journal.newest_first(seat, seat.table.characters))
        if not whole:
            left_out.append(
                f"There was room for only the newest {written:,} of the journal's entries."
            )
    document.close(left_out)
    return left_out


def _campaign(seat: Seat) -> dict[str, Any]:
    table = write_record(TABLE, seat.table, (*TABLE.column_of, *TABLE.lists), slots=True)
    return {"name": seat.campaign_name, "archived": seat.archived, "table": table}


def _characters(seat: Seat) -> Iterator[dict[str, Any]]:
    sheets = models.Character.objects.filter(campaign=seat.campaign_id, npc=False)
    named = sheets.values_list("pk", "played_by", "player__username")
    players = {key: label or owner[:NAME_LENGTH] for key, label, owner in named}
    for one in seat.table.characters.values():
        sheet = write_record(CHARACTER, one, (*CHARACTER.column_of, *CHARACTER.lists), slots=True)
        yield {"id": one.id, "played_by": players.get(one.id, ""), "sheet": sheet}


def _notes(seat: Seat, *, private: bool) -> Iterator[dict[str, Any]]:
    for note in notes.all_readable_at(seat):
        if private or note.kind != "private":
            yield {"character": note.character_id or 0, "kind": note.kind, "text": note.text}


def _encounters(seat: Seat) -> Iterator[dict[str, Any]]:
    for one in encounters.prepared_at(seat):
        creatures = [
            {"name": group.name, "count": number, **as_stored(creature)}
            for group, (creature, number) in zip(
                one.groups, encounters.creatures_of(seat, one), strict=True
            )
        ]
        yield {"name": one.name, "notes": one.notes, "creatures": creatures}


def _portraits(seat: Seat) -> Iterator[dict[str, Any]]:
    """Each picture once, and the players' first."""
    sharing = defaultdict(list)
    for one in sorted(seat.table.characters.values(), key=lambda one: (one.npc, one.archived)):
        if one.portrait_tag:
            sharing[one.portrait_tag].append(one.id)
    for ids in sharing.values():
        jpeg = read_portrait(seat.at_the_sheet(ids[0]))
        yield {"characters": ids, "jpeg": base64.b64encode(jpeg).decode()}
