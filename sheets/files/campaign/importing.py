"""A campaign's file becomes a new campaign, whose GM holds every player's character.

No id in the file is ever used as one here: each is looked up among the rows that this import made.
"""

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone

from rules.core.dice import Dice
from rules.core.refusal import require
from rules.core.scene import Scene
from rules.sheet.creation import blank
from sheets import limits, models
from sheets.access.seats import seat_at_campaign
from sheets.files.campaign import journal
from sheets.files.campaign.reading import CampaignFile, Encounter, Session, read_campaign
from sheets.files.importing import arrive_once, unseated_table
from sheets.journal.stored import NewEntry, NewLine, as_json
from sheets.journal.writing import Heading, commit
from sheets.operations.campaigns import require_room_for_a_campaign
from sheets.operations.notes import copy_note
from sheets.operations.portraits import set_portrait
from sheets.operations.sweeping import a_few_at_a_time
from sheets.operations.tap import Tap
from sheets.storage import saving, statements
from sheets.storage.creatures import as_stored
from sheets.storage.shapes import COMBATANTS, TABLE

JOURNAL_BYTES_AT_ONCE = 400_000
OF_AN_ENTRY = ("author", "author_name", "action", "topic", "title", "hour", "at", "undone_by")
Ids = Mapping[int, int]  # from the file's to this site's


def import_campaign(player: models.Player, tap: Tap, raw: bytes) -> int:
    file, tap = read_campaign(raw), replace(tap, action="import")
    if not tap.is_a_repeat(player, "campaign"):
        _require_room(player, file)
    empty = replace(file.table, fight_round=0, fight_turn=0, trip_party="", combatants=())
    with unseated_table(player, empty) as seat:
        table_id = seat.campaign_id
        ids = _keep_characters(file, table_id)
        _keep_the_table(file, table_id, ids)
        here = {ids[key]: replace(one, id=ids[key]) for key, one in file.table.characters.items()}
        seat = replace(seat, table=replace(empty, characters=here))
        seats = {0: seat} | {key: seat.at_the_sheet(ids[key]) for key in file.table.characters}
        for characters, jpeg in file.portraits:
            a_few_at_a_time([seats[key] for key in characters], partial(set_portrait, jpeg=jpeg))
        in_their_places = [note for note in file.notes if note.kind != "private"]
        a_few_at_a_time(in_their_places, lambda n: copy_note(seats[n.character], n.kind, n.text))
        a_few_at_a_time(file.encounters, partial(_keep_encounter, table_id))
        _keep_sessions(file, table_id, _keep_journal(file, table_id, ids, player.pk))
        arrive = partial(_arrive, player, file, table_id, ids)
        return arrive_once(player, tap, "campaign", table_id, arrive)


def _require_room(player: models.Player, file: CampaignFile) -> None:
    require_room_for_a_campaign(player)
    most, held = limits.CHARACTERS_PER_ACCOUNT, player.characters.count()
    require(
        held + len(file.played_by) <= most,
        f"An account has room for {most:,} characters, and you would hold this campaign's "
        f"{len(file.played_by)} as well. Delete some first.",
    )


def _keep_characters(file: CampaignFile, table_id: int) -> Ids:
    """Oldest first, which is the order in which they roll. For now, all are nobody's.

    One who is gone, but still has a tally in the fight, gets an id that nobody else will have.
    """
    characters, ids = file.table.characters, {}

    def keep(key: int) -> None:
        one = characters.get(key) or blank("Gone")
        one = replace(one, npc=True, played_by=file.played_by.get(key, ""))
        ids[key] = saving.insert_character(one, table_id, solo=False).id
        if key not in characters:
            models.Character.objects.filter(pk=ids[key]).delete()

    a_few_at_a_time(sorted({*characters, *(one.slot for one in file.table.combatants)}), keep)
    return ids


@transaction.atomic
def _keep_the_table(file: CampaignFile, table_id: int, ids: Ids) -> None:
    values = journal.renumbered(TABLE.by_key(file.table), ids)
    statements.update(models.Campaign, table_id, TABLE.by_column(values))
    places = (journal.renumbered(COMBATANTS.by_key(one), ids) for one in file.table.combatants)
    rows = ((table_id, COMBATANTS.by_column(place)) for place in places)
    saving.save_rows(TABLE, COMBATANTS.record, rows)


def _keep_encounter(table_id: int, one: Encounter) -> None:
    """With its own copy of its creatures, so the importer's bestiary stays as it is."""
    row = models.Encounter.objects.create(campaign_id=table_id, name=one.name, notes=one.notes)
    for name, count, creature in one.groups:
        row.creatures.create(name=name, count=count, stored=as_stored(creature))


