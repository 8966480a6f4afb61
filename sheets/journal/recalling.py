"""What a form recalls from the journal, where no sheet keeps it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Subquery

from rules.core.belongings import Item
from sheets.access.seats import Seat
from sheets.journal import reading, stored
from sheets.models import Entry
from sheets.storage.prepared import prepared
from sheets.storage.shapes import ITEMS

LOOK_BACK = 500
DOINGS_NAMED = 4


@prepared
def _downtime_titles(campaign_id: int) -> Any:
    standing = Entry.objects.filter(campaign=campaign_id, undone_by="")
    granted = standing.filter(lines__subject="downtime").order_by("-pk").values("pk")[:1]
    since = standing.filter(
        pk__gt=Subquery(granted),
        topic__in=("world", "health", "food"),
        lines__subject=stored.CHARACTER,
    )
    return since.order_by("-pk").values_list("lines__character", "title")[:LOOK_BACK]


def downtime_doings(seat: Seat) -> dict[int, str]:
    """What each character has done since the downtime began, by the titles of the entries."""
    titles: defaultdict[int, list[str]] = defaultdict(list)
    for character_id, title in reversed(_downtime_titles(seat.campaign_id)):
        titles[character_id].append(title)
    return {key: doings(done) for key, done in titles.items()}


def doings(titles: Iterable[str]) -> str:
    done = Counter(title.rstrip(".") for title in titles)
    named = [title if times == 1 else f"{title} × {times}" for title, times in done.items()]
    return "; ".join(named[:DOINGS_NAMED] + ["and more"] * bool(named[DOINGS_NAMED:])) + "."


def gear_seen(seat: Seat) -> Iterator[Item]:
    """Oldest first: each item of the table's latest dealings in goods that this member may read."""
    entries = reading.journal(seat.at_the_table(), most=LOOK_BACK, topic="goods", standing=True)
    for part in (part for entry in reversed(entries) for part in entry.parts):
        for key, (before, after) in part.changes.items():
            if key.startswith(f"{ITEMS.record}."):
                yield Item(**ITEMS.by_column(after or before))
