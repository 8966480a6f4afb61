"""Undo puts back what an entry's lines recorded. No action has undo code of its own."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q

from rules.refusal import Refused, require
from rules.words import moment
from sheets import storage
from sheets.access import Seat, permit, require_open, seat_at_campaign
from sheets.errors import NotFound
from sheets.journal.reading import Report, report
from sheets.models import Entry, Line, Player
from sheets.operations.locking import locked
from sheets.operations.tap import Tap

# What else, if it changed later, is in the way. Hours were played in the weather of their time,
# and a downtime has neither weather nor fights.
RESTS_ON = {
    "weather": ("clock", "downtime"),
    "downtime": ("clock", "weather", "fight"),
    "fight": ("downtime",),
}


def find(player: Player, entry_id: int) -> tuple[Report, Seat | None]:
    """An entry that the player may read, and their seat at its campaign if they have one."""
    campaign_id = Entry.objects.filter(pk=entry_id).values_list("campaign", flat=True).first()
    try:
        seat = seat_at_campaign(player, campaign_id or 0)
    except NotFound:
        seat = None
    if found := report(entry_id, player.pk, seat):
        return found, seat
    raise NotFound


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
    _, seat = find(player, entry_id)
    if not seat:
        raise Refused("This was written at a table that the character has left.")
    with locked(seat) as held:
        tap.once(player, ["undo", entry_id], lambda: _undo(held, entry_id))
        return find(player, entry_id)[0]


def _undo(seat: Seat, entry_id: int) -> int:
    entry, _ = find(seat.player, entry_id)
    reason = objection(seat, entry)
    permit(not reason, reason)
    require_open(seat)
    require(not entry.undone_by, f"{entry.undone_by} has already undone this.")
    require(not entry.final, f"“{entry.title}” cannot be undone.")

    lines = list(Line.objects.filter(entry=entry_id).exclude(subject="").defer("hourly_rolls"))
    _require_nothing_in_the_way(seat, entry_id, lines)
    of_table = {
        key: change
        for line in lines
        if not line.character_id
        for key, change in line.changes.items()
    }
    storage.save(
        storage.CHARACTER,
        {line.character_id: storage.reverse(line.changes) for line in lines if line.character_id},
    )
    storage.save(storage.TABLE, {seat.campaign_id: storage.reverse(of_table)})
    Entry.objects.filter(pk=entry_id).update(undone_by=seat.player.username)
    for line in lines:
        if line.changes.get("hidden") == [True, False]:
            _hide_again(line)
    return entry_id


def _hide_again(reveal: Line) -> None:
    """All that the NPC took part in since is undone by now, and players no longer read of it."""
    since = Entry.objects.filter(pk__gte=reveal.entry_id, lines__character=reveal.character_id or 0)
    lines = Line.objects.filter(entry__in=since.exclude(undone_by=""))
    lines.filter(readers=Line.Readers.PLAYERS).delete()
    lines.update(readers=Line.Readers.GM, player_id=None)


def _require_nothing_in_the_way(seat: Seat, entry_id: int, lines: list[Line]) -> None:
    require(
        all(line.character_id for line in lines if line.subject == "character"),
        "A character whom this touched has since been deleted.",
    )
    subjects = _resting_on({line.subject for line in lines} - {"character"})
    standing = Line.objects.filter(entry_id__gt=entry_id, entry__undone_by="")
    for touching in (
        Q(
            subject="character",
            character__in=[one.character_id for one in lines if one.character_id],
        ),
        Q(subject__in=subjects, entry__campaign=seat.campaign_id),
    ):
        # One that can never be undone settles the matter. Otherwise the newest has to go first.
        found = standing.filter(touching).select_related("entry")
        line = found.order_by("-entry__final", "-entry_id").first()
        if line:
            raise Refused(_in_the_way(seat, line))


def _in_the_way(seat: Seat, line: Line) -> str:
    later = line.entry
    if later.campaign_id != seat.campaign_id or not report(later.pk, seat.player.pk, seat):
        return "Something later, which is not yours to see, is in the way."
    whom = f" for {line.name}" if line.name else ""
    advice = "It cannot be undone." if later.final else "Undo that first."
    return f"“{later.title}”{whom} ({moment(later.hour)}) came later and is in the way. {advice}"
