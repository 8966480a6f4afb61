"""Notes, which are outside the journal and undo."""

from django.db import models
from django.db.models.functions import Coalesce

from sheets.limits import NOTE_TEXT
from sheets.models.campaign import Campaign
from sheets.models.character import Character
from sheets.models.player import Player


class Note(models.Model):
    """Shared: on a character. Private: also by an author. The GM's: in a campaign."""

    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    author = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="+")
    text = models.TextField(max_length=NOTE_TEXT, blank=True)
    version = models.IntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Coalesce("character", 0, output_field=models.BigIntegerField()),
                Coalesce("author", 0, output_field=models.BigIntegerField()),
                Coalesce("campaign", 0, output_field=models.BigIntegerField()),
                name="one_note_to_a_place",
            )
        ]
