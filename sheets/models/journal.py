"""An entry for each action, with a line for each character or part of the table it touched."""

from django.db import models
from django.utils import timezone

from rules.core.events import Readers
from rules.core.limits import NAME_LENGTH
from sheets.limits import SHORT_TEXT
from sheets.models.campaign import Campaign
from sheets.models.character import Character
from sheets.models.player import Player


class Entry(models.Model):
    # A character's lines outlive the campaign in which they were written.
    campaign = models.ForeignKey(
        Campaign, models.SET_NULL, null=True, db_index=False, related_name="entries"
    )
    revision = models.BigIntegerField()
    # The format in which its lines were written: see `sheets.journal.stored`.
    version = models.SmallIntegerField()
    author = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    author_name = models.CharField(max_length=150)
    action = models.CharField(max_length=40)
    topic = models.CharField(max_length=10)
    title = models.CharField(max_length=SHORT_TEXT)
    hour = models.IntegerField()
    at = models.DateTimeField(default=timezone.now)

    rolled = models.BooleanField(default=False)
    fatal = models.BooleanField(default=False)
    final = models.BooleanField(default=False)
    undone_by = models.CharField(max_length=150, blank=True)

    class Meta:
        indexes = [models.Index(fields=["campaign", "id"], name="journal_of_a_campaign")]


class Line(models.Model):
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="lines")
    character = models.ForeignKey(
        Character, models.SET_NULL, null=True, db_index=False, related_name="lines"
    )
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    # Whose character it was. Away from the table where it was written, only they read it.
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    # "character", or a part of the table such as "clock". An empty one blocks no undo.
    subject = models.CharField(max_length=40, blank=True)
    readers = models.CharField(max_length=7, default=Readers.ALL.value)

    events = models.JSONField(default=list)
    changes = models.JSONField(default=dict)
    hourly_rolls = models.JSONField(default=list)
    hourly_count = models.IntegerField(default=0)
    trail = models.JSONField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["character", "entry"], name="journal_of_a_character"),
            models.Index(
                fields=["character", "entry"],
                condition=models.Q(trail__isnull=False),
                name="chart_of_a_character",
            ),
        ]
