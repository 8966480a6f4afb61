"""Everything of one account's, as a zip file."""

import io
import json
import zipfile

from django.utils.text import slugify

from sheets.access.seats import seat_at_campaign, seat_at_sheet
from sheets.files.character_file import write_character
from sheets.files.journal_csv import write_journal
from sheets.files.menu_csv import write_menu
from sheets.models import Note, Player
from sheets.operations.notes import own_notes, readable_notes


def export_account(player: Player) -> bytes:
    """Each character's file, the player's private notes, and each campaign as they may see it."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as files:
        written = own_notes(player)
        account = {
            "username": player.username,
            "joined": player.date_joined.isoformat(),
            "private_notes": [
                {"character": one.about, "text": one.text}
                for one in written
                if one.kind == "private"
            ],
            "notes": [{"kind": one.kind, "about": one.about, "text": one.text} for one in written],
        }
        files.writestr("account.json", json.dumps(account, indent=2, ensure_ascii=False))

        def add_character(folder: str, character_id: int, name: str) -> None:
            seat = seat_at_sheet(player, character_id)
            stem = f"{folder}/{_stem(character_id, name)}"
            files.writestr(f"{stem}.json", write_character(seat, private=True))

        for character_id, name in player.characters.values_list("pk", "name"):
            add_character("characters", character_id, name)
        for campaign_id in player.memberships.values_list("campaign", flat=True):
            seat = seat_at_campaign(player, campaign_id).loaded(with_menu=True)
            folder = f"campaigns/{_stem(campaign_id, seat.campaign_name)}"
            files.writestr(f"{folder}/menu.csv", write_menu(seat.table.menu))
            if seat.solo:
                continue
            files.writestr(f"{folder}/journal.csv", write_journal(seat))
            if "gm" in readable_notes(seat):
                notes = Note.objects.filter(campaign=campaign_id).values_list(
                    "character__name", "text"
                )
                text = "\n\n".join(
                    f"# {name or seat.campaign_name}\n\n{note}" for name, note in notes
                )
                files.writestr(f"{folder}/notes.md", text)
                for npc in seat.table.characters.values():
                    if npc.npc:
                        add_character(f"{folder}/npcs", npc.id, npc.name)
    return archive.getvalue()


def _stem(key: int, name: str) -> str:
    return f"{key} {slugify(name, allow_unicode=True)[:40]}".strip()
