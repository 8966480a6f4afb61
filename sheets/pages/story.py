"""A campaign's memory: its journal, the search, the chronicle and the party's notes."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from rules.core.words import HOURS_IN_A_DAY
from sheets.access.seats import Seat
from sheets.access.sight import in_sight
from sheets.forms.envelope import JournalFilter, SearchForm
from sheets.forms.pickers import character_choices, party_first
from sheets.journal import searching
from sheets.journal.reading import Report
from sheets.journal.topics import TOPICS
from sheets.models import Entry
from sheets.operations.notes import Readable, all_readable_at, readable_notes
from sheets.operations.sessions import sessions_of
from sheets.operations.undo import undoable
from sheets.pages.campaign_tabs import back_to_the_sheet, campaign_tab
from sheets.pages.live import Feed, journal_page
from sheets.pages.presenting import folding
from sheets.pages.replies import dialog, go, page
from sheets.telling import chronicle
from sheets.web.lanes import heavy, heavy_with_words
from sheets.web.policies import member

FOUND_AT_ONCE, NOTES_FOUND, AROUND = 15, 10, 60


@member("GET")
def journal(request: HttpRequest, seat: Seat) -> HttpResponse:
    if seat.solo:
        return back_to_the_sheet(request, seat)
    filters, whole = JournalFilter.read(request.GET), "whole" in request.GET
    shown: list[Report | folding.Fold]
    if whole or filters["topic"] or filters["character"]:
        feed, _ = journal_page(request, seat)
        shown = list(feed.entries)
    else:
        shown, older = folding.folded(seat, filters["before"])
        entries = [one for one in shown if isinstance(one, Report)]
        feed = Feed(entries, undoable(seat, entries), older)
    seat = seat.loaded()
    on_stage = party_first(one for one in in_sight(seat) if not one.archived)
    return campaign_tab(
        request,
        seat,
        "journal",
        feed=feed,
        rows=folding.under_headings(seat, shown),
        filters=filters | {"whole": int(whole)},
        characters=character_choices(seat, on_stage),
        topics=TOPICS,
    )


@member("GET")
def story(request: HttpRequest, seat: Seat) -> HttpResponse:
    if seat.solo:
        return back_to_the_sheet(request, seat)
    sessions, notes = sessions_of(seat), readable_notes(seat)
    return campaign_tab(
        request,
        seat.loaded(everyone=False),
        "story",
        sessions=sessions,
        chapter=chronicle.chapter(seat, sessions[-1]) if sessions else None,
        notes={"party": notes["party"]},
    )


@member("GET")
@heavy
def whole_chronicle(request: HttpRequest, seat: Seat) -> HttpResponse:
    return page(request, "paper/chronicle.html", seat=seat, chapters=list(chronicle.chapters(seat)))


@member("GET")
@heavy_with_words
def search(request: HttpRequest, seat: Seat) -> HttpResponse:
    asked = SearchForm.read(request.GET)
    if asked["day"]:
        later = Entry.objects.filter(
            campaign=seat.campaign_id, hour__gte=asked["day"] * HOURS_IN_A_DAY
        )
        first = later.order_by("pk").values_list("pk", flat=True).first()
        return go(
            request, f"{reverse('campaign-journal', args=[seat.campaign_id])}?before={first or 0}"
        )
    words, found = searching.words_in(asked["q"]), dict[str, Any](entries=[], notes=[])
    if words:
        found["entries"] = searching.search(seat, asked["q"], asked["before"], FOUND_AT_ONCE + 1)
    if words and not asked["before"]:
        notes = (one for one in all_readable_at(seat) if searching.has_all(one.text, words))
        found["notes"] = [(one, _snippet(one, words[0])) for one in notes][:NOTES_FOUND]
    sessions = [] if words else sessions_of(seat)
    return dialog(
        request, "search", seat=seat, q=asked["q"], sessions=sessions, most=FOUND_AT_ONCE, **found
    )


def _snippet(note: Readable, word: str) -> str:
    lines = (line for line in note.text.splitlines() if word in searching.plain(line))
    line = next(lines, "")
    start = max(0, searching.plain(line).find(word) - AROUND)
    return (
        "…" * bool(start)
        + line[start : start + 3 * AROUND]
        + "…" * bool(line[start + 3 * AROUND :])
    )
