"""Portraits, which are outside the journal and undo."""

from django.db import models

from sheets.models.character import Character


class Portrait(models.Model):
    """In the database, so that one backup is whole and several hosts need no shared disk."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True)
    jpeg = models.BinaryField()
