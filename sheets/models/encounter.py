"""A prepared fight. Until it starts, it is outside the table, the journal and undo."""

from django.db import models

from rules.core.limits import NAME_LENGTH
from sheets.models.bestiary import BestiaryEntry
from sheets.models.campaign import Campaign


class Encounter(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=NAME_LENGTH)
    notes = models.TextField(blank=True)


class EncounterCreature(models.Model):
    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="creatures")
    count = models.IntegerField()
    # It follows its bestiary, and falls back on this copy once that is deleted or out of reach.
    source = models.ForeignKey(BestiaryEntry, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)
    stored = models.JSONField()
