"""A campaign's file, checked like typed input. Its ids are still those of the site that it left."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from rules.core.character import Character
from rules.core.limits import NAME_LENGTH
from rules.core.table import Table
from rules.core.words import folded
from rules.sheet.consistency import contradictions
from rules.time.consistency import table_contradictions
from sheets import limits, models
from sheets.files import told
from sheets.files.campaign import journal
from sheets.files.campaign.pieces import Pieces, parsed
from sheets.files.portrait import read_exported_portrait
from sheets.files.records import checked, read_record
from sheets.files.text import bad_file
from sheets.forms.fields import LineField, TextField, fields_of
from sheets.forms.numbers import WholeField
from sheets.operations.bestiary import MOST_GEAR
from sheets.storage import creatures
from sheets.storage.creatures import Creature
from sheets.storage.shapes import CHARACTER, TABLE

T = TypeVar("T")
Object = dict[str, Any]


class _Campaign(Struct):
    name: Any
    archived: Any
    table: Object


class _Character(Struct):
    id: told.Id
    played_by: Any
    sheet: Object


class Note(Struct):
    character: told.Count  # or 0, for the campaign
    kind: Literal["shared", "private", "gm", "party"]
    text: str


class _Group(Struct):
    name: Any
    count: Any
    version: told.Id
    character: Object
    items: list[Object]
    notes: Any
    reward: Object


class _Encounter(Struct):
    name: Any
    notes: Any
    creatures: Annotated[list[_Group], Meta(max_length=limits.KINDS_PER_ENCOUNTER)]


class Session(Struct):
    title: str
    first: told.Id
    last: told.Id | None


class _Portrait(Struct):
    characters: list[told.Id]
    jpeg: str


class Encounter(NamedTuple):
    name: str
    notes: str
    groups: list[tuple[str, int, Creature]]  # each with its name and count


@dataclass(frozen=True)
class CampaignFile:
    """What is long is read, and may still be refused, as it is asked for."""

    name: str
    archived: bool
    table: Table
    played_by: dict[int, str]
    notes: list[Note]
    encounters: list[Encounter]
    sessions: list[Session]
    left_out: list[str]
    portraits: Iterator[tuple[list[int], bytes]]
    journal: Iterator[tuple[journal.Entry, int]]  # oldest first, each with its size


def read_campaign(raw: bytes) -> CampaignFile:
    """Raises `Invalid` with the cause."""
    pieces = Pieces(raw)
    campaign = _as(_Campaign, pieces.value("campaign"), "“campaign”")
    own = fields_of(models.Campaign, "name", "archived")
    head = checked("The campaign", own, {name: getattr(campaign, name) for name in own})
    keys = (*TABLE.column_of, *TABLE.lists)
    table = read_record("The table", TABLE, campaign.table, keys, pieces.version, slots=True)
    characters, played_by = _characters(pieces)
    table = replace(table, characters=characters)
    _require_reachable("this campaign's state", table_contradictions(table))
    return CampaignFile(
        name=head["name"],
        archived=head["archived"],
        table=table,
        played_by=played_by,
        notes=_notes(pieces, characters),
        encounters=_encounters(pieces),
        sessions=_sessions(pieces),
        left_out=_as(
            Annotated[list[told.Short], Meta(max_length=5)], pieces.value("left_out"), "“left_out”"
        ),
        portraits=_portraits(_each(pieces, "portraits", _Portrait), set(characters)),
        journal=_journal(pieces.of("journal"), pieces.version, characters),
    )


def _as(kind: Any, data: Any, where: str) -> Any:
    try:
        return msgspec.convert(data, kind, strict=False)
    except told.DAMAGE as error:
        raise told.damaged(where, error) from None


def _each(pieces: Pieces, name: str, kind: type[T]) -> Iterator[tuple[str, T]]:
    """With the words for where it stands."""
    for number, piece in enumerate(pieces.of(name), 1):
        where = f"Row {number} of “{name}”"
        yield where, _as(kind, parsed(piece), where)


def _require(holds: object, message: str) -> None:
    if not holds:
        raise bad_file(message)


def _require_reachable(what: str, contradictions: Iterable[str]) -> None:
    problems = list(contradictions)[:10]
    _require(not problems, f"Play cannot reach {what}: {'; '.join(problems)}.")


def _characters(pieces: Pieces) -> tuple[dict[int, Character], dict[int, str]]:
    keys, label = (*CHARACTER.column_of, *CHARACTER.lists), fields_of(models.Character, "played_by")
    characters, played_by, items, effects = {}, {}, 0, 0
    for where, read in _each(pieces, "characters", _Character):
        _require(read.id not in characters, f"{where} has the id of another.")
        one = read_record(where, CHARACTER, read.sheet, keys, pieces.version, slots=True)
        characters[read.id] = replace(one, id=read.id)
        if not one.npc:
            played_by[read.id] = checked(where, label, {"played_by": read.played_by})["played_by"]
        items, effects = items + len(one.items), effects + len(one.named_effects)
        _require(
            items <= limits.ITEMS_PER_CAMPAIGN and effects <= limits.EFFECTS_PER_CAMPAIGN,
            f"A campaign's sheets have room for {limits.ITEMS_PER_CAMPAIGN:,} items and "
            f"{limits.EFFECTS_PER_CAMPAIGN:,} effects in all.",
        )
    return dict(sorted(characters.items())), played_by


def _notes(pieces: Pieces, present: Collection[int]) -> list[Note]:
    notes: dict[tuple[int, str], Note] = {}
    text = {"text": TextField(max_length=limits.NOTE_TEXT, required=False)}
    for where, note in _each(pieces, "notes", Note):
        on_a_sheet = note.character in present and note.kind != "party"
        at_the_table = not note.character and note.kind in ("gm", "party")
        free = (note.character, note.kind) not in notes
        _require((on_a_sheet or at_the_table) and free, f"{where} has no place of its own.")
        note.text = checked(where, text, {"text": note.text})["text"]
        notes[note.character, note.kind] = note
    return list(notes.values())


def _encounters(pieces: Pieces) -> list[Encounter]:
    fields = {
        "name": LineField(max_length=NAME_LENGTH),
        "notes": TextField(max_length=limits.ENCOUNTER_NOTES, required=False),
    }
    found: dict[str, Encounter] = {}
    for where, read in _each(pieces, "encounters", _Encounter):
        own = checked(where, fields, {"name": read.name, "notes": read.notes})
        groups = [_group(where, group, pieces.version) for group in read.creatures]
        most = limits.CREATURES_PER_ENCOUNTER
        size = sum(count for _, count, _ in groups)
        _require(1 <= size <= most, f"{where}: an encounter has 1 to {most} creatures.")
        _require(folded(own["name"]) not in found, f"{where} has the name of another.")
        found[folded(own["name"])] = Encounter(own["name"], own["notes"], groups)
    return list(found.values())


def _group(where: str, group: _Group, version: int) -> tuple[str, int, Creature]:
    fields = {
        "name": LineField(max_length=NAME_LENGTH),
        "count": WholeField((1, limits.CREATURES_PER_ENCOUNTER)),
        "notes": TextField(max_length=limits.NOTE_TEXT, required=False),
    }
    own = checked(where, fields, {name: getattr(group, name) for name in fields})
    _require(len(group.items) <= MOST_GEAR, f"{where}: a creature has room for {MOST_GEAR} items.")
    whole = {"hea": group.character.get("hea_max"), "items": group.items}
    whole |= {f"reward_{key}": value for key, value in group.reward.items()}
    keys = (*creatures.KEYS, "hea", "items", *creatures.REWARD)
    npc = read_record(where, CHARACTER, group.character | whole, keys, version)
    _require_reachable(npc.name, contradictions(npc))
    return own["name"], own["count"], Creature(npc, own["notes"])


def _sessions(pieces: Pieces) -> list[Session]:
    title = fields_of(models.GameSession, "title")
    sessions: list[Session] = []
    for where, session in _each(pieces, "sessions", Session):
        session.title = checked(where, title, {"title": session.title})["title"]
        in_turn = all(earlier.last and earlier.last < session.first for earlier in sessions[-1:])
        forwards = session.first <= (session.last or session.first)
        _require(in_turn and forwards, f"{where} overlaps another, or ends before it begins.")
        sessions.append(session)
    return sessions


def _portraits(
    portraits: Iterable[tuple[str, _Portrait]], without_one: set[int]
) -> Iterator[tuple[list[int], bytes]]:
    for where, portrait in portraits:
        ids = set(portrait.characters)
        _require(ids <= without_one, f"{where} is of someone who is not here, or already has one.")
        without_one -= ids
        yield sorted(ids), read_exported_portrait(portrait.jpeg, where, any_size=False)


def _journal(
    newest_first: list[Raw], version: int, present: Collection[int]
) -> Iterator[tuple[journal.Entry, int]]:
    earlier = 0
    while newest_first:
        where, piece = len(newest_first), newest_first.pop()
        try:
            entry = journal.read_entry(parsed(piece), version, present)
            if entry.id <= earlier:
                raise ValueError("The newest entry must come first")
        except told.DAMAGE as error:
            raise told.damaged(f"Entry {where} of the journal", error) from None
        earlier = entry.id
        yield entry, len(piece)
