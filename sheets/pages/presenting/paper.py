"""A sheet's lists, in columns for paper."""

from rules.core.character import Character
from rules.core.words import changes_text, short_duration, tenths
from sheets.pages.presenting.cards import badges


def paper_lists(one: Character | None) -> dict[str, list[tuple[object, ...]]]:
    lists: dict[str, list[tuple[object, ...]]] = {
        name: [] for name in ("weapons", "techniques", "armor", "gear", "foods", "conditions")
    }
    if not one:
        return lists
    for item in one.items:
        name = f"{item.name} ({item.note})" if item.note else item.name
        counted = f"{name} × {item.quantity}" if item.quantity > 1 else name
        where, row = {
            "weapon": ("weapons", (counted, item.attack_points, tenths(item.weight))),
            "technique": ("techniques", (name, item.attack_points, item.ki_cost)),
            "armor": ("armor", (counted + ", worn" * item.worn, item.body_part, item.rating)),
        }.get(item.kind, ("gear", (name, item.quantity, tenths(item.weight))))
        lists[where].append(row)
    lists["foods"] += [(food.name, food.number, food.price) for food in one.favorite_foods]
    lists["conditions"] += [
        (word, time) for kind, word, time in badges(one) if kind in one.conditions
    ]
    for effect in one.effects:
        what = f"{effect.name}: {changes_text(effect.changes)}" if effect.changes else effect.name
        lists["conditions"].append(
            (what, short_duration(effect.hours) if effect.hours else effect.until)
        )
    return lists
