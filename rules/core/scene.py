"""One action as it unfolds: the table it began at, its dice, and its story."""

from collections import defaultdict
from typing import NamedTuple

from rules.core.character import Character
from rules.core.dice import Contest, Dice, Question, Roll, Side
from rules.core.table import Table

TIE_WON = {"reroll": None, "player": True, "gm": False}


class Event(NamedTuple):
    character_id: int | None  # None for the table as a whole
    text: str
    rolls: list[Roll]
    public: bool  # players may read it even of an NPC
    hour: int
    hea: int


class Scene:
    def __init__(self, table: Table, dice: Dice) -> None:
        self.table = table
        self.dice = dice
        self.hour = table.hour
        self.title = ""
        self.events: list[Event] = []
        self.hourly_rolls: defaultdict[int, list[Roll]] = defaultdict(list)
        # Who and what this action depends on, even where it changed nothing. Undo reads these.
        self.touched: set[int] = set()
        self.touched_fight = False
        self._rolls_told = 0

    def question(self, who: Character, sides: int, reason: str, by: str = "player") -> Question:
        return Question(sides, "gm" if who.npc else by, who.id, who.name, reason)

    def roll(self, who: Character, sides: int, reason: str, by: str = "player") -> int:
        return self.dice.roll(self.question(who, sides, reason, by))

    def against_gm(self, who: Character, sides: int, reason: str, bonus: int = 0) -> Contest:
        """The player rolls, then the GM, who adds `bonus`."""
        return self.dice.contest(
            Side(self.question(who, sides, reason)),
            Side(self.question(who, sides, reason, by="gm"), bonus),
            TIE_WON[self.table.ties],
        )

    def tell(self, who: Character, text: str, *, public: bool = False) -> Character:
        """Say what happened to `who`, with the dice rolled since the last event."""
        self.touched.add(who.id)
        self.remark(who, text, public=public)
        return who

    def remark(self, who: Character, text: str, *, public: bool = False) -> None:
        """Say something of `who` that stands in the way of no undo."""
        hour = self.hour_of(who)
        self.events.append(Event(who.id, text, self._untold_rolls(), public, hour, who.hea))

    def announce(self, text: str) -> None:
        """Say something to the whole table. It names nobody, since an NPC may be hidden."""
        self.events.append(Event(None, text, [], True, self.hour, 0))

    def fold_away(self, who: Character) -> None:
        """Keep the dice just rolled out of the story: a skip may roll thousands."""
        self.hourly_rolls[who.id] += self._untold_rolls()

    def hour_of(self, who: Character) -> int:
        """In downtime, a character is behind the clock by their unspent hours."""
        return self.hour - who.downtime_hours

    def _untold_rolls(self) -> list[Roll]:
        rolls = self.dice.rolls[self._rolls_told :]
        self._rolls_told += len(rolls)
        return rolls
