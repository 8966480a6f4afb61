"""An action's bookkeeping: its name, form, who may do it, and which rule it plays."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, fields, replace
from typing import Any, Concatenate, Generic, TypeVar

from rules.core import party
from rules.core.character import Character
from rules.core.refusal import Refused, require
from rules.core.scene import CharacterRule, Scene, TableRule, refusal_of
from rules.core.table import Table
from sheets.access import who
from sheets.access.seats import Seat, require_open
from sheets.actions.needs import Need, living, nothing
from sheets.errors import Forbidden
from sheets.forms.base import Form
from sheets.forms.fields import UploadField

FIGHT_BEGINS, FIGHT_ENDS, JOURNEY, GOES_ON = "fight begins", "fight ends", "journey", "goes on"
Run = TypeVar("Run", bound=Callable[..., object], covariant=True)


def always(seat: Seat) -> bool:
    return True


def in_place(seat: Seat) -> bool:
    """For `listed`: it has a row or a switch of its own to be tapped on."""
    return False


@dataclass(frozen=True)
class Action(Generic[Run]):
    name: str
    title: str
    run: Run  # takes what the form's `arguments` gives
    form: type[Form] = Form
    who: Callable[[Seat], None] = who.keeper
    _: KW_ONLY
    topic: str = "party"
    # On its dialog. In these three, {who} is the character or the campaign, and {it} is what
    # the form is about.
    heading: str = ""  # the title if empty
    button: str = ""  # the heading if empty
    about: str = ""
    purpose: str = ""  # for those who are asked for a die in it; the title if empty
    dialog: str = "form"  # its template under dialogs/, if it shows more than the form
    rules_anchor: str = ""  # its section of the rules page
    menu: bool = False  # reads the menu
    everyone: bool = False  # reads other characters than its own and those in the fight
    when_archived: bool = False  # works in an archived campaign
    grave: bool = False  # destroys something
    worth_telling: bool = False  # it is journalled even if it changes and rolls nothing
    part: str = ""  # that it plays in a recap and in the folded journal
    several: bool = False  # the board's For several lists it
    two_sided: bool = False  # its result, on a sheet, also shows the others whom it touched
    # Whether More, or For several, lists it now. What has nothing to act on is left out.
    listed: Callable[[Seat], object] = always
    # What its button is off without, where a form keeps the rule itself from being asked.
    needs: Need = nothing

    @property
    def asks(self) -> bool:
        """Whether its button opens a dialog. Otherwise one tap does it."""
        return self.form is not Form or self.grave or self.dialog != "form"

    @property
    def takes_a_file(self) -> bool:
        return any(isinstance(field, UploadField) for field in self.form.base_fields.values())

    def is_for(self, seat: Seat) -> bool:
        try:
            self.who(seat)
        except Forbidden:
            return False
        return True

    def refusal(self, seat: Seat, **arguments: Any) -> Refused | None:
        """Why its button is off, if it is. With `arguments`, for just that input."""

        def attempt(scene: Scene) -> None:
            if not self.when_archived:
                require_open(seat)
            if isinstance(self, Play) and (arguments or self.form is Form):
                self.play(seat, scene, arguments)
            else:
                self.needs(seat, scene)

        return refusal_of(seat.table, attempt)


AnyAction = Action[Callable[..., object]]


class Play(Action[Run]):
    """Plays a rule, and is journalled and undoable."""

    def play(self, seat: Seat, scene: Scene, arguments: Mapping[str, Any]) -> Table:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class OnTable(Play[TableRule]):
    everyone: bool = True

    def play(self, seat: Seat, scene: Scene, arguments: Mapping[str, Any]) -> Table:
        return scene.step(self.run, **arguments)


@dataclass(frozen=True, kw_only=True)
class OnSheet(Play[CharacterRule]):
    needs: Need = living
    together: bool = False  # the GM can do it for several at once

    def play(self, seat: Seat, scene: Scene, arguments: Mapping[str, Any]) -> Table:
        return scene.step(party.for_one, seat.character.id, self.run, **arguments)

    def for_the_party(self, form: type[Form]) -> "ForSeveral":
        def for_anyone(seat: Seat, scene: Scene) -> None:
            each = (replace(seat, character_id=key) for key in seat.table.characters)
            able = any(not self.refusal(one) for one in each)
            require(able, "There is nobody for whom this can be done.", "Nobody can")

        same = ForSeveral(**{field.name: getattr(self, field.name) for field in fields(Action)})
        same = replace(same, form=form, who=who.gm, everyone=True, needs=for_anyone)
        return replace(same, dialog="form", several=self.listed is not in_place, listed=always)


class ForSeveral(Play[CharacterRule]):
    """A character's action, sent to the campaign with the `characters` whom it is for."""

    def play(self, seat: Seat, scene: Scene, arguments: Mapping[str, Any]) -> Table:
        rest = dict(arguments)
        return scene.step(party.together, rest.pop("characters"), self.run, **rest)


@dataclass(frozen=True, kw_only=True)
class FromSheet(Play[Callable[Concatenate[Table, Scene, Character, ...], Table]]):
    """One character's action that reaches others."""

    everyone: bool = True
    needs: Need = living

    def play(self, seat: Seat, scene: Scene, arguments: Mapping[str, Any]) -> Table:
        return scene.step(self.run, seat.character, **arguments)


@dataclass(frozen=True, kw_only=True)
class Errand(Action[Callable[Concatenate[Seat, ...], int | None]]):
    """More than a rule, and so run wholly under the lock. It gives its entry's id, if any."""

    farewell: str = ""  # said on the home page, if it leaves the page with nothing to show
    abandons: bool = False  # it can leave a table or a sheet to be swept away
    unseen: bool = False  # players' pages show nothing of it, but for any entry that it writes
    rolls: bool = False  # it takes the tap's `dice`
    on_the_account: bool = False  # it writes to that, whose lock goes before the campaign's
    also_locks: Callable[[Mapping[str, Any]], Sequence[int]] = lambda data: ()
