"""Bringing a file's dishes and drinks onto the menu."""

from collections.abc import Sequence
from itertools import count as count_from
from typing import NamedTuple

from rules.core.frozen import replace
from rules.core.limits import MOST_MENU_ITEMS
from rules.core.menu import MenuItem
from rules.core.refusal import require
from rules.core.scene import Scene
from rules.core.table import Table
from rules.core.words import count, folded


class MenuPlan(NamedTuple):
    """The menu as an import would leave it, and how that differs."""

    menu: tuple[MenuItem, ...]
    added: list[MenuItem]
    changed: list[tuple[MenuItem, MenuItem]]
    removed: list[MenuItem]
    unchanged: list[MenuItem]


def plan_menu(menu: Sequence[MenuItem], items: Sequence[MenuItem], replace_all: bool) -> MenuPlan:
    """An item whose name is on the menu takes that place. The others are added."""
    before = {folded(item.name): item for item in menu}
    after = {} if replace_all else dict(before)
    free_slots = count_from(max((item.slot for item in after.values()), default=0) + 1)
    for item in items:
        name = folded(item.name)
        slot = after[name].slot if name in after else next(free_slots)
        after[name] = replace(item, slot=slot, sample=_is_still_a_sample(before.get(name), item))
    require(
        len(after) <= MOST_MENU_ITEMS,
        f"A menu has room for {MOST_MENU_ITEMS} items, and this would make {len(after):,}.",
    )
    kept = [(before[name], item) for name, item in after.items() if name in before]
    return MenuPlan(
        menu=tuple(after.values()),
        added=[item for name, item in after.items() if name not in before],
        changed=[(old, new) for old, new in kept if replace(old, slot=new.slot) != new],
        removed=[item for name, item in before.items() if name not in after],
        unchanged=[new for old, new in kept if replace(old, slot=new.slot) == new],
    )


def _is_still_a_sample(old: MenuItem | None, new: MenuItem) -> bool:
    return old is not None and replace(new, slot=old.slot, on_sale=old.on_sale, sample=True) == old


def load_menu(table: Table, scene: Scene, items: Sequence[MenuItem], replace_all: bool) -> Table:
    plan = plan_menu(table.menu, items, replace_all)
    scene.announce(
        f"{count(len(items), 'item')} read: {len(plan.added)} added, {len(plan.changed)} changed, "
        f"{len(plan.removed)} removed. The menu now has {len(plan.menu)}."
    )
    return replace(table, menu=plan.menu)
