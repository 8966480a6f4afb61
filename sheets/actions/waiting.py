"""An action that may have to wait for other people's dice: beginning it, and carrying it on.

Each die is saved in the same transaction as whatever it leads to, so a kill leaves nothing half
done, and the campaign's lock lets it finish only once.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from django.utils import timezone

from rules.core.dice import Dice, fair_die
from rules.core.events import Readers
from rules.core.refusal import Refused, require
from rules.core.scene import Scene
from rules.sharing.pool import Pool
from sheets.access.seats import Seat, active_player, permit, seat_at_campaign, seat_at_sheet
from sheets.actions.action import AnyAction
from sheets.actions.catalog import find_action
from sheets.actions.perform import Awaits, once, perform
from sheets.errors import Failure, Invalid, NotFound
from sheets.journal.reading import Report
from sheets.journal.writing import Heading, commit
from sheets.limits import SHORT_TEXT
from sheets.models import Membership, Player, Waiting
from sheets.operations import undo as undoing
from sheets.operations import waiting as kept
from sheets.operations.locking import locked
from sheets.operations.tap import Tap

DONE = "That has all its dice, and is done."
Do = Callable[[], int | None]


class Outcome(NamedTuple):
    entry_id: int | None = None
    waiting: Waiting | None = None  # if it still waits


def act(seat: Seat, action: AnyAction, tap: Tap) -> Outcome:
    """`perform`, for a tap that may ask others for their dice."""
    begun: list[Waiting] = []

    def do_or_wait(held: Seat, do: Do) -> int | None:
        try:
            return do()
        except Awaits as awaits:
            purpose = (action.purpose or action.title).format(it=awaits.form.subject)
            new = Waiting(
                campaign_id=held.campaign_id,
                author_id=held.player.pk,
                sheet=held.character_id,
                action=action.name,
                data={**tap.data, **awaits.form.pinned()},
                key=tap.key,
                purpose=purpose[:SHORT_TEXT],
                pool={},
                wanted=[],
            )
            begun.append(kept.begin(new, awaits.pool, awaits.wanted))
            return None

    entry_id = perform(
        seat, action, tap, lambda held, tap, do: once(held, tap, partial(do_or_wait, held, do))
    )
    if not (entry_id or begun) and tap.key and tap.asking:  # it may be a repeat
        begun += Waiting.objects.filter(
            campaign=seat.campaign_id, author=seat.player.pk, key=tap.key
        )
    if begun:
        return _outcome(begun[-1])
    if seat.awaits_dice:
        review(seat.campaign_id)
    return Outcome(entry_id)


def _outcome(waiting: Waiting) -> Outcome:
    require(waiting.ended in ("", DONE), waiting.ended)
    return Outcome(waiting.entry, None if waiting.ended else waiting)


def review(campaign_id: int, but_for: int = 0) -> None:
    """After a change to the table, what waits may want other dice, or none, or be past playing."""
    for waiting in kept.unended(campaign_id).exclude(pk=but_for):
        with suppress(NotFound):  # the table itself has gone
            _carry_on(_seat_to_review(waiting), waiting, None, Tap())


def review_every_table() -> None:
    for campaign_id in kept.tables_that_wait():
        review(campaign_id)


def _seat_to_review(waiting: Waiting) -> Seat:
    """Its author's, or else a GM's. Whoever changed the table may have left it by doing so."""
    seated = Membership.objects.filter(campaign=waiting.campaign_id).select_related("player")
    for member in sorted(seated, key=lambda m: (m.player_id != waiting.author_id, not m.is_gm)):
        return seat_at_campaign(member.player, waiting.campaign_id)
    raise NotFound


def undo(player: Player, entry_id: int, tap: Tap) -> Report:
    undone = undoing.undo(player, entry_id, tap)
    review(undone.campaign_id or 0)
    return undone


def find(player: Player, waiting_id: int) -> tuple[Seat, Waiting]:
    for waiting in Waiting.objects.filter(pk=waiting_id):
        return seat_at_campaign(player, waiting.campaign_id), waiting
    raise NotFound


class Reply(NamedTuple):
    """What someone says to an action that waits."""

    character: int | None = None
    face: int | None = None  # with none, the app rolls it
    die: str = ""  # its key, so that a late tap does not answer the next one
    roll_rest: bool = False
    cancel: bool = False


def reply(player: Player, waiting_id: int, tap: Tap, said: Reply) -> Outcome:
    while True:
        seat, waiting = find(player, waiting_id)
        if tap.is_a_repeat(player, ["waiting", waiting_id]):
            return _outcome(waiting)
        require(not waiting.ended, waiting.ended)
        if said.cancel:
            permit(kept.may_cancel(seat, waiting), "Once a die has been seen, only the GM cancels.")
            if _call_off(seat, waiting, "It was cancelled.", tap):
                return Outcome()
        elif _carry_on(seat, waiting, _pool_after(seat, waiting, said), tap):
            if waiting.ended == DONE:
                review(seat.campaign_id, but_for=waiting.pk)
            return _outcome(waiting)


def _pool_after(seat: Seat, waiting: Waiting, said: Reply) -> Pool:
    pool, me = kept.pool_of(waiting), seat.player.pk
    if said.roll_rest:
        permit(seat.is_gm or waiting.author_id == me, "Only its author or the GM rolls the rest.")
        return pool.left_to_the_app()
    dice = kept.dice_of(waiting)
    own = [one for one in dice if one.is_for(me, gm=seat.is_gm)]
    # A player is answered alike for a die that is another's and for one that is not wanted.
    permit(seat.is_gm or own, "None of the dice that are wanted is yours.")
    meant = [
        one
        for one in own + dice * seat.is_gm
        if one.character == said.character and said.die in ("", one.key)
    ]
    require(meant, "That die is not wanted, or has been given already.")
    die = meant[0]
    if said.face is None:
        return pool.with_face(die.key, fair_die(die.sides), typed=False)
    permit(seat.trusted, "At this table only the GM types dice.")
    if not 1 <= said.face <= die.sides:
        raise Invalid({"face": [f"This is 1D{die.sides}, which cannot show {said.face}."]})
    return pool.with_face(die.key, said.face, typed=True)


class _Overtaken(Exception):
    """Someone else's reply came between the reading of it and the lock."""


