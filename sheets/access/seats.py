"""Who sits at which table."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Any, NamedTuple

from django.db import connection

from rules.core.character import Character
from rules.core.frozen import replace
from rules.core.refusal import require
from rules.core.table import Table
from sheets import models
from sheets.errors import Forbidden, NotFound
from sheets.storage import loading, shapes
from sheets.storage.prepared import prepared
from sheets.storage.unloaded import at_hand


@dataclass(frozen=True)
class Seat:
    """A member at a campaign, looking at the table or at one character's sheet."""

    player: models.Player
    membership_id: int
    is_gm: bool
    seen_revision: int
    campaign_id: int
    campaign_name: str
    solo: bool
    archived: bool
    revision: int
    gm_revision: int
    sheets_revision: int
    awaits_dice: bool
    news_topics: str | None  # what goes to its webhook, if it has one
    table: Table  # without its lists until `loaded`
    character_id: int | None = None
    owns: bool = False
    npc: bool = False
    hidden: bool = False
    own_revision: int = 0  # the character's
    waiting_for: str | None = None  # the strict campaign whose GM has yet to let the character in

    @property
    def keeps_sheet(self) -> bool:
        return self.is_gm or self.owns

    @property
    def sees_numbers(self) -> bool:
        return self.is_gm or not self.npc

    @property
    def trusted(self) -> bool:
        """May type dice, edit numbers and take things free."""
        return self.is_gm or not self.table.strict

    @property
    def character(self) -> Character:
        return self.table.characters[self.character_id or 0]

    def loaded(self, *, everyone: bool | None = None, with_menu: bool = False) -> "Seat":
        """Unless told: at a sheet, that character and any fight, and at the table everyone."""
        everyone = self.solo or (self.character_id is None if everyone is None else everyone)
        table = loading.load_table(
            self.table,
            self.campaign_id,
            everyone=everyone,
            sheet=self.character_id,
            with_menu=with_menu,
        )
        if self.character_id and all(one.id != self.character_id for one in at_hand(table)):
            raise NotFound  # it has gone since the seat was read
        return replace(self, table=table)

    def afresh(self) -> "Seat":
        if self.character_id is None:
            return seat_at_campaign(self.player, self.campaign_id)
        return seat_at_sheet(self.player, self.character_id)

    def at_the_sheet(self, character_id: int) -> "Seat":
        """Of a character who is loaded."""
        one = self.table.characters[character_id]
        return replace(
            self,
            character_id=one.id,
            owns=one.player_id == self.player.pk,
            npc=one.npc,
            hidden=one.hidden,
        )

    def at_the_table(self) -> "Seat":
        return replace(self, character_id=None, owns=False, npc=False)

    def mark_of(self, applicant: Character) -> str:
        """Stands for a sheet as it was shown at this table. Any change to it gives another."""
        return sha256(repr((self.campaign_id, applicant)).encode()).hexdigest()


_PLAYER_COLUMNS = [field.attname for field in models.Player._meta.concrete_fields]


@prepared
def _active_players(key: int | str, *, by: str) -> Any:
    return models.Player.objects.filter(**{by: key}, is_active=True).values_list(*_PLAYER_COLUMNS)


def active_player(by: str, key: int | str) -> models.Player | None:
    for row in _active_players(key, by=by):
        return models.Player.from_db(connection.alias, _PLAYER_COLUMNS, row)
    return None


_SEAT_COLUMNS = (
    *("id", "is_gm", "seen_revision", "campaign_id"),
    *(
        f"campaign__{column}"
        for column in ("name", "solo", "archived", "revision", "gm_revision", "sheets_revision")
    ),
    "campaign__awaits_dice",
    "campaign__webhook__topics",
)
_TABLE_COLUMNS = tuple(f"campaign__{column}" for column in shapes.TABLE.columns)


@prepared
def _campaign_seat(player_id: int, campaign_id: int) -> Any:
    found = models.Membership.objects.filter(player=player_id, campaign=campaign_id)
    return found.values_list(*_SEAT_COLUMNS, *_TABLE_COLUMNS)


@prepared
def _sheet_seat(player_id: int, character_id: int) -> Any:
    found = models.Membership.objects.filter(player=player_id, campaign__characters=character_id)
    columns = ("player_id", "npc", "hidden", "revision", "waiting_for__name")
    sheet = (f"campaign__characters__{column}" for column in columns)
    return found.values_list(*_SEAT_COLUMNS, *_TABLE_COLUMNS, *sheet)


def _seat(player: models.Player, row: Any, **sheet: Any) -> Seat:
    split = len(_SEAT_COLUMNS)
    values: Any = (*row[:split], loading.bare_table(row[split:]))
    return Seat(player, *values, **sheet)


def seat_at_campaign(player: models.Player, campaign_id: int) -> Seat:
    for row in _campaign_seat(player.pk, campaign_id):
        return _seat(player, row)
    raise NotFound


def seat_at_sheet(player: models.Player, character_id: int) -> Seat:
    for *row, owner_id, npc, hidden, revision, waiting_for in _sheet_seat(player.pk, character_id):
        owns = owner_id == player.pk
        sheet = {
            "owns": owns,
            "npc": npc,
            "hidden": hidden,
            "own_revision": revision,
            "waiting_for": waiting_for if owns else None,
        }
        seat = _seat(player, row, character_id=character_id, **sheet)
        if seat.is_gm or not hidden:
            return seat
    raise NotFound


@prepared
def _awaited(campaign_id: int) -> Any:
    waiting = models.Character.objects.filter(campaign=campaign_id).exclude(waiting_for=None)
    return waiting.values_list("waiting_for")


def boards_that_watch(seat: Seat) -> list[int]:
    """The campaigns whose GMs are shown a sheet from this table, which waits to be let in."""
    return [campaign_id for (campaign_id,) in _awaited(seat.campaign_id)]


def permit(allowed: object, message: str) -> None:
    if not allowed:
        raise Forbidden(message)


def require_open(seat: Seat) -> None:
    require(not seat.archived, "This campaign is archived. Its GM can bring it back.", "Archived")


@prepared
def _members(campaign_id: int) -> Any:
    found = models.Membership.objects.filter(campaign=campaign_id).order_by("id")
    return found.values_list("player_id", "player__username", "is_gm")


class Member(NamedTuple):
    id: int
    name: str
    is_gm: bool


def members(seat: Seat) -> list[Member]:
    return [Member(*row) for row in _members(seat.campaign_id)]
