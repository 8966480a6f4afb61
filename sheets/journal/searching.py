"""Finding entries by their words, whatever the case or accents, and alike on every database.

Entries get their plain words when a search first needs them, so no tap pays for it and old ones
need no migration.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from django.db.models import Max

from sheets.access.seats import Seat
from sheets.journal import reading
from sheets.journal.reading import Report
from sheets.limits import LARGEST_ID
from sheets.models import Entry, Words

MOST_WORDS = 12
AT_ONCE = 500
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]")
_KATAKANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_FOLDS = _KATAKANA | str.maketrans({"’": "'", "−": "-", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})


def plain(text: str) -> str:
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare).translate(_FOLDS)


def words_in(query: str) -> list[str]:
    return list(dict.fromkeys(plain(query).split()))[:MOST_WORDS]


def has_all(text: str, words: Iterable[str]) -> bool:
    text = plain(text)
    return all(word in text for word in words)


def search(seat: Seat, query: str, before: int = 0, most: int = reading.PAGE) -> list[Report]:
    """Newest first: the campaign's entries that have every word, as this member reads them."""
    words, seat = words_in(query), seat.at_the_table()
    _catch_up(seat)
    column = "for_gm" if seat.is_gm else "for_players"
    likely = Words.objects.filter(campaign=seat.campaign_id).order_by("-entry_id")
    for word in words:
        likely = likely.filter(**{f"{column}__contains": word})

    def candidates(before: int) -> Iterator[Report]:
        while ids := list(
            likely.filter(entry_id__lt=before).values_list("entry", flat=True)[:most]
        ):
            yield from reading.reports_of(seat, ids)
            if len(ids) < most:
                return
            before = ids[-1]

    found = (one for one in candidates(before or LARGEST_ID) if has_all(one.text, words))
    return list(islice(found, most))


def _catch_up(seat: Seat) -> None:
    done = Words.objects.filter(campaign=seat.campaign_id).aggregate(last=Max("entry"))["last"] or 0
    newer = Entry.objects.filter(campaign=seat.campaign_id).order_by("pk")
    while ids := list(newer.filter(pk__gt=done).values_list("pk", flat=True)[:AT_ONCE]):
        write_words(seat, ids)
        done = ids[-1]


def write_words(seat: Seat, entry_ids: list[int]) -> None:
    """Of entries that follow one another in the campaign's journal."""

    def texts(*, gm: bool) -> dict[int, str]:
        reader = replace(seat.at_the_table(), is_gm=gm)
        entries = chain.from_iterable(reading.oldest_first(reader, entry_ids[0], entry_ids[-1]))
        return {one.id: plain(one.text) for one in entries}

    for_gm, for_players = texts(gm=True), texts(gm=False)
    Words.objects.bulk_create(
        (
            Words(
                entry_id=key,
                campaign_id=seat.campaign_id,
                for_gm=for_gm.get(key, ""),
                for_players=for_players.get(key, ""),
            )
            for key in entry_ids
        ),
        update_conflicts=True,
        unique_fields=["entry"],
        update_fields=["for_gm", "for_players"],
    )
