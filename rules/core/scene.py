"""One action as it unfolds: the table as it was and as it now stands, its dice, and its story."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Concatenate, ParamSpec

from rules.core.character import Character
from rules.core.dice import Contest, Dice, Question, Roll, RollNeeded, Side
from rules.core.events import Event, Kind, Readers
from rules.core.refusal import Refused
from rules.core.table import Table

P = ParamSpec("P")
TIE_WON = {"reroll": None, "player": True, "gm": False}


class Scene:
    def __init__(self, table: Table, dice: Dice) -> None:
        self.before = table  # what the save is the difference from
        self.dice = dice
        self.hour = table.hour  # of what is being told: a skip runs it ahead of the table's
        self.title = ""
        self.events: list[Event] = []
        self.hourly_rolls: defaultdict[int, list[Roll]] = defaultdict(list)
        # Who and what this action depends on, even where it changed nothing. Undo reads these.
        self.touched: set[int] = set()
        self.touched_fight = False
        self._table = table
        self._rolls_told = 0

    @property
    def table(self) -> Table:
        """As the last step left it."""
        return self._table

    def step(
        self,
        rule: "Callable[Concatenate[Table, Scene, P], Table]",
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Table:
        """Play a rule on the table as it now stands. A rule made of others takes each as a step."""
        table = self._table
        try:
            self._table = rule(table, self, *args, **kwargs)
        except Refused:
            self._table = table
            raise
        finally:
            self.hour = self._table.hour
        return self._table

    def question(self, who: Character, sides: int, reason: str, by: str = "player") -> Question:
        hour = None if self.hour == self.before.hour else self.hour
        return Question(sides, "gm" if who.npc else by, who.id, who.name, reason, hour)

    def roll(self, who: Character, sides: int, reason: str, by: str = "player") -> int:
        return self.dice.roll(self.question(who, sides, reason, by))

    def against_gm(self, who: Character, sides: int, reason: str, bonus: int = 0) -> Contest:
        """The player rolls, then the GM, who adds `bonus`."""
        own = self.question(who, sides, reason)
        against = own._replace(by="gm", opposing=True)
        return self.dice.contest(Side(own), Side(against, bonus), TIE_WON[self.table.ties])

    def tell(
        self, who: Character, text: str, kind: Kind = Kind.OTHER, to: Readers | None = None
    ) -> Character:
        """Say what happened to `who`, with the dice rolled since the last event.

        Unless `to` says otherwise, what is said of an NPC is for the GM alone.
        """
        self.touched.add(who.id)
        self.remark(who, text, kind, to)
        return who

    def remark(
        self, who: Character, text: str, kind: Kind = Kind.OTHER, to: Readers | None = None
    ) -> None:
        """Say something of `who` that stands in the way of no undo."""
        readers = to or (Readers.GM if who.npc else Readers.ALL)
        self._add(who, text, kind, self._untold_rolls(), readers)

    def tell_players(
        self, who: Character, text: str, kind: Kind = Kind.OTHER, rolls: Sequence[Roll] = ()
    ) -> None:
        """Their share of what was just told to the GM alone."""
        self._add(who, text, kind, list(rolls), Readers.PLAYERS)

    def announce(self, text: str, kind: Kind = Kind.OTHER, to: Readers = Readers.ALL) -> None:
        """Say something to the whole table. To all, it names nobody: an NPC may be hidden."""
        self.events.append(Event(None, text, kind, [], to, self.hour, 0))

    def show(self, text: str, kind: Kind = Kind.OTHER, to: Readers = Readers.ALL) -> None:
        """As `announce`, with the dice rolled since the last event."""
        self.events.append(Event(None, text, kind, self._untold_rolls(), to, self.hour, 0))

    def fold_away(self, who: Character) -> None:
        """Keep the dice just rolled out of the story: a skip may roll thousands."""
        self.hourly_rolls[who.id] += self._untold_rolls()

    def take_back(self, since: int) -> list[Event]:
        """What was told after the first `since` events, to be retold in fewer words."""
        taken = self.events[since:]
        del self.events[since:]
        return taken

    def hour_of(self, who: Character) -> int:
        """In downtime, a character is behind the clock by their unspent hours."""
        return self.hour - who.downtime_hours

    def _add(self, who: Character, text: str, kind: Kind, rolls: list[Roll], to: Readers) -> None:
        self.events.append(Event(who.id, text, kind, rolls, to, self.hour_of(who), who.hea))

    def _untold_rolls(self) -> list[Roll]:
        rolls = self.dice.rolls[self._rolls_told :]
        self._rolls_told += len(rolls)
        return rolls


CharacterRule = Callable[Concatenate[Character, Scene, ...], Character]
TableRule = Callable[Concatenate[Table, Scene, ...], Table]


def refusal_of(table: Table, rule: Callable[[Scene], object]) -> Refused | None:
    """Why a rule would say no, found by running it as far as its first die."""
    try:
        rule(Scene(table, Dice()))
    except Refused as refusal:
        return refusal.with_traceback(None)  # which would keep a whole page alive in a cycle
    except RollNeeded:
        return None
    return None
