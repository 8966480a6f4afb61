"""Bringing a file's dishes and drinks onto the menu."""

from collections.abc import Sequence
from dataclasses import replace

from rules.core import rows
from rules.core.limits import MOST_MENU_ITEMS
from rules.core.menu import MenuItem
from rules.core.refusal import require
from rules.core.scene import Scene
from rules.core.table import Table
from rules.core.words import count


def load_menu(table: Table, scene: Scene, items: Sequence[MenuItem], replace_all: bool) -> Table:
    """An item whose name is on the menu takes that place. The others are added."""
    menu = () if replace_all else table.menu
    for item in items:
        twin = rows.named(menu, item.name)
        item = replace(item, slot=twin.slot if twin else 0)
        if not (twin and replace(item, sample=twin.sample) == twin):
            menu = rows.put(menu, item)
    require(len(menu) <= MOST_MENU_ITEMS, f"A menu has room for {MOST_MENU_ITEMS} items.")
    scene.announce(f"{count(len(items), 'item')} read. The menu now has {len(menu)}.")
    return replace(table, menu=menu)
