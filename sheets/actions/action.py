"""An action's bookkeeping: its name, form, who may do it, and which rule it plays."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.core import needs, party
from rules.core.character import Character
from rules.core.scene import Scene
from rules.core.table import Table
from sheets.access import who
from sheets.access.seats import Seat
from sheets.forms.base import Form


def in_place(seat: Seat) -> bool:
    """For `listed`: it has a row or a switch of its own to be tapped on."""
    return False


@dataclass(frozen=True)
class Action:
    name: str
    title: str
    run: Callable[..., Any]
    form: type[Form] = Form
    who: Callable[[Seat], None] = who.keeper
    button: str = ""  # on its dialog; the title if empty
    about: str = ""  # a line in its dialog
    rules_anchor: str = ""  # its section of the rules page
    menu: bool = False  # reads the menu
    everyone: bool = False  # reads other characters than its own
    when_archived: bool = False  # works in an archived campaign
    grave: bool = False  # destroys something
    # Whether a sheet's More lists it. What has nothing to act on is left out, to keep that short.
    listed: Callable[[Seat], object] = lambda seat: True
    # What its button is off without, where a form keeps the rule itself from being asked.
    needs: Callable[[Character], None] = needs.require_living


@dataclass(frozen=True)
class Play(Action):
    """Plays a rule, and is journalled and undoable. `run(table, scene, **form) -> table`."""

    topic: str = "party"

    def play(self, seat: Seat, scene: Scene, arguments: Mapping[str, Any]) -> Table:
        table: Table = self.run(seat.table, scene, **arguments)
        return table


@dataclass(frozen=True)
class OnSheet(Play):
    """`run(character, scene, **form) -> character`."""

    together: bool = False  # the GM can do it for several at once

    def play(self, seat: Seat, scene: Scene, arguments: Mapping[str, Any]) -> Table:
        return seat.table.with_characters(self.run(seat.character, scene, **arguments))

    def for_the_party(self, form: type[Form]) -> Play:
        def run(table: Table, scene: Scene, characters: list[Character], **rest: Any) -> Table:
            return party.together(
                table, scene, characters, lambda one: self.run(one, scene, **rest)
            )

        fields = {key: value for key, value in vars(self).items() if key != "together"}
        return replace(Play(**fields), run=run, form=form, who=who.gm)


@dataclass(frozen=True)
class FromSheet(Play):
    """One character's action that reaches others. `run(table, scene, character, **form)`."""

    everyone: bool = True

    def play(self, seat: Seat, scene: Scene, arguments: Mapping[str, Any]) -> Table:
        table: Table = self.run(seat.table, scene, seat.character, **arguments)
        return table


@dataclass(frozen=True)
class Errand(Action):
    """Outside the rules, and beyond undo. `run(seat, **form)` gives an entry's id or None."""

    also_locks: Callable[[Mapping[str, Any]], Sequence[int]] = lambda data: ()
