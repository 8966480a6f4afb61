"""Marking which open pages a change may show on. The lock itself marks it for the GM."""

from collections.abc import Collection

from sheets.models import Campaign, Character
from sheets.storage.statements import count_up


def revise_for_players(campaign_id: int, *, every_sheet: bool) -> None:
    """Never for what only touches a hidden NPC: the number itself would tell of it."""
    count_up(Campaign, [campaign_id], "revision", *["sheets_revision"] * every_sheet)


def revise_sheets(character_ids: Collection[int]) -> None:
    count_up(Character, character_ids, "revision")
