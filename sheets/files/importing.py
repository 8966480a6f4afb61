"""A character's file becomes a new character who plays alone. It overwrites nothing."""

from dataclasses import replace

from rules.core.character import Character
from rules.core.scene import Scene
from sheets.access.seats import Seat
from sheets.files.character_file import read_character
from sheets.models import Entry, Line, Player
from sheets.operations import creating, notes, portraits
from sheets.operations.tap import Tap


def import_character(player: Player, tap: Tap, raw: bytes) -> int:
    file = read_character(raw)

    def unpack(seat: Seat, character: Character) -> None:
        seat = replace(seat, character_id=character.id).loaded()
        for kind, text in file.notes.items():
            if text:
                notes.write_note(seat, kind, text)
        if file.portrait:
            portraits.set_portrait(seat, file.portrait)
        Entry.objects.bulk_create([entry for entry, _ in file.history], batch_size=500)
        for entry, line in file.history:
            line.entry_id, line.character_id, line.name = entry.pk, character.id, character.name
            line.player_id = player.pk
        Line.objects.bulk_create([line for _, line in file.history], batch_size=500)

    def arrive(character: Character, scene: Scene) -> Character:
        scene.title = "Imported"
        return scene.tell(character, "The sheet is read from a file.")

    return creating.create_character(
        player, replace(tap, action="import"), file.character, None, arrive, file.hour, unpack
    )