class Places(NamedTuple):
    """The ids of the journal's entries, in order: in the file, and here."""

    then: list[int]
    now: list[int]


def _keep_journal(file: CampaignFile, table_id: int, ids: Ids, player_id: int) -> Places:
    """It can be read, but not undone, so nothing that a file says was changed is ever written."""
    every = NewEntry(table_id, 0, None, "", "", "", "", 0, "", final=True)._asdict()
    alike = {key: value for key, value in every.items() if key not in OF_AN_ENTRY}
    places = Places([], [])
    for batch in _batches(_with_room_for(file.sessions, file.journal)):
        entries = [_entry_row(one, player_id) for one in batch]
        lines = [[_line_row(line, ids, player_id) for line in one.lines] for one in batch]
        with transaction.atomic():
            new = statements.insert(models.Entry, OF_AN_ENTRY, entries, alike=alike)
            rows = [(key, *line) for key, own in zip(new, lines, strict=True) for line in own]
            statements.insert(models.Line, ("entry", *NewLine._fields), rows, alike={})
        places.then.extend(one.id for one in batch)
        places.now.extend(new)
    return places


def _with_room_for(
    sessions: list[Session], entries: Iterable[tuple[journal.Entry, int]]
) -> Iterator[tuple[journal.Entry, int]]:
    """A session with no entry left keeps its place by one with no lines, which nobody reads."""

    def stand_in(session: Session) -> tuple[journal.Entry, int]:
        return journal.Entry(session.first, timezone.now(), 0, "", "import", "story", "", []), 0

    ahead = deque(sessions)
    for entry, size in entries:
        while ahead and ahead[0].first <= entry.id:
            session = ahead.popleft()
            if session.last and session.last < entry.id:
                yield stand_in(session)
        yield entry, size
    yield from map(stand_in, ahead)


def _batches(entries: Iterable[tuple[journal.Entry, int]]) -> Iterator[list[journal.Entry]]:
    batch, room = [], JOURNAL_BYTES_AT_ONCE
    for entry, size in entries:
        batch.append(entry)
        if (room := room - size) <= 0:
            yield batch
            batch, room = [], JOURNAL_BYTES_AT_ONCE
    yield batch


def _entry_row(one: journal.Entry, player_id: int) -> tuple[Any, ...]:
    author, at = player_id if one.own else None, statements.as_stored(one.at)
    return author, one.by, one.action, one.topic, one.title, one.hour, at, one.undone_by


def _line_row(line: journal.Line, ids: Ids, player_id: int) -> NewLine:
    return NewLine(
        ids[line.character] if line.character else None,
        player_id if line.played else None,
        line.name,
        line.subject,
        line.readers.value,
        as_json(line.events),
        as_json(line.changes if line.name else journal.table_changes(line.changes, ids)),
        as_json(line.hourly_rolls),
        len(line.hourly_rolls),
        as_json(line.chart) if line.chart else None,
    )


def _keep_sessions(file: CampaignFile, table_id: int, places: Places) -> None:
    then, now = places
    rows = [
        (
            table_id,
            one.title,
            now[bisect_left(then, one.first)],
            one.last and now[bisect_right(then, one.last) - 1],
        )
        for one in file.sessions
    ]
    with transaction.atomic():
        statements.insert(models.GameSession, ("campaign", "title", "first", "last"), rows)


def _arrive(player: models.Player, file: CampaignFile, table_id: int, ids: Ids) -> int:
    _require_room(player, file)
    table = models.Campaign.objects.filter(pk=table_id)
    table.update(solo=False, name=file.name, archived=file.archived)
    players = models.Character.objects.filter(pk__in=[ids[key] for key in file.played_by])
    players.update(npc=False, player=player.pk)
    players.filter(played_by=player.username).update(played_by="")  # theirs, and not to be claimed
    models.OwnNote.objects.bulk_create(
        models.OwnNote(
            author_id=player.pk,
            kind=note.kind,
            on_character=ids[note.character],
            in_campaign=0,
            about=file.table.characters[note.character].name,
            text=note.text,
            version=1,
        )
        for note in file.notes
        if note.kind == "private"
    )
    if file.left_out:
        seat = seat_at_campaign(player, table_id)
        scene = Scene(seat.table, Dice())
        scene.announce(" ".join(["The campaign is read from a file.", *file.left_out]))
        commit(seat, scene, Heading("import", "Imported in part", "party", final=True))
    return table_id
