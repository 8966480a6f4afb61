"""Between the database's rows and the rules' frozen state, in both directions."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

from rules import belongings, menu
from rules.character import Character
from rules.table import Combatant, Table
from sheets import models
from sheets.prepared import prepared

# {column or "list.slot": [before, after]}. A row that is not there is None.
Changes = dict[str, list[Any]]


@dataclass(frozen=True)
class RowList:
    """A tuple of rows in the rules' state, and the model that stores it."""

    model: Any
    row: Any

    @cached_property
    def columns(self) -> tuple[str, ...]:
        return tuple(field.name for field in fields(self.row))

    def build(self, values: Iterable[Any]) -> Any:
        return self.row(**dict(zip(self.columns, values, strict=True)))


@dataclass(frozen=True)
class Shape:
    """How a character, or a table, is laid out over its own row and its lists."""

    model: Any
    owner: str
    columns: tuple[str, ...]
    lists: Mapping[str, RowList]


def _shape(model: Any, state: Any, owner: str, **lists: RowList) -> Shape:
    own = (f.name for f in fields(state) if f.name not in lists and f.name != "characters")
    return Shape(model, owner, tuple(own), lists)


CHARACTER = _shape(
    models.Character,
    Character,
    "character",
    favorite_foods=RowList(models.FavoriteFood, belongings.FavoriteFood),
    hospital_stays=RowList(models.HospitalStay, belongings.HospitalStay),
    named_effects=RowList(models.NamedEffect, belongings.NamedEffect),
    items=RowList(models.Item, belongings.Item),
)
TABLE = _shape(
    models.Campaign,
    Table,
    "campaign",
    menu=RowList(models.MenuItem, menu.MenuItem),
    combatants=RowList(models.Combatant, Combatant),
)


@prepared
def _character_rows(key: int, *, by: str) -> Any:
    return (
        models.Character.objects.filter(**{by: key}).order_by("id").values_list(*CHARACTER.columns)
    )


@prepared
def _sheet_list_rows(key: int, *, by: str, name: str) -> Any:
    rows = CHARACTER.lists[name]
    found = rows.model.objects.filter(**{f"character__{by}": key})
    return found.order_by("character_id", "slot").values_list("character_id", *rows.columns)


@prepared
def _table_list_rows(campaign_id: int, *, name: str) -> Any:
    rows = TABLE.lists[name]
    return (
        rows.model.objects.filter(campaign=campaign_id).order_by("slot").values_list(*rows.columns)
    )


def load_characters(by: str, key: int) -> dict[int, Character]:
    """Those whose `id`, `campaign` or `player` is `key`: five queries, however many there are."""
    lists: defaultdict[int, defaultdict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for name, rows in CHARACTER.lists.items():
        for owner, *values in _sheet_list_rows(key, by=by, name=name):
            lists[owner][name].append(rows.build(values))
    characters = {}
    for row in _character_rows(key, by=by):
        state = dict(zip(CHARACTER.columns, row, strict=True))
        state |= {name: tuple(found) for name, found in lists.get(state["id"], {}).items()}
        characters[state["id"]] = Character(**state)
    return characters


def load_table(
    table: Table, campaign_id: int, *, only: int | None = None, with_menu: bool = False
) -> Table:
    """Fill in a table's lists. With `only`, load that one character, unless there is a fight."""

    def rows(name: str) -> tuple[Any, ...]:
        return tuple(map(TABLE.lists[name].build, _table_list_rows(campaign_id, name=name)))

    combatants = rows("combatants") if table.fight_round else ()
    if only is None or table.fight_round:
        characters = load_characters("campaign", campaign_id)
    else:
        characters = load_characters("id", only)
    return replace(
        table,
        characters=characters,
        # A page reads without the lock, so a combatant may have gone between the two queries.
        combatants=tuple(one for one in combatants if one.slot in characters),
        menu=rows("menu") if with_menu else (),
    )


def diff(shape: Shape, before: Any, after: Any) -> Changes:
    if before is after:
        return {}
    was, now = vars(before), vars(after)
    changes = {key: [was[key], now[key]] for key in shape.columns if was[key] != now[key]}
    for name in shape.lists:
        if was[name] is now[name]:
            continue
        old, new = ({row.slot: dict(vars(row)) for row in state[name]} for state in (was, now))
        for slot in sorted(old.keys() | new.keys()):
            if old.get(slot) != new.get(slot):
                changes[f"{name}.{slot}"] = [old.get(slot), new.get(slot)]
    return changes


def reverse(changes: Changes) -> Changes:
    return {key: [after, before] for key, (before, after) in changes.items()}


def save(shape: Shape, changes_by_id: Mapping[int, Changes]) -> None:
    """Write the "after" of each change, and nothing else."""
    kept: defaultdict[str, list[tuple[int, dict[str, Any]]]] = defaultdict(list)
    for owner_id, changes in changes_by_id.items():
        columns = {}
        gone: defaultdict[str, list[int]] = defaultdict(list)
        for key, (_, after) in changes.items():
            name, _, slot = key.partition(".")
            if not slot:
                columns[key] = after
            elif after is None:
                gone[name].append(int(slot))
            else:
                kept[name].append((owner_id, after))
        if columns:
            shape.model.objects.filter(pk=owner_id).update(**columns)
        for name, slots in gone.items():
            shape.lists[name].model.objects.filter(
                **{shape.owner: owner_id}, slot__in=slots
            ).delete()
    for name, rows in kept.items():
        save_rows(shape, name, rows)


def save_rows(shape: Shape, name: str, rows: Iterable[tuple[int, Mapping[str, Any]]]) -> None:
    model, columns = shape.lists[name].model, shape.lists[name].columns
    model.objects.bulk_create(
        [model(**{f"{shape.owner}_id": owner_id}, **row) for owner_id, row in rows],
        update_conflicts=True,
        unique_fields=[shape.owner, "slot"],
        update_fields=[column for column in columns if column != "slot"],
    )


def insert_character(character: Character, campaign_id: int, *, solo: bool) -> Character:
    """Store a new character, lists and all, and return it with its id."""
    columns = {key: getattr(character, key) for key in CHARACTER.columns if key != "id"}
    row = models.Character.objects.create(
        campaign_id=campaign_id, home_id=campaign_id if solo else None, **columns
    )
    for name in CHARACTER.lists:
        save_rows(CHARACTER, name, ((row.id, vars(one)) for one in getattr(character, name)))
    return replace(character, id=row.id)
