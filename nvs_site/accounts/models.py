"""One-time links, the recent tries behind the throttle, and the time of the last backup."""

import secrets
from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from sheets.errors import NotFound
from sheets.models import Player
from sheets.models.parts import digest


class Link(models.Model):
    class Purpose(models.TextChoices):
        SETUP = "setup"
        SIGNUP = "signup"
        RESET = "reset"

    LIFE = {"setup": timedelta(days=1), "signup": timedelta(days=7), "reset": timedelta(days=1)}

    digest = models.CharField(max_length=64, unique=True)
    purpose = models.CharField(max_length=6, choices=Purpose)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="links")
    expires_at = models.DateTimeField()

    @classmethod
    def issue(cls, purpose: str, player: Player | None = None) -> str:
        """Returns the link's path, which is not stored."""
        if player:
            player.links.all().delete()
        code = secrets.token_urlsafe(24)
        expires_at = timezone.now() + cls.LIFE[purpose]
        cls.objects.create(
            digest=digest(code), purpose=purpose, player=player, expires_at=expires_at
        )
        return reverse("link", args=[code])

    @classmethod
    def find(cls, code: str) -> "Link":
        link = cls.objects.filter(digest=digest(code), expires_at__gt=timezone.now()).first()
        set_up = Player.objects.filter(is_superuser=True).exists()
        if not link or (link.purpose == cls.Purpose.SETUP and set_up):
            raise cls.spent()
        return link

    def use_up(self, player: Player) -> None:
        """In the transaction that acts on it, so that of two racing uses one fails."""
        spent = Link.objects.filter(pk=self.pk)
        if self.purpose == self.Purpose.SETUP:  # each start has printed one, for the same job
            spent = Link.objects.filter(purpose=self.purpose)
        if not spent.delete()[0]:
            raise self.spent()
        UsedLink.objects.create(digest=self.digest, player=player, expires_at=self.expires_at)

    @staticmethod
    def spent() -> NotFound:
        return NotFound(
            "This link has expired or has been used. Ask whoever sent it for a new one."
        )


class UsedLink(models.Model):
    """It lets nobody in. It tells a second tap, or Back, from a link that never was."""

    digest = models.CharField(max_length=64, db_index=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()


class LastBackup(models.Model):
    """At most one row. It is not in the data folder, which several hosts do not share."""

    made_at = models.DateTimeField()


class Attempt(models.Model):
    name = models.CharField(max_length=64, default="")  # a digest: it may be a mistyped password
    bucket = models.CharField(max_length=64, db_index=True)
    expires_at = models.DateTimeField(db_index=True)
