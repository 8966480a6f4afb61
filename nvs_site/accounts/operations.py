"""What can be done to an account: a new password, disabling, export and deletion."""

import io
import json
import zipfile

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils.text import slugify

from rules.refusal import require
from sheets.access import members, seat_at_campaign, seat_at_sheet
from sheets.files.character_file import write_character
from sheets.files.journal_csv import write_journal
from sheets.files.menu_csv import write_menu
from sheets.models import Character, Entry, Note, Player
from sheets.operations import campaigns, moving
from sheets.operations.keepsakes import readable_notes
from sheets.operations.locking import announce_on_commit, lock_campaigns, lock_player

FORMER_PLAYER = "a former player"


@transaction.atomic
def save_password(player: Player) -> None:
    """A reset link that is still about must not undo it."""
    player.save(update_fields=["password"])
    player.links.all().delete()
    announce_on_commit()


@transaction.atomic
def set_active(player: Player, active: bool) -> None:
    """Disabling ends logins, tokens and links for good. The sockets follow the logins."""
    Player.objects.filter(pk=player.pk).update(is_active=active)
    if not active:
        player.tokens.all().delete()
        player.links.all().delete()
        theirs = [
            session.pk
            for session in Session.objects.iterator()
            if session.get_decoded().get(SESSION_KEY) == str(player.pk)
        ]
        Session.objects.filter(pk__in=theirs).delete()
        announce_on_commit()


def export_account(player: Player) -> bytes:
    """Each character's file, the player's private notes, and each campaign as they may see it."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as files:
        private = Note.objects.filter(author=player.pk).values("character__name", "text")
        account = {
            "username": player.username,
            "joined": player.date_joined.isoformat(),
            "private_notes": [
                {"character": n["character__name"], "text": n["text"]} for n in private
            ],
        }
        files.writestr("account.json", json.dumps(account, indent=2, ensure_ascii=False))

        def add_character(folder: str, character_id: int, name: str) -> None:
            seat = seat_at_sheet(player, character_id).loaded()
            stem = f"{folder}/{_stem(character_id, name)}"
            files.writestr(f"{stem}.json", write_character(seat))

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


@transaction.atomic
def delete_account(player: Player) -> None:
    """Refused while it would leave the site without an admin, or a party without a GM."""
    lock_player(player)
    others = Player.objects.exclude(pk=player.pk)
    require(
        not player.is_superuser
        or not others.exists()
        or others.filter(is_superuser=True, is_active=True).exists(),
        "You are the site's only admin. Make another account one first.",
    )
    lock_campaigns(*player.memberships.values_list("campaign", flat=True))
    for character_id in Character.objects.filter(player=player.pk).values_list("pk", flat=True):
        moving.delete_character(seat_at_sheet(player, character_id).loaded())
    for campaign_id in player.memberships.values_list("campaign", flat=True):
        seat = seat_at_campaign(player, campaign_id)
        (campaigns.leave if len(members(seat)) > 1 else campaigns.delete_campaign)(seat)
    Entry.objects.filter(author=player.pk).update(author=None, author_name=FORMER_PLAYER)
    Entry.objects.filter(undone_by=player.username).update(undone_by=FORMER_PLAYER)
    player.delete()
