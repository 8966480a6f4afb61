"""Editing a note from its author's own list."""

from django.db import transaction

from rules.core.refusal import require
from sheets.forms.notes import OwnNoteForm
from sheets.models import OwnNote, Player
from sheets.operations import notes
from sheets.operations.tap import Tap


@transaction.atomic
def edit_own_note(player: Player, note_id: int, tap: Tap) -> OwnNote:
    note = notes.find_own_note(player, note_id, lock=True)
    require(
        not notes.seat_to_write(player, note),
        f"Others read these notes. Edit them where they are, on {note.about}.",
    )
    notes.rewrite_own_note(note, **OwnNoteForm(note, tap.data).arguments())
    return note
