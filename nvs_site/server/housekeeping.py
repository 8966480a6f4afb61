"""Clearing away what has had its day, while the site serves."""

import logging
import threading
import time
from typing import NoReturn

from django import db
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from nvs_site.accounts.models import Attempt, Link, UsedLink
from nvs_site.backups import drafts, saving
from sheets.actions import waiting
from sheets.models import Receipt
from sheets.operations import sweeping
from sheets.operations.waiting import long_ended

log = logging.getLogger(__name__)
EVERY_S = 3600
LONGEST_IMPORT_S = 120


def start() -> None:
    threading.Thread(target=_keep_house, name="housekeeping", daemon=True).start()


def _keep_house() -> NoReturn:
    while True:
        try:
            clear_away()
        except (db.Error, OSError) as error:
            log.warning("Old records could not be cleared, and will wait an hour: %s", error)
        except Exception:  # it plays rules too, and nothing would start this thread again
            log.exception("Housekeeping failed, and will wait an hour.")
        finally:
            db.connection.close()
        time.sleep(EVERY_S)


def clear_away() -> None:
    for folder in (settings.DATA_DIR, settings.DATA_DIR / saving.COPIES):
        drafts.clear_abandoned(folder)
    now = timezone.now()
    sweeping.in_batches(Session.objects.filter(expire_date__lte=now), QuerySet.delete)
    for model in (Link, UsedLink, Attempt):
        sweeping.in_batches(model.objects.filter(expires_at__lte=now), QuerySet.delete)
    while Receipt.clear_old():
        sweeping.let_others_write()
    sweeping.sweep()
    waiting.review_every_table()
    sweeping.in_batches(long_ended(), QuerySet.delete)
    if importing := list(sweeping.unseated().values_list("pk", flat=True)):
        time.sleep(LONGEST_IMPORT_S)
        sweeping.clear_unseated(importing)
