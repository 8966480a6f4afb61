"""The one path of an action: load, check, rule, lock, save, journal."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from django.db import transaction

from rules.core.dice import Dice
from rules.core.scene import Scene
from rules.fights import fight
from rules.sharing.pool import Unanswered
from sheets.access.seats import Seat, require_open
from sheets.actions.action import AnyAction, Errand, Play
from sheets.forms.base import Form
from sheets.journal.writing import Heading, commit
from sheets.operations import sweeping
from sheets.operations.locking import lock_player, locked, locked_after
from sheets.operations.tap import MORE_TO_DO, Tap
from sheets.storage.revisions import revise_for_players, revise_sheets

T = TypeVar("T")
Arguments = dict[str, Any]
# Called under the lock, with what saves the action or raises why it cannot be.
Settle = Callable[[Seat, Tap, Callable[[], int | None]], int | None]


def once(seat: Seat, tap: Tap, do: Callable[[], int | None]) -> int | None:
    target = [seat.character_id, None if seat.character_id else seat.campaign_id]
    return tap.once(seat.player, target, do)


def perform(seat: Seat, action: AnyAction, tap: Tap, settle: Settle = once) -> int | None:
    """Returns the id of the journal entry, if the action writes one."""
    form = _read_ahead(seat, action, tap)
    if isinstance(action, Play):
        with locked_after(seat, partial(_play, action, tap, form)) as (seat, played):
            return settle(seat, tap, lambda: _save(seat, action, played()))
    assert isinstance(action, Errand)
    while True:
        with transaction.atomic():
            if action.on_the_account:
                lock_player(seat.player)
            with locked(seat, *action.also_locks(tap.data)) as held:
                result = settle(held, tap, partial(_run_errand, action, tap, form, held))
        if result != MORE_TO_DO:
            break
        sweeping.let_others_write()
    if action.abandons:
        sweeping.sweep()
    return result


def ready(seat: Seat, action: AnyAction) -> Seat:
    """The seat with all that the action reads, once it is known to be allowed."""
    seat = seat.loaded(everyone=action.everyone, with_menu=action.menu)
    action.who(seat)
    return seat


def _read_ahead(seat: Seat, action: AnyAction, tap: Tap) -> Form | None:
    """A file is slow to read, and so is read before the lock is taken."""
    if not action.takes_a_file:
        return None
    action.who(seat)
    form = action.form(tap.data)
    form.is_valid()
    return form


def _checked(action: AnyAction, tap: Tap, form: Form | None, seat: Seat) -> tuple[Form, Arguments]:
    seat = ready(seat, action)
    tap.permit_dice(seat)
    if form is None:
        form = action.form(tap.data, seat=seat)
    form.seat = seat
    arguments = form.arguments()
    if not action.when_archived:
        require_open(seat)
    return form, arguments


class Awaits(Exception):
    """The action wants dice of others. Its `form` says what it is, and holds it to that."""

    def __init__(self, unanswered: Unanswered, form: Form) -> None:
        self.pool, self.wanted, self.form = unanswered.pool, unanswered.wanted, form


def _with_dice(tap: Tap, form: Form, attempt: Callable[[Dice], T]) -> T:
    try:
        return tap.play(attempt)
    except Unanswered as unanswered:
        raise Awaits(unanswered, form) from None


def _play(action: Play[Any], tap: Tap, read: Form | None, seat: Seat) -> Scene:
    """Writes nothing, and may be run again."""
    form, arguments = _checked(action, tap, read, seat)

    def attempt(dice: Dice) -> Scene:
        scene = Scene(form.seat.table, dice)
        action.play(form.seat, scene, arguments)
        scene.step(fight.after_any_action)
        return scene

    return _with_dice(tap, form, attempt)


def _save(seat: Seat, action: AnyAction, scene: Scene) -> int | None:
    if scene.table == scene.before and not (scene.dice.rolls or action.worth_telling):
        return None
    return commit(seat, scene, Heading(action.name, action.title, action.topic))


def _run_errand(errand: Errand, tap: Tap, read: Form | None, seat: Seat) -> int | None:
    form, arguments = _checked(errand, tap, read, seat)

    @transaction.atomic
    def attempt(dice: Dice) -> int | None:
        result = errand.run(form.seat, **arguments, **({"dice": dice} if errand.rolls else {}))
        dice.finish()  # if it rolls nothing, any typed die is left over
        return result

    result = _with_dice(tap, form, attempt)
    if seat.character_id:
        revise_sheets([seat.character_id])
    if not (seat.hidden or errand.unseen):
        revise_for_players(seat.campaign_id, every_sheet=errand.abandons or not seat.character_id)
    return result
