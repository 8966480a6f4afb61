"""Reading rows into the rules' state."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from rules.core.character import Character
from rules.core.frozen import replace
from rules.core.table import Table
from sheets import models
from sheets.storage.prepared import prepared
from sheets.storage.shapes import CHARACTER, TABLE
from sheets.storage.unloaded import NO_COMBATANTS, NO_LADDER, NO_MENU, SomeCharacters


def _whose(path: str, by: str, key: int, *between: int) -> dict[str, Any]:
    if between:
        return {f"{path}{by}": key, f"{path}id__gte": between[0], f"{path}id__lte": between[1]}
    if by == "fight":
        present = models.Combatant.objects.filter(campaign=key, gone_as="")
        return {f"{path}id__in": present.values("slot")}
    return {f"{path}{by}": key}


@prepared
def _character_rows(*keys: int, by: str) -> Any:
    found = models.Character.objects.filter(**_whose("", by, *keys))
    return found.order_by("id").values_list(*CHARACTER.columns)


@prepared
def _sheet_list_rows(*keys: int, by: str, name: str) -> Any:
    rows = CHARACTER.lists[name]
    found = rows.model.objects.filter(**_whose("character__", by, *keys))
    return found.order_by("character_id", "slot").values_list("character_id", *rows.columns)


@prepared
def _table_list_rows(campaign_id: int, *, name: str) -> Any:
    rows = TABLE.lists[name]
    found = rows.model.objects.filter(campaign=campaign_id)
    return found.order_by("slot").values_list(*rows.columns)


def load_characters(by: str, *keys: int) -> dict[int, Character]:
    """By `id`, `campaign`, `player` or a campaign's `fight`, in five queries for any number.

    After a player's id can come the lowest and the highest id that are wanted.
    """
    lists: defaultdict[int, defaultdict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for name, rows in CHARACTER.lists.items():
        for owner, *values in _sheet_list_rows(*keys, by=by, name=name):
            lists[owner][name].append(rows.build(values))
    characters = {}
    for row in _character_rows(*keys, by=by):
        own = {name: tuple(found) for name, found in lists.get(row[0], {}).items()}
        characters[row[0]] = CHARACTER.build(row, **own)
    return characters


def bare_table(values: Iterable[Any]) -> Table:
    """From the campaign's own row alone."""
    table: Table = TABLE.build(
        values,
        menu=NO_MENU,
        ladder=NO_LADDER,
        combatants=NO_COMBATANTS,
        characters=SomeCharacters(),
    )
    return table if table.fight_round else replace(table, combatants=())


def load_table(
    table: Table, campaign_id: int, *, everyone: bool, sheet: int | None, with_menu: bool
) -> Table:
    """Fill in a table's lists. Short of `everyone`, it gets that `sheet` and those in the fight.

    The ladder comes with the menu: both are what a GM has set up, and few actions read either.
    """

    def rows(name: str) -> tuple[Any, ...]:
        return tuple(map(TABLE.lists[name].build, _table_list_rows(campaign_id, name=name)))

    combatants = rows("combatants") if table.fight_round else ()
    if everyone:
        characters = load_characters("campaign", campaign_id)
    else:
        characters = load_characters("fight", campaign_id) if combatants else {}
        if sheet and sheet not in characters:
            characters |= load_characters("id", sheet)
    return replace(
        table,
        characters=characters if everyone else SomeCharacters(sorted(characters.items())),
        # A page reads without the lock, so a combatant may have gone between the two queries.
        combatants=tuple(one for one in combatants if one.gone_as or one.slot in characters),
        menu=rows("menu") if with_menu else NO_MENU,
        ladder=rows("ladder") if with_menu else NO_LADDER,
    )
