"""A character's file becomes a new character who plays alone. It overwrites nothing.

A long history is too slow to write under one lock. So it goes, a little at a time, to a table at
which nobody sits, and only the last step seats the player. A campaign comes in the same way.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from django.db import transaction

from rules.core.character import Character
from rules.core.refusal import require
from rules.core.scene import Scene
from rules.core.table import Table
from sheets import models
from sheets.access.seats import Seat, seat_at_campaign, seat_at_sheet
from sheets.files.character_file import CharacterFile, read_character
from sheets.files.history import keep_history
from sheets.journal.writing import Heading, commit
from sheets.operations import notes, portraits, sweeping
from sheets.operations.tables import create_private_table, require_room_with
from sheets.operations.tap import Tap
from sheets.storage import saving


@contextmanager
def unseated_table(player: models.Player, table: Table) -> Iterator[Seat]:
    """Nobody can reach it. It goes again, with all that is at it, unless someone is seated."""
    with transaction.atomic():
        table_id = create_private_table(player, table)
        seat = seat_at_campaign(player, table_id)
        models.Membership.objects.filter(campaign=table_id).delete()
    try:
        yield seat
    finally:
        sweeping.clear_unseated([table_id])  # if it was refused, or its key has made one already


def arrive_once(
    player: models.Player, tap: Tap, what: str, table_id: int, arrive: Callable[[], int]
) -> int:
    """`arrive` runs with the player seated as that table's GM."""

    def take_a_seat() -> int:
        table = models.Campaign.objects.select_for_update().filter(pk=table_id, abandoned=False)
        require(table.exists(), "The import took too long, and nothing was kept. Try again.")
        models.Membership.objects.create(campaign_id=table_id, player_id=player.pk, is_gm=True)
        return arrive()

    return tap.once_on_the_account(player, what, take_a_seat)


def import_character(player: models.Player, tap: Tap, raw: bytes) -> int:
    file, tap = read_character(raw), replace(tap, action="import")
    with unseated_table(player, file.home) as seat:
        table_id = seat.campaign_id
        with transaction.atomic():
            one = saving.insert_character(replace(file.character, npc=True), table_id, solo=False)
        new = replace(one, npc=False, player_id=player.pk)
        keep_history(new, table_id, file.history)
        arrive = partial(_arrive, player, tap, file, new, table_id)
        return arrive_once(player, tap, "character", table_id, arrive)


def _arrive(
    player: models.Player, tap: Tap, file: CharacterFile, new: Character, table_id: int
) -> int:
    require_room_with(player.pk)
    models.Character.objects.filter(pk=new.id).update(npc=False, player=player.pk, home=table_id)
    seat = seat_at_sheet(player, new.id).loaded()
    for kind, text in file.notes.items():
        if text:
            notes.write_note(seat, kind, text)
    if file.portrait:
        portraits.set_portrait(seat, file.portrait)
    with tap.rolling() as dice:
        scene = Scene(seat.table, dice)
        scene.tell(seat.character, "The sheet is read from a file.")
        if file.was_an_npc:
            scene.tell(seat.character, "It was an NPC, and is now your own character.")
    commit(seat, scene, Heading(tap.action, "Imported", "party", final=True))
    return new.id
