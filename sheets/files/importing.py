"""A character's file becomes a new character who plays alone. It overwrites nothing."""

from dataclasses import replace

from rules.core.character import Character
from rules.core.scene import Scene
from sheets.access.seats import Seat
from sheets.files.character_file import read_character
from sheets.files.history import keep_history
from sheets.models import Player
from sheets.operations import creating, notes, portraits
from sheets.operations.tap import Tap


def import_character(player: Player, tap: Tap, raw: bytes) -> int:
    file = read_character(raw)

    def unpack(seat: Seat) -> None:
        for kind, text in file.notes.items():
            if text:
                notes.write_note(seat, kind, text)
        if file.portrait:
            portraits.set_portrait(seat, file.portrait)
        keep_history(seat, file.history)

    def arrive(character: Character, scene: Scene) -> Character:
        scene.title = "Imported"
        scene.tell(character, "The sheet is read from a file.")
        if file.was_an_npc:
            scene.tell(character, "It was an NPC, and is now your own character.")
        return character

    return creating.create_character(
        player, replace(tap, action="import"), file.character, None, arrive, file.home, unpack
    )
