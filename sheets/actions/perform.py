"""The one path of an action: load, check, rule, lock, save, journal."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.db import transaction

from rules.core.scene import Scene
from rules.fights import fight
from sheets.access.seats import Seat, require_open
from sheets.actions.action import AnyAction, Errand, Play
from sheets.forms.base import Form
from sheets.journal.writing import Heading, commit
from sheets.operations import sweeping
from sheets.operations.locking import lock_player, locked, locked_after
from sheets.operations.tap import MORE_TO_DO, Tap
from sheets.storage.revisions import revise_for_players, revise_sheets


def perform(seat: Seat, action: AnyAction, tap: Tap) -> int | None:
    """Returns the id of the journal entry, if the action writes one."""
    form = _read_ahead(seat, action, tap)
    if isinstance(action, Play):
        with locked_after(seat, partial(_play, action, tap, form)) as (seat, played):
            return _once(seat, tap, lambda: _save(seat, action, played()))
    assert isinstance(action, Errand)
    while True:
        with transaction.atomic():
            if action.on_the_account:
                lock_player(seat.player)
            with locked(seat, *action.also_locks(tap.data)) as held:
                result = _once(held, tap, partial(_run_errand, action, tap, form, held))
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


def _once(seat: Seat, tap: Tap, do: Callable[[], int | None]) -> int | None:
    target = [seat.character_id, None if seat.character_id else seat.campaign_id]
    return tap.once(seat.player, target, do)


def _checked(
    action: AnyAction, tap: Tap, form: Form | None, seat: Seat
) -> tuple[Seat, dict[str, Any]]:
    seat = ready(seat, action)
    tap.permit_dice(seat)
    if form is None:
        form = action.form(tap.data, seat=seat)
    form.seat = seat
    arguments = form.arguments()
    if not action.when_archived:
        require_open(seat)
    return seat, arguments


def _play(action: Play[Any], tap: Tap, form: Form | None, seat: Seat) -> Scene:
    """Writes nothing, and may be run again."""
    seat, arguments = _checked(action, tap, form, seat)
    with tap.rolling() as dice:
        scene = Scene(seat.table, dice)
        action.play(seat, scene, arguments)
        scene.step(fight.after_any_action)
    return scene


def _save(seat: Seat, action: AnyAction, scene: Scene) -> int | None:
    if scene.table == scene.before and not (scene.dice.rolls or action.worth_telling):
        return None
    return commit(seat, scene, Heading(action.name, action.title, action.topic))


def _run_errand(errand: Errand, tap: Tap, form: Form | None, seat: Seat) -> int | None:
    seat, arguments = _checked(errand, tap, form, seat)
    with tap.rolling() as dice:  # if it rolls nothing, any typed die is left over
        result = errand.run(seat, **arguments, **({"dice": dice} if errand.rolls else {}))
    if seat.character_id:
        revise_sheets([seat.character_id])
    if not (seat.hidden or errand.unseen):
        revise_for_players(seat.campaign_id, every_sheet=not seat.character_id)
    return result
