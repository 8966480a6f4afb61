"""What can be done to an account: a new password, and disabling."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction

from sheets.models import Player
from sheets.operations.locking import announce_on_commit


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
