"""The rows of sessions, recaps and the search."""

from functools import partial

from benchmarks.client import send_in_process
from benchmarks.row import A_DIALOG, Row
from benchmarks.seeding import LONG_JOURNAL, World
from benchmarks.situations import fight
from sheets.models import Entry, GameSession

AN_EVENING = 200  # entries


def an_evening_was_played(world: World) -> None:
    """It ends with a fight, and the search has read the journal once."""
    fight(world)
    for _ in range(24):
        world.at_table("end_turn")
    world.at_table("end_fight")
    ids = Entry.objects.filter(campaign=world.campaign_id).order_by("-pk").values_list("pk")
    first = min(ids[:AN_EVENING])[0]
    GameSession.objects.create(campaign_id=world.campaign_id, first=first)
    send_in_process(world.gm.call("GET", f"/api/campaigns/{world.campaign_id}/journal", {"q": "a"}))


def within(budget: int) -> partial[Row]:
    return partial(Row, who="gm", given=an_evening_was_played, sizes={LONG_JOURNAL: budget})


search = partial(within(15), htmx_page="campaign-journal")

CHRONICLE = [
    search("Search", "search", "Mochi", fields={"q": "mochi"}),
    search("Search for a word that is not there", "search", "Nothing that", fields={"q": "tengu"}),
    search("Search or go to", "search", A_DIALOG),
    within(15)("Search, API", "api-campaign-journal", "Mochi", fields={"q": "mochi"}),
    within(10)("A recap, on the Story tab", "campaign-story", "The party fought"),
    within(10)("A recap, API", "api-sessions", "The party fought"),
    within(10)("The chronicle", "chronicle", "The party fought"),
    within(10)("The chronicle as Markdown", "chronicle-md", "The party fought"),
    within(10)("The chronicle as Markdown, API", "api-chronicle-md", "The party fought"),
    within(5)("The folded journal", "campaign-journal", "A fight"),
]
