"""An account's bestiary. Every write takes the player's lock, so it goes before a campaign's."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from rules.core.refusal import require
from rules.core.words import folded
from sheets.errors import Invalid, NotFound
from sheets.limits import NOTE_TEXT
from sheets.models import BestiaryEntry, EncounterCreature, Membership, Player
from sheets.models.parts import digest
from sheets.operations.locking import lock_campaigns, lock_player
from sheets.operations.portraits import tag_of
from sheets.operations.tap import Tap
from sheets.storage.creatures import Creature, Facts, as_stored, described, facts_of, from_stored

MOST_CREATURES = 500
MOST_GEAR = 100  # on one creature
# The room in a bestiary, and what takes it up beside text. Its download is then always small
# enough, in bytes and in lines, to be imported again.
ROOM = 1_000_000
A_CREATURE, AN_ITEM, A_LINE_BREAK, A_QUOTATION_MARK = 200, 100, 60, 3
NO_ROOM = "The bestiary has no room for so much gear and text. Shorten or delete something first."


class Listed(NamedTuple):
    id: int
    creature: Creature  # without its portrait
    portrait_tag: str


class Change(NamedTuple):
    old: Creature | None
    new: Creature


@dataclass(frozen=True)
class Plan:
    """What an import would do, and to the bestiary as it stood when."""

    changes: list[Change]
    rows: list[BestiaryEntry]
    versions: dict[int, int]


def creature_names(player: Player) -> list[str]:
    return sorted(names_by_id(player).values(), key=folded)


def names_by_id(player: Player) -> dict[int, str]:
    return dict(_entries(player).values_list("pk", "name"))


def find_creature(player: Player, name: str) -> Creature | None:
    for stored, portrait in _named(player, name).values_list("stored", "portrait"):
        return replace(from_stored(stored), portrait=bytes(portrait))
    return None


def listed(player: Player, ids: Iterable[int] | None = None) -> list[Listed]:
    found = _entries(player) if ids is None else _entries(player).filter(pk__in=ids)
    rows = found.values_list("pk", "stored", "portrait_tag")
    return [Listed(key, from_stored(stored), tag) for key, stored, tag in rows]


def own_creature(player: Player, creature_id: int) -> Listed:
    for one in listed(player, [creature_id]):
        return one
    raise NotFound("That creature is not in your bestiary.")


def read_portrait(player: Player, creature_id: int) -> bytes:
    found = _entries(player).filter(pk=creature_id).values_list("portrait", flat=True)
    return bytes(found.first() or b"")


@transaction.atomic
def keep_creature(player: Player, creature: Creature) -> None:
    """Adds it, or replaces its namesake. Whatever play has done to its NPC is left behind."""
    lock_player(player)
    namesake = _named(player, creature.npc.name).values_list("pk", flat=True).first()
    _save(player, described(facts_of(creature)), creature.portrait, namesake)


def write_creature(
    player: Player, tap: Tap, said: Facts, portrait: bytes | None, creature_id: int | None = None
) -> None:
    """A new one, or changes to one. With no `portrait` at all, it keeps what it has."""

    def write() -> None:
        known = own_creature(player, creature_id).creature if creature_id else None
        creature = described(said, known)
        for taken in _named(player, creature.npc.name).values_list("pk", flat=True):
            if taken != creature_id:
                raise Invalid({"name": [f"{creature.npc.name} is already in your bestiary."]})
        _save(player, creature, portrait, creature_id)

    tap.once_on_the_account(player, creature_id, write)


def delete_creature(player: Player, tap: Tap, which: int | str) -> None:
    """By its id, or by its name."""

    def delete() -> None:
        entries = _entries(player)
        found = _named(player, which) if isinstance(which, str) else entries.filter(pk=which)
        if not found.delete()[0]:
            raise NotFound("That creature is not in your bestiary.")

    tap.once_on_the_account(player, which, delete)


def plan_import(player: Player, read: Sequence[Facts]) -> Plan:
    """Each is added, or changes its namesake. No two of those `read` have the same name."""
    columns = ("name_digest", "pk", "version", "size", "stored")
    kept = {one.name_digest: one for one in _entries(player).values_list(*columns, named=True)}
    sizes = {key: one.size for key, one in kept.items()}
    changes, rows = [], []
    for said in read:
        namesake = kept.get(_digest(said["name"]))
        old = from_stored(namesake.stored) if namesake else None
        changes.append(Change(old, new := described(said, old)))
        if new != old:
            rows.append(row := _row(player, new, namesake.version if namesake else 0))
            sizes[row.name_digest] = row.size
    _require_room(list(sizes.values()))
    return Plan(changes, rows, {one.pk: one.version for one in kept.values()})


def import_creatures(
    player: Player, tap: Tap, read: Sequence[Facts], approve: Callable[[Plan], None] | None = None
) -> Plan:
    """`approve` raises if the plan is not to be saved."""
    plan = plan_import(player, read)  # the slow part, which the lock seldom has to wait for

    def save() -> None:
        nonlocal plan
        if plan.versions != dict(_entries(player).values_list("pk", "version")):
            plan = plan_import(player, read)
        if approve:
            approve(plan)
        BestiaryEntry.objects.bulk_create(
            plan.rows,
            update_conflicts=True,
            unique_fields=["player", "name_digest"],
            update_fields=["name", "stored", "size", "version"],
        )

    tap.once_on_the_account(player, None, save)
    return plan


def _entries(player: Player) -> QuerySet[BestiaryEntry]:
    return BestiaryEntry.objects.filter(player=player.pk)


def _named(player: Player, name: str) -> QuerySet[BestiaryEntry]:
    return _entries(player).filter(name_digest=_digest(name))


def _digest(name: str) -> str:
    return digest(folded(name))


def _save(
    player: Player, creature: Creature, portrait: bytes | None, creature_id: int | None
) -> None:
    kept = list(_entries(player).values_list("pk", "size", "version"))
    row = _row(player, creature, sum(version for key, _, version in kept if key == creature_id))
    _require_room([row.size, *(size for key, size, _ in kept if key != creature_id)])
    row.pk, changed = creature_id, ["name", "name_digest", "stored", "size", "version"]
    if portrait is not None:
        row.portrait = portrait
        row.portrait_tag = tag_of(portrait) if portrait else ""
        changed += ["portrait", "portrait_tag"]
    row.save(update_fields=changed if creature_id else None)
    if creature_id:
        _rename_in_encounters(row)


def _rename_in_encounters(row: BestiaryEntry) -> None:
    run_by_its_owner = Membership.objects.filter(player=row.player_id, is_gm=True)
    planned = EncounterCreature.objects.filter(
        source=row, encounter__campaign__in=run_by_its_owner.values("campaign")
    ).exclude(name=row.name)
    if campaigns := set(planned.values_list("encounter__campaign", flat=True)):
        lock_campaigns(*campaigns)
        planned.update(name=row.name, stored=row.stored)


def _row(player: Player, creature: Creature, last_version: int) -> BestiaryEntry:
    name, items = creature.npc.name, creature.npc.items
    require(len(items) <= MOST_GEAR, f"{name} has over {MOST_GEAR} items, the most for a creature.")
    require(len(creature.notes) <= NOTE_TEXT, f"{name}’s notes are over {NOTE_TEXT:,} characters.")
    stored = as_stored(creature)
    return BestiaryEntry(
        player_id=player.pk,
        name=name,
        name_digest=_digest(name),
        stored=stored,
        size=_size(stored),
        version=last_version + 1,
    )


def _size(stored: dict[str, Any]) -> int:
    def texts() -> Iterator[str]:
        yield stored["notes"]
        yield from (value for value in stored["character"].values() if isinstance(value, str))
        yield from (item["name"] + item["note"] for item in stored["items"])

    text = "".join(texts())
    return (
        A_CREATURE
        + AN_ITEM * len(stored["items"])
        + len(text.encode())
        + A_LINE_BREAK * (text.count("\n") + text.count("\r"))
        + A_QUOTATION_MARK * text.count('"')
    )


def _require_room(sizes: list[int]) -> None:
    full = f"A bestiary has room for {MOST_CREATURES} creatures. Delete some first."
    require(len(sizes) <= MOST_CREATURES, full)
    require(sum(sizes) <= ROOM, NO_ROOM)
