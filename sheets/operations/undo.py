"""Undo puts back what an entry's lines recorded. No action has undo code of its own."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rules.core.refusal import Refused, require
from rules.core.words import moment
from sheets.access.seats import Seat, permit, require_open, seat_at_campaign
from sheets.errors import NotFound
from sheets.journal.reading import Part, Report, report
from sheets.models import Entry, Line, Player
from sheets.operations.locking import locked
from sheets.operations.tap import Tap
from sheets.storage import saving, shapes
from sheets.storage.prepared import prepared

# What else, if it changed later, is in the way. Hours were played in the weather of their time,
# and a downtime has neither weather nor fights.
RESTS_ON = {
    "weather": ("clock", "downtime"),
    "downtime": ("clock", "weather", "fight"),
    "fight": ("downtime",),
}


@prepared
def _campaign_of(entry_id: int) -> Any:
    return Entry.objects.filter(pk=entry_id).exclude(campaign=None).values_list("campaign")


def _seat_at(player: Player, entry_id: int) -> Seat | None:
    with suppress(NotFound):
        for (campaign_id,) in _campaign_of(entry_id):
            return seat_at_campaign(player, campaign_id)
    return None


def _read(player: Player, entry_id: int, seat: Seat | None) -> Report:
    if found := report(entry_id, player.pk, seat):
        return found
    raise NotFound


def find(player: Player, entry_id: int) -> Report:
    """An entry, as far as the player may read it."""
    return _read(player, entry_id, _seat_at(player, entry_id))


def objection(seat: Seat, entry: Report) -> str:
    """Why this member may not undo the entry, if they may not."""
    if seat.is_gm:
        return ""
    if entry.author_id != seat.player.pk:
        return "Only its author or the GM can undo this."
    if entry.fatal:
        return "Only the GM can undo a death."
    if entry.rolled and not seat.trusted:
        return "At this table only the GM undoes a roll."
    return ""


def _resting_on(subjects: set[Any]) -> set[Any]:
    return subjects.union(*(RESTS_ON.get(subject, ()) for subject in subjects))


def undoable(seat: Seat, newest_first: Iterable[Report]) -> set[int]:
    """Which entries to offer Undo on, going by the lines in view. `undo` has the last word."""
    offered: set[int] = set()
    touched: set[object] = set()
    for entry in newest_first:
        if entry.undone_by:
            continue
        subjects = {part.character_id or part.subject for part in entry.parts if part.subject}
        ours = entry.campaign_id == seat.campaign_id and not (entry.final or seat.archived)
        if ours and not _resting_on(subjects) & touched and not objection(seat, entry):
            offered.add(entry.id)
        touched |= subjects
    return offered


def undo(player: Player, entry_id: int, tap: Tap) -> Report:
    seat = _seat_at(player, entry_id)
    if not seat:
        _read(player, entry_id, seat)
        raise Refused("This was written at a table that the character has left.")
    with locked(seat) as held:
        entry = _read(player, entry_id, held)
        tap.once(player, ["undo", entry_id], lambda: _undo(held, entry))
    return replace(entry, undone_by=entry.undone_by or player.username)


def _undo(seat: Seat, entry: Report) -> int:
    reason = objection(seat, entry)
    permit(not reason, reason)
    require_open(seat)
    require(not entry.undone_by, f"{entry.undone_by} has already undone this.")
    require(not entry.final, f"“{entry.title}” cannot be undone.")

    whole = entry if seat.is_gm else _read(seat.player, entry.id, replace(seat, is_gm=True))
    parts = [part for part in whole.parts if part.subject]
    _require_nothing_in_the_way(seat, entry.id, parts)
    of_sheets = {
        part.character_id: saving.reverse(part.changes) for part in parts if part.character_id
    }
    of_table = {
        key: change
        for part in parts
        if not part.character_id
        for key, change in part.changes.items()
    }
    saving.save(shapes.CHARACTER, of_sheets)
    saving.save(shapes.TABLE, {seat.campaign_id: saving.reverse(of_table)})
    Entry.objects.filter(pk=entry.id).update(undone_by=seat.player.username)
    for character_id, changes in of_sheets.items():
        if changes.get("hidden") == [False, True]:
            _hide_again(character_id, entry.id)
    return entry.id


def _hide_again(character_id: int, revealed_in: int) -> None:
    """All that the NPC took part in since is undone by now, and players no longer read of it."""
    since = Entry.objects.filter(pk__gte=revealed_in, lines__character=character_id)
    lines = Line.objects.filter(entry__in=since.exclude(undone_by=""))
    lines.filter(readers=Line.Readers.PLAYERS).delete()
    lines.update(readers=Line.Readers.GM, player_id=None)


@prepared
def _first_obstacle(entry_id: int, campaign_id: int, *, subjects: frozenset[str]) -> Any:
    """A later line that still stands, on these parts of the table or else on the same characters.

    One that can never be undone settles the matter. Otherwise the newest has to go first.
    """
    lines = Line.objects.filter(entry_id__gt=entry_id, entry__undone_by="")
    if subjects:
        lines = lines.filter(subject__in=subjects, entry__campaign=campaign_id)
    else:
        same = Line.objects.filter(entry=entry_id, subject="character").values("character")
        lines = lines.filter(subject="character", character__in=same)
    first = lines.order_by("-entry__final", "-entry_id")[:1]
    return first.values_list("entry_id", "name")


def _require_nothing_in_the_way(seat: Seat, entry_id: int, parts: list[Part]) -> None:
    require(
        all(part.character_id for part in parts if part.subject == "character"),
        "A character whom this touched has since been deleted.",
    )
    of_table = frozenset(_resting_on({part.subject for part in parts} - {"character"}))
    for subjects in dict.fromkeys((frozenset(), of_table)):
        for later_id, name in _first_obstacle(entry_id, seat.campaign_id, subjects=subjects):
            raise Refused(_in_the_way(seat, later_id, name))


def _in_the_way(seat: Seat, later_id: int, name: str) -> str:
    later = report(later_id, seat.player.pk, seat)
    if not later or later.campaign_id != seat.campaign_id:
        return "Something later, which is not yours to see, is in the way."
    whom = f" for {name}" if name else ""
    advice = "It cannot be undone." if later.final else "Undo that first."
    return f"“{later.title}”{whom} ({moment(later.hour)}) came later and is in the way. {advice}"
