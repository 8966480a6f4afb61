"""Keeping the actions that wait for dice, and reading them as one member may."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from rules.core.refusal import require
from rules.sharing.pool import AUTHOR, GM, PLAYER, Asking, Pool, Wanted
from sheets import limits
from sheets.access.seats import Seat
from sheets.models import Campaign, Character, Membership, Presence, Waiting
from sheets.storage.prepared import prepared
from sheets.storage.revisions import revise_for_players

KEPT_FOR = timedelta(days=7)  # once it has ended, as long as a tap's key


class Die(NamedTuple):
    """One that is wanted. `Waiting.wanted` holds these, by their fields' names."""

    key: str
    of: str
    player: int | None  # whose it is, unless it is any GM's
    sides: int
    character: int
    name: str
    reason: str
    context: str

    def is_for(self, player_id: int, *, gm: bool) -> bool:
        return gm if self.of == GM else self.player == player_id


def dice_of(waiting: Waiting) -> list[Die]:
    return [Die(**one) for one in waiting.wanted]


def pool_of(waiting: Waiting) -> Pool:
    kept = {key: value for key, value in waiting.pool.items() if key != "involved"}
    return Pool(asking=Asking(frozenset(kept.pop("ask")), kept.pop("ask_gm")), **kept)


def involved_in(waiting: Waiting) -> set[int]:
    """Each character for whom a die is wanted, or has been."""
    return set(waiting.pool.get("involved", ()))


def cutoff() -> datetime:
    """What has heard nothing since then is abandoned."""
    return timezone.now() - limits.WAITING_LIFE


def unended(campaign_id: int) -> QuerySet[Waiting]:
    return Waiting.objects.filter(campaign=campaign_id, ended="").order_by("pk")


def tables_that_wait() -> list[int]:
    return list(Waiting.objects.filter(ended="").values_list("campaign", flat=True).distinct())


def long_ended() -> QuerySet[Waiting]:
    return Waiting.objects.filter(heard_at__lt=timezone.now() - KEPT_FOR).exclude(ended="")


def awaited_at(seat: Seat) -> list[Waiting]:
    found = unended(seat.campaign_id).filter(heard_at__gt=cutoff()).select_related("author")
    return list(found) if seat.awaits_dice else []


def may_cancel(seat: Seat, waiting: Waiting) -> bool:
    pool = pool_of(waiting)
    # What it waits for can tell how the app's dice fell, and a strict table takes back no roll.
    seen = pool.given or pool.spare or (pool.rolled and not seat.trusted)
    return seat.is_gm or (waiting.author_id == seat.player.pk and not seen)


def hold(waiting: Waiting, pool: Pool, wanted: Iterable[Wanted]) -> None:
    """Under the campaign's lock, as are `begin` and `end`."""
    wanted = list(wanted)
    ids = involved_in(waiting) | {one.question.character_id for one in wanted}
    players = dict(Character.objects.filter(pk__in=ids, hidden=False).values_list("pk", "player"))

    def as_players_see(some: list[dict[str, Any]]) -> object:
        """If each die of the hidden were news to them, they could count the hidden."""
        seen = [die for die in some if die["character"] in players]
        return seen, seen == some

    dice = []
    for key, of, die in wanted:
        whose = {PLAYER: players.get(die.character_id), AUTHOR: waiting.author_id}.get(of)
        facts = die.sides, die.character_id, die.name, die.reason, die.context
        dice.append(Die(key, of, whose, *facts)._asdict())
    kept = {"seed": pool.seed, "author_types": pool.author_types, "spare": list(pool.spare)}
    kept |= {"ask": sorted(pool.asking.characters), "ask_gm": pool.asking.gm, "rolled": pool.rolled}
    kept["involved"] = sorted(ids)
    kept["given"] = {key: list(given) for key, given in pool.given.items()}
    if (kept, dice) != (waiting.pool, waiting.wanted):
        shows = as_players_see(dice) != as_players_see(waiting.wanted)
        waiting.pool, waiting.wanted = kept, dice
        _save(waiting, shows=shows)


def begin(waiting: Waiting, pool: Pool, wanted: Iterable[Wanted]) -> Waiting:
    """The same thing, tapped again while it still waits, is not begun twice."""
    others = list(unended(waiting.campaign_id))
    facts = ("author_id", "sheet", "action", "data")
    for other in others:
        if all(getattr(other, name) == getattr(waiting, name) for name in facts):
            return other
    require(
        len(others) < limits.WAITING_PER_CAMPAIGN,
        f"{len(others)} actions are waiting for dice already. Finish or cancel one first.",
    )
    hold(waiting, pool, wanted)
    return waiting


def end(waiting: Waiting, how: str, entry_id: int | None = None) -> None:
    waiting.ended, waiting.entry = how, entry_id
    waiting.data, waiting.pool, waiting.wanted = {}, {}, []
    _save(waiting, shows=True)


def _save(waiting: Waiting, *, shows: bool) -> None:
    waiting.version += 1
    waiting.save()
    table = Campaign.objects.filter(pk=waiting.campaign_id)
    table.update(awaits_dice=Exists(unended(waiting.campaign_id)))
    if shows:
        revise_for_players(waiting.campaign_id, every_sheet=True)


@prepared
def _others_present(campaign_id: int, player_id: int) -> Any:
    here = Presence.objects.filter(campaign=campaign_id, player=OuterRef("player"), until__gt=Now())
    others = Membership.objects.filter(Exists(here), campaign=campaign_id).exclude(player=player_id)
    return others.values_list("player", "is_gm", "player__rolls_own_dice")


@prepared
def _players_by_sheet(campaign_id: int) -> Any:
    return Character.objects.filter(campaign=campaign_id).values_list("pk", "player")


def those_at_the_table(seat: Seat) -> Asking:
    """Whom a page's tap asks: those with a page open who roll their own, or whom the GM asks."""
    present = _others_present(seat.campaign_id, seat.player.pk)
    everyone = seat.is_gm and seat.player.asks_everyone
    players = [key for key, _, own in present if own or everyone]
    sheets = _players_by_sheet(seat.campaign_id) if players else ()
    return Asking(
        frozenset(key for key, player in sheets if player in players),
        gm=not seat.is_gm and any(gm and own for _, gm, own in present),
    )
