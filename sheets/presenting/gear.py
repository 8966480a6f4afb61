"""A sheet's lists, in words for the screen and in columns for paper."""

from rules.belongings import Item
from rules.character import Character
from rules.menu import tolerance_text
from rules.words import changes_text, short_duration, tenths
from sheets.presenting.cards import badges


def describe_item(item: Item) -> str:
    facts = {
        "weapon": f"{item.attack_points} Attack Points",
        "technique": f"{item.attack_points} Attack Points · {item.ki_cost} Ki",
        "armor": f"Stops {item.rating} on the {item.body_part}",
        "dish": f"{item.hea} HEA",
        "favorite": f"1D6 + {item.hea} HEA",
        "drink": tolerance_text(item.tolerance_sides, item.tolerance_bonus, "No alcohol"),
    }.get(item.kind)
    weight = f"Weighs {tenths(item.weight)}" if item.weight else ""
    return " · ".join(filter(None, (facts, weight, item.note)))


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
