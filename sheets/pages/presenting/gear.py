"""An item, in words."""

from rules.core.belongings import Item
from rules.core.menu import tolerance_text
from rules.core.words import tenths


def describe_item(item: Item) -> str:
    facts = {
        "weapon": f"{item.attack_points} Attack Points",
        "technique": f"+{item.attack_points:,} STR · " * bool(item.attack_points)
        + f"{item.ki_cost:,} Ki",
        "armor": f"Stops {item.rating} on the {item.body_part}",
        "dish": f"{item.hea} HEA",
        "favorite": f"1D6 + {item.hea} HEA",
        "drink": tolerance_text(item.tolerance_sides, item.tolerance_bonus, "No alcohol"),
    }.get(item.kind)
    weight = f"Weighs {tenths(item.weight)}" if item.weight else ""
    wards = f"Keeps off the {item.wards}" if item.wards else ""
    return " · ".join(filter(None, (facts, wards, weight, item.note)))
