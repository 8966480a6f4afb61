"""Which later entries stand in the way of an undo. Both the button and the undo itself ask here."""

from typing import Any, NamedTuple

from django.db.models import BigIntegerField, Case, Exists, F, OuterRef, Q, Subquery, When
from django.db.models.lookups import Exact, IsNull

from sheets.journal.stored import CHARACTER, CLOCK, FIGHT
from sheets.models import Entry, Line
from sheets.storage.prepared import prepared

# What else, if it changed later, is in the way. Hours were played in the weather of their time,
# and a downtime has neither weather nor fights.
RESTS_ON = {
    "weather": (CLOCK, "downtime"),
    "downtime": (CLOCK, "weather", FIGHT),
    FIGHT: ("downtime",),
}


class Standing(NamedTuple):
    """How one line of an entry stands."""

    entry_id: int
    character_id: int | None
    name: str  # of that character, if it is on their sheet that something came later
    later_id: int | None  # of an entry in its way
    blocked: bool  # by that, or because its character has been deleted


@prepared
def _lines_and_their_obstacles(campaign_id: int, *entry_ids: int, gravest: bool) -> Any:
    after = OuterRef("entry_id")
    on_the_sheet = Line.objects.filter(
        character=OuterRef("character"), entry_id__gt=after, subject=CHARACTER, entry__undone_by=""
    )
    standing = Entry.objects.filter(campaign=campaign_id, pk__gt=after, undone_by="")
    its_subject = OuterRef(OuterRef("subject"))
    same = Q(subject=its_subject)
    for subject, others in RESTS_ON.items():
        same |= Q(Exact(its_subject, subject), subject__in=others)
    if gravest:  # one that can never be undone settles it, and otherwise the newest must go first
        on_the_sheet = on_the_sheet.order_by("-entry__final", "-entry_id")
        standing = standing.order_by("-final", "-pk")
    else:  # any will do, but with no order PostgreSQL may look from the journal's start
        on_the_sheet, standing = on_the_sheet.order_by("entry_id"), standing.order_by("pk")

    def on_the_table(condition: Q) -> Subquery:
        # Entry by entry. Given a join, PostgreSQL may begin by reading every line on the site.
        line = Line.objects.filter(condition, entry=OuterRef("pk")).values("pk")[:1]
        return Subquery(standing.filter(IsNull(Subquery(line), False)).values("pk")[:1])

    later = Case(
        When(subject=CHARACTER, then=Subquery(on_the_sheet.values("entry_id")[:1])),
        default=on_the_table(same),
        output_field=BigIntegerField(),
    )
    # Hours of downtime cannot be given back once that downtime is over.
    ended = Case(When(changes__has_key="downtime_hours", then=on_the_table(Q(subject="downtime"))))
    asked = Q(*(Q(entry=key) for key in entry_ids), _connector=Q.OR)
    lines = Line.objects.filter(asked).exclude(subject="")
    return lines.values_list("entry_id", "subject", "character", "name", later, ended)


def standing_of(campaign_id: int, *entry_ids: int, gravest: bool = False) -> list[Standing]:
    """With `gravest`, each later entry is the one to name. Finding just any is quicker."""
    rows = _lines_and_their_obstacles(campaign_id, *entry_ids, gravest=gravest) if entry_ids else ()
    return [
        Standing(
            *(entry_id, character_id, name if later else "", later or ended),
            blocked=bool(later or ended or (subject == CHARACTER and not character_id)),
        )
        for entry_id, subject, character_id, name, later, ended in rows
    ]


@prepared
def _authors_own_in_the_entries_before(entry_id: int) -> Any:
    standing = Line.objects.filter(
        character=OuterRef("character"), subject=CHARACTER, entry__undone_by=""
    )
    before = standing.filter(entry_id__lt=OuterRef("entry_id")).order_by("-entry_id")
    own = Line.objects.filter(entry=entry_id, subject=CHARACTER)
    lines = Line.objects.filter(
        ~Exists(standing.filter(entry_id__gt=OuterRef("entry_id"))),  # or it has no Undo anyway
        entry__in=own.values_list(Subquery(before.values("entry_id")[:1])),
        character__player=F("entry__author"),
    )
    return lines.values_list("character")


def sheets_held_up_by(entry_id: int) -> set[int]:
    """Those that lose an Undo by this entry, and get it back if it is undone.

    After Akira hands Goro money, it is whatever Goro does next. Only a player's own sheet counts.
    """
    return {key for (key,) in _authors_own_in_the_entries_before(entry_id)}
