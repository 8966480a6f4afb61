"""Reading rows into the rules' state."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from rules.core.character import Character
from rules.core.table import Table
from sheets import models
from sheets.storage.prepared import prepared
from sheets.storage.shapes import CHARACTER, TABLE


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
