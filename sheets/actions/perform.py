"""The one path of an action: lock, load, check, rule, save, journal."""

from rules.core.scene import Scene
from rules.fights import fight
from sheets.access.seats import Seat, require_open
from sheets.actions.action import AnyAction, Errand, Play
from sheets.journal.writing import Heading, commit
from sheets.operations.locking import locked
from sheets.operations.tap import Tap


def perform(seat: Seat, action: AnyAction, tap: Tap) -> int | None:
    """Returns the id of the journal entry, if the action writes one."""
    others = action.also_locks(tap.data) if isinstance(action, Errand) else ()
    with locked(seat, *others) as seat:
        target = [seat.character_id, None if seat.character_id else seat.campaign_id]
        return tap.once(seat.player, target, lambda: _carry_out(seat, action, tap))


def ready(seat: Seat, action: AnyAction) -> Seat:
    """The seat with all that the action reads, once it is known to be allowed."""
    seat = seat.loaded(everyone=action.everyone, with_menu=action.menu)
    action.who(seat)
    return seat


def _carry_out(seat: Seat, action: AnyAction, tap: Tap) -> int | None:
    seat = ready(seat, action)
    tap.permit_dice(seat)
    arguments = action.form(tap.data, seat=seat).arguments()
    if not action.when_archived:
        require_open(seat)
    if isinstance(action, Errand):
        with tap.rolling():  # it rolls nothing, so any typed die is left over
            entry_id: int | None = action.run(seat, **arguments)
        return entry_id
    assert isinstance(action, Play)
    with tap.rolling() as dice:
        scene = Scene(seat.table, dice)
        action.play(seat, scene, arguments)
        scene.step(fight.after_any_action)
    if scene.table == scene.before and not (dice.rolls or action.worth_telling):
        return None
    return commit(seat, scene, Heading(action.name, action.title, action.topic))