def _claim(seat: Seat, waiting: Waiting, tap: Tap) -> None:
    if (
        not kept.unended(waiting.campaign_id)
        .filter(pk=waiting.pk, version=waiting.version)
        .exists()
    ):
        raise _Overtaken
    tap.once(seat.player, ["waiting", waiting.pk], lambda: None)


def _carry_on(seat: Seat, waiting: Waiting, pool: Pool | None, tap: Tap) -> bool:
    """As its author, with all of their access checked afresh. False if it was overtaken."""
    if waiting.heard_at <= kept.cutoff():
        return _call_off(seat, waiting, "Its dice never came.", tap)
    if pool:
        waiting.heard_at = timezone.now()

    def settle(held: Seat, replayed: Tap, do: Do) -> int | None:
        _claim(seat, waiting, tap)
        try:
            kept.end(waiting, DONE, do())
        except Awaits as awaits:
            kept.hold(waiting, awaits.pool, awaits.wanted)
        return None

    try:
        authors = _authors_seat(waiting)
        replayed = Tap(waiting.action, waiting.data, pool=pool or kept.pool_of(waiting))
        perform(authors, find_action(authors, waiting.action), replayed, settle)
    except _Overtaken:
        return False
    except NotFound:
        return _call_off(seat, waiting, "Whoever began it, or its sheet, has left the table.", tap)
    except (Failure, Refused) as failure:
        return _call_off(seat, waiting, failure.message, tap, private=authors.is_gm)
    return True


def _authors_seat(waiting: Waiting) -> Seat:
    if author := active_player("pk", waiting.author_id or 0):
        find_seat = seat_at_sheet if waiting.sheet else seat_at_campaign
        seat = find_seat(author, waiting.sheet or waiting.campaign_id)
        if seat.campaign_id == waiting.campaign_id:
            return seat
    raise NotFound


def _call_off(seat: Seat, waiting: Waiting, why: str, tap: Tap, *, private: bool = False) -> bool:
    """A `private` reason was worded for a GM, and may name what only they know."""
    with suppress(_Overtaken), locked(seat) as held:
        _claim(seat, waiting, tap)
        held = held.loaded()
        scene = Scene(held.table, Dice())
        scene.title = f"Called off: {waiting.purpose}"[:SHORT_TEXT]
        said = f"{'It can no longer be played.' if private else why} Nothing of it was saved."
        scene.announce(said)
        if private:
            scene.announce(why, to=Readers.GM)
        concerned = {waiting.sheet, *kept.involved_in(waiting)}
        for one in held.table.characters.values():
            if one.id in concerned and not one.npc:
                scene.remark(one, said if one.id == waiting.sheet else "No die of it counts.")
        commit(held, scene, Heading("called_off", scene.title, "party", final=True))
        kept.end(waiting, f"{scene.title}. {said}")
        return True
    return False
