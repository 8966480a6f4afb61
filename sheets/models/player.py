"""Accounts, their API tokens, and the taps that they have already made."""

import secrets
from datetime import timedelta
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.utils import timezone

from rules.core.limits import NAME_LENGTH
from rules.core.refusal import require
from rules.core.words import folded
from sheets import limits
from sheets.models.parts import digest


class PlayerManager(UserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        """Phones capitalize what is typed, and SQLite folds only ASCII."""
        return self.get(folded_name=folded(username or ""))


class Player(AbstractUser):
    folded_name = models.CharField(max_length=450, unique=True, editable=False)
    rolls_own_dice = models.BooleanField(default=False)
    asks_everyone = models.BooleanField(default=False)  # as a GM, for their dice

    objects: ClassVar[PlayerManager] = PlayerManager()
    REQUIRED_FIELDS = []

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = folded(self.username)
        super().save(*args, **kwargs)


class Token(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True)
    made_at = models.DateTimeField(auto_now_add=True)

    @classmethod
    def issue(cls, player: Player, name: str) -> str:
        """Returns the secret, which is not stored."""
        most = limits.TOKENS_PER_ACCOUNT
        require(player.tokens.count() < most, f"An account has room for {most} tokens. Revoke one.")
        secret = "nvs_" + secrets.token_urlsafe(32)
        cls.objects.create(player=player, name=name, digest=digest(secret))
        return secret


class Receipt(models.Model):
    """Makes a repeated tap count once."""

    LIFE = timedelta(days=7)

    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="+")
    key = models.CharField(max_length=limits.KEY_LENGTH)
    fingerprint = models.CharField(max_length=32)
    result = models.BigIntegerField(null=True)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "key"], name="a_key_counts_once")]

    @classmethod
    def clear_old(cls) -> int:
        """One small batch of the oldest, which ids find with no index. Returns how many went."""
        oldest = cls.objects.order_by("pk").values_list("pk", "made_at")[:500]
        expired = [key for key, at in oldest if at < timezone.now() - cls.LIFE]
        return cls.objects.filter(pk__in=expired).delete()[0]
