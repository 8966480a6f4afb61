"""What can be done to an account: a new password, disabling and enabling."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from nvs_site.accounts import throttle
from nvs_site.accounts.sessions import SessionStore
from sheets.models import Player
from sheets.operations.locking import announce_on_commit


@transaction.atomic
def save_password(player: Player, *, end_tokens: bool) -> None:
    """A reset link that is still about must not undo it, nor guesses at the old one lock it."""
    player.save(update_fields=["password"])
    player.links.all().delete()
    throttle.forget(player.username)
    if end_tokens:
        player.tokens.all().delete()
    announce_on_commit()


@transaction.atomic
def disable(player: Player) -> None:
    """Its tokens and links end, and its logins open nothing. The sockets follow the logins."""
    Player.objects.filter(pk=player.pk).update(is_active=False)
    player.tokens.all().delete()
    player.links.all().delete()
    announce_on_commit()


def enable(player: Player) -> None:
    """Its old logins go first. It can make no new one meanwhile, so the search needs no lock."""
    if player.is_active:
        return
    store = SessionStore()
    stored = Session.objects.filter(expire_date__gt=timezone.now())
    theirs = [
        key
        for key, data in stored.values_list("pk", "session_data").iterator()
        if store.decode(data).get(SESSION_KEY) == str(player.pk)
    ]
    Session.objects.filter(pk__in=theirs).delete()
    Player.objects.filter(pk=player.pk).update(is_active=True)
