"""Actions that wait for dice, and who is there to be asked."""

from django.db import models
from django.utils import timezone

from sheets.limits import KEY_LENGTH, SHORT_TEXT
from sheets.models.campaign import Campaign
from sheets.models.player import Player


class Waiting(models.Model):
    """Nothing of it is on any sheet until its last die is in."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    author = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    sheet = models.BigIntegerField(null=True)  # no foreign key: its deletion has to be told of
    action = models.CharField(max_length=40)
    data = models.JSONField()
    key = models.CharField(max_length=KEY_LENGTH, blank=True)

    purpose = models.CharField(max_length=SHORT_TEXT)
    pool = models.JSONField()
    wanted = models.JSONField()
    version = models.IntegerField(default=0)  # goes up with each change
    heard_at = models.DateTimeField(default=timezone.now)  # when it began, or got its last die

    ended = models.TextField(blank=True)  # in words
    entry = models.BigIntegerField(null=True)  # the id of what it wrote, if it was played


class Presence(models.Model):
    """A page is open. Each worker keeps its own rows, and those of one that has died run out."""

    worker = models.CharField(max_length=16)
    campaign = models.BigIntegerField()
    player = models.BigIntegerField()
    until = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["campaign", "player"], name="who_is_present")]
