"""What an open page listens to. It is refetched only when its channel's number goes up."""

import re
from typing import NamedTuple

from sheets.access.seats import Seat


class Channel(NamedTuple):
    """All that players may see of a campaign, all that its GM may, or one sheet."""

    campaign_id: int
    gm: bool = False
    character_id: int = 0

    def __str__(self) -> str:
        narrower = "gm" if self.gm else self.character_id
        return f"{self.campaign_id}/{narrower}" if narrower else str(self.campaign_id)

    @classmethod
    def read(cls, text: str) -> "Channel | None":
        match = re.fullmatch(r"([0-9]{1,15})(?:/(gm)|/([0-9]{1,15}))?", text)
        return cls(int(match[1]), bool(match[2]), int(match[3] or 0)) if match else None

    def number(self, for_gm: int, for_players: int, every_sheet: int, own: int) -> int:
        return every_sheet + own if self.character_id else for_gm if self.gm else for_players


def stamp_of(seat: Seat, *, sheet_alone: bool) -> str:
    """A page's channel, and the number that it has reached."""
    if sheet_alone and seat.character_id and not seat.solo:
        channel = Channel(seat.campaign_id, character_id=seat.character_id)
    else:
        channel = Channel(seat.campaign_id, gm=seat.is_gm)
    counts = seat.gm_revision, seat.revision, seat.sheets_revision, seat.own_revision
    return f"{channel} {channel.number(*counts)}"
