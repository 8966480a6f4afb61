"""What the clock was last set to do, and what is left of that if it stopped early."""

from dataclasses import dataclass
from typing import NamedTuple

EATERS = {"hurt": "The hurt", "all": "Everyone", "none": "Nobody"}
SKIP, CAMP, JOURNEY, REST, HOSPITAL = "skip", "camp", "journey", "rest", "hospital"
USUAL_MARCH = 10


class Camping(NamedTuple):
    sheltered: bool = True
    eat: str = "hurt"
    rest: bool = True


@dataclass(frozen=True, kw_only=True)
class Trip:
    trip: str = SKIP
    trip_hours: int = 0  # left to continue
    trip_party: str = ""  # their ids, with spaces between
    march: int = USUAL_MARCH
    camp_sheltered: bool = Camping().sheltered
    camp_eat: str = Camping().eat
    camp_rest: bool = Camping().rest

    @property
    def camping(self) -> Camping:
        return Camping(self.camp_sheltered, self.camp_eat, self.camp_rest)
