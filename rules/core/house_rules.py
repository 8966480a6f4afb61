"""The rulings that a table can change, and how each is put to people."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    ties: str = "reroll"
    drink_hours: str = "die"
    odds_and_evens: str = "odd"
    weather_pass: str = "one"
    collapse: str = "at_zero"
    injury_at_zero: str = "death"
    rest_wait: int = 0
    hospital_fee: int = 2
    control_roll: str = "once"
    scars: bool = True
    strict: bool = False


class Wording(NamedTuple):
    title: str
    why: str
    options: Mapping[Any, str] = {}  # none for a number

    def of(self, value: Any) -> str:
        return self.options[value] if self.options else f"{value:,}"


SWITCH = {True: "On", False: "Off"}
WORDINGS = {
    "rest_wait": Wording(
        "hours between rests", "The book sets no limit, so at 0 a few naps heal anything for free."
    ),
    "hospital_fee": Wording(
        "hospital fee a day", "Hansatsu, charged for the whole stay on admission."
    ),
    "ties": Wording(
        "ties against the GM",
        "For Tolerance, Fortitude and weather. Never for Control Rolls or attacks.",
        {"reroll": "Both roll again", "player": "The player wins", "gm": "The GM wins"},
    ),
    "drink_hours": Wording(
        "how long a drink lasts",
        "The book can be read as leaving the drink's bonus off, or as subtracting it.",
        {"die": "The Tolerance die", "die_minus_bonus": "The die less its bonus, at least 1"},
    ),
    "odds_and_evens": Wording(
        "Odds & Evens",
        "How the hourly roll in heat or cold is passed.",
        {
            "odd": "An odd roll passes",
            "even": "An even roll passes",
            "versus": "1D6 against the GM's 1D6",
        },
    ),
    "weather_pass": Wording(
        "a passed weather roll",
        "How much of the STA lost to weather comes back.",
        {"one": "Gives back one STA", "all": "Gives back all STA"},
    ),
    "collapse": Wording(
        "collapse from weather",
        "When heat exhaustion or frostbite sets in.",
        {"at_zero": "When STA reaches 0", "below_zero": "On a failure with no STA left"},
    ),
    "injury_at_zero": Wording(
        "a new injury at 0 HEA",
        "For one who has survived a Fortitude Test and regained nothing since.",
        {"death": "Death", "test": "Another Fortitude Test"},
    ),
    "control_roll": Wording(
        "the Control Roll",
        "How often a fight's order is rolled.",
        {"once": "Once, at the start", "each_round": "Every round"},
    ),
    "scars": Wording("scars", "Each 50 HEA lost to attacks and regained is −1 PhB.", SWITCH),
    "strict": Wording(
        "strict table",
        "Only the GM types dice, edits numbers, gives things free or undoes a roll.",
        SWITCH,
    ),
}
