"""Notes, which are outside the journal and undo."""

from django.db import models
from django.db.models.functions import Coalesce

from rules.core.limits import NAME_LENGTH
from sheets.limits import NOTE_TEXT
from sheets.models.campaign import Campaign
from sheets.models.character import Character
from sheets.models.player import Player


class Note(models.Model):
    """Shared notes are on a character. The GM's are also, or only, in a campaign."""

    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="+")
    party = models.BooleanField(default=False)  # the campaign's one page that all can write
    text = models.TextField(max_length=NOTE_TEXT, blank=True)
    version = models.IntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "party",
                Coalesce("character", 0, output_field=models.BigIntegerField()),
                Coalesce("campaign", 0, output_field=models.BigIntegerField()),
                name="one_note_in_a_place",
            )
        ]


class OwnNote(models.Model):
    """A private note, or another as its author last saved it. It outlives what it is about."""

    author = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="+")
    kind = models.CharField(max_length=7)
    # Where it was written, or 0. These only tell notes apart: `author` alone gives access.
    on_character = models.BigIntegerField()
    in_campaign = models.BigIntegerField()
    about = models.CharField(max_length=NAME_LENGTH)
    text = models.TextField(max_length=NOTE_TEXT, blank=True)
    version = models.IntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["author", "kind", "on_character", "in_campaign"], name="one_of_their_own"
            )
        ]
