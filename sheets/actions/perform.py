"""The one path of an action: lock, load, check, rule, save, journal."""

from typing import Any

from rules.core.scene import Scene
from rules.fights import fight
from sheets.access.seats import Seat, require_open
from sheets.actions.action import AnyAction, Errand, Play
from sheets.forms.base import Form
from sheets.journal.writing import Heading, commit
from sheets.operations import sweeping
from sheets.operations.locking import locked
from sheets.operations.tap import MORE_TO_DO, Tap
from sheets.storage.revisions import revise_for_players, revise_sheets


def perform(seat: Seat, action: AnyAction, tap: Tap) -> int | None:
    """Returns the id of the journal entry, if the action writes one."""
    form = _read_ahead(seat, action, tap)
    while (result := _once(seat, action, tap, form)) == MORE_TO_DO:
        sweeping.let_others_write()
    if isinstance(action, Errand) and action.abandons:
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


def _once(seat: Seat, action: AnyAction, tap: Tap, form: Form | None) -> int | None:
    others = action.also_locks(tap.data) if isinstance(action, Errand) else ()
    with locked(seat, *others) as seat:
        target = [seat.character_id, None if seat.character_id else seat.campaign_id]
        return tap.once(seat.player, target, lambda: _carry_out(seat, action, tap, form))


def _carry_out(seat: Seat, action: AnyAction, tap: Tap, form: Form | None) -> int | None:
    seat = ready(seat, action)
    tap.permit_dice(seat)
    if form is None:
        form = action.form(tap.data, seat=seat)
    form.seat = seat
    arguments = form.arguments()
    if not action.when_archived:
        require_open(seat)
    if isinstance(action, Errand):
        return _run_errand(seat, action, tap, arguments)
    assert isinstance(action, Play)
    with tap.rolling() as dice:
        scene = Scene(seat.table, dice)
        action.play(seat, scene, arguments)
        scene.step(fight.after_any_action)
    if scene.table == scene.before and not (dice.rolls or action.worth_telling):
        return None
    return commit(seat, scene, Heading(action.name, action.title, action.topic))


def _run_errand(seat: Seat, errand: Errand, tap: Tap, arguments: dict[str, Any]) -> int | None:
    with tap.rolling():  # it rolls nothing, so any typed die is left over
        result = errand.run(seat, **arguments)
    if seat.character_id:
        revise_sheets([seat.character_id])
    if not (seat.hidden or errand.unseen):
        revise_for_players(seat.campaign_id, every_sheet=not seat.character_id)
    return result
