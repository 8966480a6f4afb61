"""A site with many campaigns, each with years of play behind it."""

from django.db import transaction

from benchmarks.report import progress
from benchmarks.seeding.journal import repeat_entries
from benchmarks.seeding.party import Party, gather_party
from benchmarks.seeding.people import sign_up
from rules.core.words import count
from sheets.models import Entry

PLAYERS_EACH, ENTRIES_EACH = 5, 5_000


def describe_club(campaigns: int) -> str:
    return (
        f"{count(campaigns, 'campaign')}, {campaigns * PLAYERS_EACH:,} players "
        f"and {campaigns * ENTRIES_EACH:,} journal entries"
    )


@transaction.atomic
def seed_club(campaigns: int) -> list[Party]:
    """The site must be empty."""
    progress(f"Seeding {describe_club(campaigns)}")
    parties = [gather_party(sign_up(f"gm{number}"), PLAYERS_EACH) for number in range(campaigns)]
    played = []
    for party in parties:
        for character, player in party.players.items():
            played.append(player.on_sheet(character, "damage", amount=8))
            played.append(player.on_sheet(character, "drink", 1, 2, 3, name="Sake"))
    repeat_entries(played[0], campaigns * ENTRIES_EACH - Entry.objects.count())
    return parties
