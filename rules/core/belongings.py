"""What a character keeps in lists."""

from dataclasses import dataclass

from rules.core.limits import ATTRIBUTES
from rules.core.rows import NamedRow, Row
from rules.core.words import count

BODY_PARTS = ("chest", "head", "arms", "hands", "legs", "feet")
ITEM_KINDS = ("gear", "weapon", "technique", "armor", "dish", "favorite", "drink")
FOODS = ("dish", "favorite")
PROVISIONS = (*FOODS, "drink")
# Conditions that do more than their numbers say (Player book, pp. 76–77).
FRIGHTENED, RESTRAINED, STUNNED = "Frightened", "Restrained", "Stunned"
STAY_ENDINGS = ("completed", "left_early", "died")


@dataclass(frozen=True, kw_only=True)
class FavoriteFood(NamedRow):
    number: int
    price: int = 0
    on_sale: bool = True


@dataclass(frozen=True, kw_only=True)
class HospitalStay(Row):
    started_hour: int
    days: int
    fee: int
    hours_left: int
    ended: str = ""


@dataclass(frozen=True, kw_only=True)
class AttributeChanges:
    change_car: int = 0
    change_phb: int = 0
    change_mov: int = 0
    change_awa: int = 0
    change_def: int = 0
    change_str: int = 0
    change_sta: int = 0
    change_ste: int = 0

    @property
    def changes(self) -> dict[str, int]:
        return {key: change for key in ATTRIBUTES if (change := getattr(self, f"change_{key}"))}


@dataclass(frozen=True, kw_only=True)
class NamedEffect(NamedRow, AttributeChanges):
    own_actions: int = 0
    own_reactions: int = 0
    attackers: int = 0
    # With neither of these, it lasts until it is removed.
    hours: int = 0
    rounds: int = 0

    @property
    def lasting(self) -> tuple[bool, int, int]:
        """The longer, the greater."""
        return not (self.hours or self.rounds), self.hours, self.rounds

    @property
    def until(self) -> str:
        """In words, where the clock does not end it."""
        if self.rounds:
            return f"for {count(self.rounds, 'round')}"
        return "" if self.hours else "until removed"

    @property
    def is_fight_condition(self) -> bool:
        return bool(self.own_actions or self.own_reactions or self.attackers)


@dataclass(frozen=True, kw_only=True)
class Item(NamedRow):
    kind: str = "gear"
    quantity: int = 1
    weight: int = 0  # of one, in tenths
    attack_points: int = 0
    ki_cost: int = 0
    rating: int = 0
    body_part: str = "chest"
    worn: bool = False
    wards: str = ""  # the weather that it keeps off, while it is worn
    hea: int = 0  # a dish's HEA, or a favorite food's number
    tolerance_sides: int = 0
    tolerance_bonus: int = 0
    note: str = ""

    @property
    def wearable(self) -> bool:
        return self.kind == "armor" or bool(self.wards)
