"""Every number's range, stated once for the rules, the forms and the database."""

ATTRIBUTES = ("car", "phb", "mov", "awa", "def", "str", "sta", "ste")
KNOCKOUT_HEA = 10
LONGEST_SKIP = 8_760
NAME_LENGTH = 80

MOST_FAVORITE_FOODS = 10
WITHHELD_FOODS_TEXT = 4_000
MOST_DICE = 20_000  # in one action
MOST_TIES = 64  # running, which only typed dice reach
MOST_ITEMS = 500
MOST_EFFECTS = 50
MOST_MENU_ITEMS = 500
MOST_STEPS = 400

Range = tuple[int, int]

JOURNEY_DAYS = (1, 60)
MARCH_HOURS = (1, 23)
ATTACKS_AT_ONCE = (1, 999)
AMOUNT = (1, 99_999)
MODIFIER = (-99, 99)
PRICE = (0, 999_999)
TIMER = (0, LONGEST_SKIP)
TALLY = (0, 9_999_999)
GAME_HOUR = (0, 2_000_000_000)
TOLERANCE = {"tolerance_sides": (0, 100), "tolerance_bonus": (-20, 20)}

# Those of its timers are in the table of timers.
CHARACTER: dict[str, Range] = {
    "hea": (0, 9_999),
    "hea_max": (11, 9_999),
    "ki": (0, 99_999),
    "ki_max": (0, 99_999),
    "hansatsu": (-999_999, 9_999_999),
    **{f"base_{attribute}": (0, 999) for attribute in ATTRIBUTES},
    "experience": TALLY,
    "fame": TALLY,
    "infamy": TALLY,
    "reaction_modifier": MODIFIER,
    "reward_experience": TALLY,
    "reward_ki": (0, 99_999),
    "intoxication": TALLY,
    "downtime_hours": TIMER,
    "weather_loss": TALLY,
    "water_drag": (0, 10),
    "water_cover": (0, 4),
    "attack_wounds": (0, 9_999),
    "mended_wounds": (0, 49),
    "scars": (0, 999),
    "fight_damage": TALLY,
}
FAVORITE_FOOD: dict[str, Range] = {"number": (0, 999), "price": PRICE}
HOSPITAL_STAY: dict[str, Range] = {
    "started_hour": (-GAME_HOUR[1], GAME_HOUR[1]),  # it can be from before this table's first day
    "days": (2, 24),
    "fee": PRICE,
    "hours_left": TIMER,
}
NAMED_EFFECT: dict[str, Range] = {
    **{f"change_{attribute}": MODIFIER for attribute in ATTRIBUTES},
    "own_actions": MODIFIER,
    "own_reactions": MODIFIER,
    "attackers": MODIFIER,
    "hours": TIMER,
    "rounds": (0, 999),
}
ITEM: dict[str, Range] = {
    "quantity": (1, 9_999),
    "weight": (0, 99_999),
    "attack_points": (0, 9_999),
    "ki_cost": (0, 99_999),
    "rating": (0, 9_999),
    "hea": (0, 9_999),
    **TOLERANCE,
}
STEP: dict[str, Range] = {
    "experience": TALLY,
    "hea": (0, 999),
    "ki": (0, 9_999),
    **{f"change_{attribute}": (0, 99) for attribute in ATTRIBUTES},
}
MENU_ITEM: dict[str, Range] = {"hea": (0, 9_999), "price": PRICE, **TOLERANCE}
HOUSE_RULES: dict[str, Range] = {"rest_wait": (0, 168), "hospital_fee": (0, 9_999)}
