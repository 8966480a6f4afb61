"""Clearing away what has had its day, while the site serves."""

import logging
import threading
import time
from typing import Any, NoReturn

from django import db
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from nvs_site.accounts.models import Attempt, Link, UsedLink
from nvs_site.backups import drafts, saving
from sheets.models import Receipt

log = logging.getLogger(__name__)
EVERY_S = 3600
ROWS_AT_ONCE = 500
# Longer than a writer that waits for SQLite sleeps between its tries, so that each gets a turn.
PAUSE_S = 0.15


def start() -> None:
    threading.Thread(target=_keep_house, name="housekeeping", daemon=True).start()


def _keep_house() -> NoReturn:
    while True:
        try:
            clear_away()
        except (db.Error, OSError) as error:
            log.warning("Old records could not be cleared, and will wait an hour: %s", error)
        finally:
            db.connection.close()
        time.sleep(EVERY_S)


def clear_away() -> None:
    for folder in (settings.DATA_DIR, settings.DATA_DIR / saving.COPIES):
        drafts.clear_abandoned(folder)
    now = timezone.now()
    _delete(Session.objects.filter(expire_date__lte=now))
    for model in (Link, UsedLink, Attempt):
        _delete(model.objects.filter(expires_at__lte=now))
    while Receipt.clear_old():
        time.sleep(PAUSE_S)


def _delete(rows: QuerySet[Any]) -> None:
    """Each batch is found before the write lock is taken."""
    while batch := list(rows.values_list("pk", flat=True)[:ROWS_AT_ONCE]):
        rows.filter(pk__in=batch).delete()
        time.sleep(PAUSE_S)
