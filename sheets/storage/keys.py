"""The keys under which the journal, character files and the API hold state.

They are released, and so stay as they are whatever Python's fields and the columns are called.
"""

from typing import Any, NamedTuple

# Format version 1, which never changes.
FIRST_KEYS = {
    "character": """
        name hea hea_max ki ki_max hansatsu base_car base_phb base_mov base_awa base_def base_str
        base_sta base_ste group discipline belt first_quirk second_quirk abilities experience fame
        infamy npc ally hidden reacts reaction_modifier archived dead dying coma_hours
        knockout_hours intoxication intoxication_hours rest_wait_hours downtime_hours sheltered
        weather_loss collapse water water_drag water_cover attack_wounds mended_wounds scars
        fight_damage""",
    "favorite_foods": "slot name number price on_sale",
    "hospital_stays": "slot started_hour days fee hours_left ended",
    "named_effects": """
        slot name change_car change_phb change_mov change_awa change_def change_str change_sta
        change_ste own_actions own_reactions attackers hours""",
    "items": """
        slot name kind quantity weight attack_points ki_cost rating body_part worn hea
        tolerance_sides tolerance_bonus note""",
    "table": """
        ties drink_hours odds_and_evens weather_pass collapse injury_at_zero rest_wait hospital_fee
        control_roll scars strict hour weather safe market downtime fight_round fight_turn
        attacks_made""",
    "menu": "slot name kind price hea tolerance_sides tolerance_bonus on_sale sample",
    "combatants": "slot control tie_rank had_turn reactions_used dealt left",
}


class Added(NamedTuple):
    """A key that came with a later version, and what it is in anything written before."""

    version: int
    record: str
    key: str
    value: Any


_STEP = """
    slot group belt experience hea ki change_car change_phb change_mov change_awa change_def
    change_str change_sta change_ste"""
ADDED = (
    Added(2, "character", "withheld_foods", ""),
    Added(2, "named_effects", "rounds", 0),
    Added(2, "items", "wards", ""),
    Added(2, "combatants", "gone_as", ""),
    Added(2, "combatants", "took", 0),
    Added(2, "combatants", "target", 0),
    Added(2, "combatants", "weapon", ""),
    Added(2, "combatants", "technique", ""),
    Added(2, "combatants", "thrown", False),
    Added(2, "combatants", "aim", "chest"),
    Added(2, "combatants", "damage", 0),
    Added(2, "character", "reward_experience", 0),
    Added(2, "character", "reward_ki", 0),
    *(Added(2, "ladder", key, 0) for key in _STEP.split()),
    Added(2, "table", "trip", "skip"),
    Added(2, "table", "trip_hours", 0),
    Added(2, "table", "trip_party", ""),
    Added(2, "table", "march", 10),
    Added(2, "table", "camp_sheltered", True),
    Added(2, "table", "camp_eat", "hurt"),
    Added(2, "table", "camp_rest", True),
)

# (record, key): the field and column that hold it today, where that is no longer the key's name.
RENAMED: dict[tuple[str, str], str] = {}

# Of journal entries and character files alike. Version 2 also gave each event a kind.
VERSION = max(one.version for one in ADDED)


def fields_by_key(record: str) -> dict[str, str]:
    keys = [
        *FIRST_KEYS.get(record, "").split(),
        *(one.key for one in ADDED if one.record == record),
    ]
    return {key: RENAMED.get((record, key), key) for key in keys}


def upgraded(record: str, values: dict[str, Any], version: int) -> dict[str, Any]:
    """A whole record that was written in `version`, with today's keys."""
    later = {one.key: one.value for one in ADDED if one.record == record and one.version > version}
    return later | values
