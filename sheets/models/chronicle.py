"""What makes a long journal readable: its sessions, and the words that it is searched by."""

from django.db import models

from rules.core.limits import NAME_LENGTH
from sheets.models.campaign import Campaign
from sheets.models.journal import Entry


class GameSession(models.Model):
    """A stretch of the journal, by its entries' ids. No two overlap."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    title = models.CharField(max_length=NAME_LENGTH, blank=True)
    first = models.BigIntegerField()
    last = models.BigIntegerField(null=True)  # none while it is under way


class Words(models.Model):
    """An entry's words, made plain. They only say where to look: the entry itself decides."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="+")
    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False, related_name="+")
    for_gm = models.TextField()
    for_players = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["campaign", "entry"], name="words_of_a_campaign")]
