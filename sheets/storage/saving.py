"""Writing the difference between two states."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from django.db.models import Count

from rules.core.character import Character
from rules.core.refusal import require
from sheets import limits, models
from sheets.storage import statements
from sheets.storage.prepared import prepared
from sheets.storage.shapes import CHARACTER, Shape

# {key or "list.slot": [before, after]}. A row that is not there is None.
Changes = dict[str, list[Any]]


def diff(shape: Shape, before: Any, after: Any) -> Changes:
    if before is after:
        return {}
    was, now = vars(before), vars(after)
    changes = {
        key: [was[column], now[column]]
        for key, column in shape.column_of.items()
        if was[column] != now[column]
    }
    for name, rows in shape.lists.items():
        if was[name] is now[name]:
            continue
        old, new = ({row.slot: row for row in state[name]} for state in (was, now))
        for slot in sorted(old.keys() | new.keys()):
            pair = old.get(slot), new.get(slot)
            if pair[0] is not pair[1] and pair[0] != pair[1]:
                changes[f"{name}.{slot}"] = [row and rows.by_key(row) for row in pair]
    return changes


def save(shape: Shape, changes_by_id: Mapping[int, Changes]) -> None:
    """Write the "after" of each change, and nothing else."""
    kept: defaultdict[str, list[tuple[int, dict[str, Any]]]] = defaultdict(list)
    for owner_id, changes in changes_by_id.items():
        columns = {}
        gone: defaultdict[str, list[int]] = defaultdict(list)
        for key, (_, after) in changes.items():
            name, _, slot = key.partition(".")
            if not slot:
                columns[shape.column_of[key]] = after
            elif after is None:
                gone[name].append(int(slot))
            else:
                kept[name].append((owner_id, shape.lists[name].by_column(after)))
        if columns:
            statements.update(shape.model, owner_id, columns)
        for name, slots in gone.items():
            shape.lists[name].model.objects.filter(
                **{shape.owner: owner_id}, slot__in=slots
            ).delete()
    for name, rows in kept.items():
        save_rows(shape, name, rows)


def save_rows(shape: Shape, name: str, rows: Iterable[tuple[int, Mapping[str, Any]]]) -> None:
    model, columns = shape.lists[name].model, shape.lists[name].columns
    values = [(owner_id, *(row[column] for column in columns)) for owner_id, row in rows]
    statements.insert(model, (shape.owner, *columns), values, unique=(shape.owner, "slot"))


def insert_character(character: Character, campaign_id: int, *, solo: bool) -> Character:
    """Store a new character, lists and all, and return it with its id."""
    columns = {key: getattr(character, key) for key in CHARACTER.columns if key != "id"}
    row = models.Character.objects.create(
        campaign_id=campaign_id, home_id=campaign_id if solo else None, **columns
    )
    for name in CHARACTER.lists:
        save_rows(CHARACTER, name, ((row.id, vars(one)) for one in getattr(character, name)))
    return replace(character, id=row.id)


@prepared
def _rows_at(campaign_id: int, *, model: Any) -> Any:
    found = model.objects.filter(character__campaign=campaign_id)
    return found.values("character__campaign").annotate(rows=Count("*")).values_list("rows")


def require_room_for_rows(
    campaign_id: int, lists: Iterable[str] = ("items", "named_effects")
) -> None:
    """Call it once they are saved, in the same transaction."""
    room = {
        "items": ("items", limits.ITEMS_PER_CAMPAIGN),
        "named_effects": ("effects", limits.EFFECTS_PER_CAMPAIGN),
    }
    for name in room.keys() & lists:
        what, most = room[name]
        for (rows,) in _rows_at(campaign_id, model=CHARACTER.lists[name].model):
            require(
                rows <= most,
                f"A campaign's sheets have room for {most:,} {what} in all. "
                "Delete NPCs that are done with, or remove some.",
            )
