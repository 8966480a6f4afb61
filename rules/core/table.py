"""The state that a campaign shares: clock, weather, house rules, menu and fight."""

from dataclasses import dataclass, field

from rules.core.character import Character
from rules.core.frozen import replace
from rules.core.house_rules import HouseRules
from rules.core.ladder import Step
from rules.core.menu import MenuItem
from rules.core.rows import Row
from rules.core.trip import Trip

WEATHERS = ("mild", "heat", "cold")
FIRST_HOUR = 8


@dataclass(frozen=True, kw_only=True)
class Combatant(Row):
    """A place in the fight. Its slot is the character's id."""

    control: int = 0
    tie_rank: int = 0
    had_turn: bool = False
    reactions_used: int = 0
    dealt: int = 0
    # Kept, so that coming back gives no second turn and the summary is whole.
    left: bool = False
    # Of one who has been deleted or has left the campaign, the summary still has these.
    gone_as: str = ""
    took: int = 0
    # Their last attack, to be offered again.
    target: int = 0
    weapon: str = ""
    technique: str = ""
    thrown: bool = False
    aim: str = "chest"
    damage: int = 0  # as it was typed, if it was


@dataclass(frozen=True, kw_only=True)
class Table(HouseRules, Trip):
    hour: int = FIRST_HOUR
    weather: str = "mild"
    safe: bool = True
    market: bool = True
    downtime: bool = False
    fight_round: int = 0  # 0 when there is no fight
    fight_turn: int = 0  # a character's id; 0 is nobody's turn
    attacks_made: int = 0

    menu: tuple[MenuItem, ...] = ()
    ladder: tuple[Step, ...] = ()  # the promotions that its GM has entered
    combatants: tuple[Combatant, ...] = ()
    # Oldest sheet first, which is the order in which they roll.
    characters: dict[int, Character] = field(default_factory=dict)

    def with_characters(self, *changed: Character) -> "Table":
        return replace(self, characters=self.characters | {one.id: one for one in changed})

    @property
    def party(self) -> list[Character]:
        """The players' characters who are in play, and their revealed allies."""
        present = (one for one in self.characters.values() if one.on_the_clock)
        return [one for one in present if not (one.enemy or one.hidden)]

    @property
    def took_part(self) -> list[Character]:
        """Those in the fight, and those who have left it but are still at the table."""
        return [self.characters[one.slot] for one in self.combatants if not one.gone_as]

    @property
    def up(self) -> Character | None:
        """Whose turn it is."""
        return self.characters.get(self.fight_turn) if self.fight_turn else None

    @property
    def order(self) -> list[Combatant]:
        """Those in the fight, first to act first."""
        present = (combatant for combatant in self.combatants if not combatant.left)
        return sorted(present, key=lambda combatant: (-combatant.control, combatant.tie_rank))

    def combatant(self, character_id: int) -> Combatant | None:
        """The character's place, while they are in the fight."""
        return next((c for c in self.combatants if c.slot == character_id and not c.left), None)
