"""Where a campaign's news goes, and the outbox in which it waits."""

from django.db import models
from django.utils import timezone

from sheets.limits import SHORT_TEXT
from sheets.models.campaign import Campaign

URL_LENGTH = 500


class Webhook(models.Model):
    campaign = models.OneToOneField(
        Campaign, models.CASCADE, primary_key=True, related_name="webhook"
    )
    # A secret, which only the sender reads. Empty once Discord has disowned it.
    url = models.CharField(max_length=URL_LENGTH, blank=True)
    topics = models.CharField(max_length=SHORT_TEXT, blank=True)  # with spaces between

    sent_at = models.DateTimeField(null=True)
    not_before = models.DateTimeField(default=timezone.now)
    failures = models.IntegerField(default=0)  # in a row
    problem = models.CharField(max_length=SHORT_TEXT, blank=True)  # with the latest try
    given_up = models.IntegerField(default=0)  # messages, since the GM's last trial


class Notice(models.Model):
    """It only points to its news, which is read as it leaves, so nothing stale is ever sent."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="notices")
    topic = models.CharField(max_length=20)
    about = models.BigIntegerField(default=0)  # an entry's id, or for a recap its session's
    made_at = models.DateTimeField(default=timezone.now)
    told = models.TextField(blank=True)  # so far, of one that takes several messages
