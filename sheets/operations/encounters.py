"""A campaign's prepared encounters. Only its GMs know of them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from rules.core.character import Character
from rules.core.dice import Dice
from rules.core.refusal import require
from rules.core.words import as_a_sentence, folded
from rules.fights import encounter as encounter_rules
from sheets import limits, models
from sheets.access.seats import Seat, members
from sheets.journal.writing import Heading, commit_rule
from sheets.operations.npcs import insert_npcs
from sheets.operations.tables import require_shared
from sheets.storage import saving
from sheets.storage.creatures import Creature, from_stored
from sheets.storage.prepared import prepared


class Group(NamedTuple):
    """So many of one creature."""

    name: str
    number: int
    source_id: int | None


class Encounter(NamedTuple):
    id: int
    name: str
    notes: str
    groups: list[Group]


@prepared
def _rows(campaign_id: int) -> Any:
    found = models.EncounterCreature.objects.filter(encounter__campaign=campaign_id).order_by("pk")
    own = ("encounter", "encounter__name", "encounter__notes")
    return found.values_list(*own, "name", "count", "source")


def prepared_at(seat: Seat) -> list[Encounter]:
    """In the order in which they were first planned."""
    found: dict[int, Encounter] = {}
    for key, name, notes, *group in _rows(seat.campaign_id) if seat.is_gm else ():
        found.setdefault(key, Encounter(key, name, notes, [])).groups.append(Group(*group))
    return [found[key] for key in sorted(found)]


def creatures_of(seat: Seat, encounter: Encounter) -> list[tuple[Creature, int]]:
    """As their bestiary has them now, while its owner is a GM here."""
    gms = {one.id for one in members(seat) if one.is_gm}
    rows = models.EncounterCreature.objects.filter(encounter=encounter.id).order_by("pk")
    return [
        (
            replace(from_stored(row.source.stored), portrait=bytes(row.source.portrait))
            if row.source and row.source.player_id in gms
            else from_stored(row.stored),
            row.count,
        )
        for row in rows.select_related("source")
    ]


def plan(seat: Seat, name: str, notes: str, groups: Sequence[Group], was: Encounter | None) -> None:
    """A new one, or in place of the one that it `was`. A group with no source is one of that's."""
    require_shared(seat)
    most, own = limits.ENCOUNTERS_PER_CAMPAIGN, models.Encounter.objects
    room = was or own.filter(campaign=seat.campaign_id).count() < most
    require(room, f"A campaign has room for {most} encounters. Delete one first.")
    row = models.Encounter(pk=was and was.id, campaign_id=seat.campaign_id, name=name, notes=notes)
    row.save()
    earlier = {folded(one.name): one for one in row.creatures.all()}
    sources = models.BestiaryEntry.objects.filter(player=seat.player.pk).only("stored")
    mine = sources.in_bulk([one.source_id for one in groups if one.source_id])
    require(
        all(one.source_id in mine or folded(one.name) in earlier for one in groups),
        "One of these has just left your bestiary.",
    )
    row.creatures.all().delete()
    models.EncounterCreature.objects.bulk_create(
        models.EncounterCreature(
            encounter=row,
            name=one.name,
            count=one.number,
            source_id=one.source_id,
            stored=(mine.get(one.source_id) or earlier[folded(one.name)]).stored,
        )
        for one in groups
    )


def delete(seat: Seat, encounter: Encounter) -> None:
    models.Encounter.objects.filter(pk=encounter.id).delete()


def start(seat: Seat, encounter: Encounter, characters: Sequence[Character], dice: Dice) -> int:
    brought: list[Character] = []
    for creature, count in creatures_of(seat, encounter):
        new = insert_npcs(seat, replace(creature, npc=replace(creature.npc, hidden=True)), count)
        seat, brought = replace(seat, table=seat.table.with_characters(*new)), brought + new
    saving.require_room_for_rows(seat.campaign_id)
    briefing = f"{as_a_sentence(encounter.name)} {encounter.notes}".strip()
    heading, rule = Heading("start_encounter", "A fight", "fight"), encounter_rules.start_encounter
    return commit_rule(seat, heading, rule, characters, brought, briefing, dice=dice)
