"""The creatures on a GM's account, which are outside any campaign, the journal and undo."""

from django.db import models

from rules.core.limits import NAME_LENGTH
from sheets.models.player import Player


class BestiaryEntry(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)
    # Of the folded name, which can be many times longer than an index allows.
    name_digest = models.CharField(max_length=64)
    stored = models.JSONField()
    size = models.IntegerField()  # the room that it takes in the bestiary
    version = models.IntegerField(default=1)  # goes up with each change
    portrait_tag = models.CharField(max_length=16, blank=True)
    portrait = models.BinaryField(default=b"")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "name_digest"], name="one_creature_to_a_name")
        ]
