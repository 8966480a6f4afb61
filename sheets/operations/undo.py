"""Undo puts back what an entry's lines recorded. No action has undo code of its own."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from django.db.models import F

from rules.core.events import FALLS, Kind, Readers
from rules.core.refusal import Refused, require
from rules.core.words import moment
from sheets.access.seats import Seat, permit, require_open, seat_at_campaign
from sheets.errors import NotFound
from sheets.journal.obstacles import Standing, sheets_held_up_by, standing_of
from sheets.journal.reading import Report, report
from sheets.journal.stored import subject_of
from sheets.models import Character, Entry, HospitalStay, Line, Player
from sheets.operations.locking import locked
from sheets.operations.tap import Tap
from sheets.storage import saving, shapes
from sheets.storage.prepared import prepared
from sheets.storage.reversing import reverse
from sheets.storage.revisions import revise_for_players, revise_sheets
from sheets.storage.saving import Changes


@prepared
def _campaign_of(entry_id: int) -> Any:
    return Entry.objects.filter(pk=entry_id).exclude(campaign=None).values_list("campaign")


def seat_at(player: Player, entry_id: int) -> Seat | None:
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
    return _read(player, entry_id, seat_at(player, entry_id))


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


def _felled_an_npc(seat: Seat, entries: Iterable[Report]) -> set[int]:
    """A player who could take these back would find an NPC's HEA by trying one blow after another.

    A sheet's journal has only its own side of a blow, so the NPC's side is read here.
    """
    blows = [entry.id for entry in entries if not seat.is_gm and entry.who({Kind.HIT, *FALLS})]
    if not blows:
        return set()
    seen = Line.objects.filter(entry__in=blows, character__npc=True, readers=Readers.PLAYERS)
    told = seen.values_list("entry", "events")
    return {key for key, events in told if any(kind in FALLS for *_, kind in events)}


class Undoable(NamedTuple):
    ids: set[int]
    hangs_on: set[int]  # the characters whose next entry, or undo, could change that


def undoable(seat: Seat, newest_first: Iterable[Report]) -> Undoable:
    """Which of these entries to offer Undo on."""
    candidates: dict[int, Report] = {}
    touched: set[object] = set()
    for entry in newest_first:
        if entry.undone_by:
            continue
        subjects = {part.character_id or part.subject for part in entry.parts if part.subject}
        ours = entry.campaign_id == seat.campaign_id and not (entry.final or seat.archived)
        if ours and not subjects & touched and not objection(seat, entry):
            candidates[entry.id] = entry
        touched |= subjects
    # The lines in view rule out most. What is not in view can still be in the way of the rest.
    lines = standing_of(seat.campaign_id, *candidates)
    blocked = {line.entry_id for line in lines if line.blocked}
    return Undoable(
        set(candidates) - blocked - _felled_an_npc(seat, candidates.values()),
        {line.character_id for line in lines if line.character_id},
    )


def undo(player: Player, entry_id: int, tap: Tap) -> Report:
    seat = seat_at(player, entry_id)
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
    permit(not _felled_an_npc(seat, [entry]), "Only the GM can undo a blow that felled an NPC.")
    require_open(seat)
    require(not entry.undone_by, f"{entry.undone_by} has already undone this.")
    require(not entry.final, f"“{entry.title}” cannot be undone.")
    lines = standing_of(seat.campaign_id, entry.id, gravest=True)
    if in_the_way := [line for line in lines if line.blocked]:
        raise Refused(_refusal(seat, in_the_way))
    whole = entry if seat.is_gm else _read(seat.player, entry.id, replace(seat, is_gm=True))
    _put_back(seat, whole)
    Entry.objects.filter(pk=entry.id).update(undone_by=seat.player.username)
    revealed = [p.character_id for p in whole.parts if p.changes.get("hidden") == [True, False]]
    for character_id in filter(None, revealed):
        _hide_again(character_id, entry.id)
    brought = [p for p in whole.parts if any(kind == Kind.BROUGHT_IN for _, _, kind in p.events)]
    Character.objects.filter(pk__in=[part.character_id or 0 for part in brought]).delete()
    touched = {part.character_id for part in whole.parts if part.character_id}
    every_sheet = bool(revealed) or any(not part.character_id for part in whole.parts)
    if every_sheet or Character.objects.filter(pk__in=touched, hidden=False).exists():
        revise_for_players(seat.campaign_id, every_sheet=every_sheet)
        touched |= sheets_held_up_by(entry.id)
    revise_sheets(touched)
    return entry.id


def _put_back(seat: Seat, entry: Report) -> None:
    of_sheets: dict[int, Changes] = {}
    of_table: Changes = {}
    for part in entry.parts:
        if part.character_id:
            of_sheets[part.character_id] = part.changes
        else:
            of_table |= part.changes
    changed = [key for key, changes in of_sheets.items() if changes]
    with_menu = any(subject_of(key) == shapes.MENU.record for key in of_table)
    seat = replace(seat, character_id=changed[0] if changed else None)
    table = seat.loaded(everyone=len(changed) > 1, with_menu=with_menu).table
    saving.save(
        shapes.CHARACTER,
        {key: reverse(shapes.CHARACTER, table.characters[key], of_sheets[key]) for key in changed},
    )
    saving.save(shapes.TABLE, {seat.campaign_id: reverse(shapes.TABLE, table, of_table)})
    if "hour" in of_table:
        # Whoever came to the table since keeps their stay, which must not begin in the future.
        before, after = of_table["hour"]
        stays = HospitalStay.objects.filter(character__campaign=seat.campaign_id)
        stays.filter(started_hour__gte=after).update(
            started_hour=F("started_hour") - (after - before)
        )


def _hide_again(character_id: int, revealed_in: int) -> None:
    """All that the NPC took part in since is undone by now, and players no longer read of it."""
    since = Entry.objects.filter(pk__gte=revealed_in, lines__character=character_id)
    lines = Line.objects.filter(entry__in=since.exclude(undone_by=""))
    lines.filter(readers=Readers.PLAYERS).delete()
    lines.update(readers=Readers.GM, player=None)


def _refusal(seat: Seat, in_the_way: list[Standing]) -> str:
    later_ids = {one.later_id or 0 for one in in_the_way}
    if 0 in later_ids:
        return "A character whom this touched has since been deleted."
    first = Entry.objects.filter(pk__in=later_ids).order_by("-final", "-pk").values_list("pk")[0][0]
    later = report(first, seat.player.pk, seat)
    if not later or later.campaign_id != seat.campaign_id:
        return "Something later, which is not yours to see, is in the way."
    seen = {part.name for part in later.parts}
    names = (one.name for one in in_the_way if one.later_id == first and one.name in seen)
    whom = next((f" for {name}" for name in names if name), "")
    advice = "It cannot be undone." if later.final else "Undo that first."
    return f"“{later.title}”{whom} ({moment(later.hour)}) came later and is in the way. {advice}"
