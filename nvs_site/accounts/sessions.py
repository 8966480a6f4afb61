"""Django's own database sessions and accounts, with their two reads compiled once.

Every page makes both, and building those two queries was a sixth of a sheet's time.
"""

from functools import lru_cache
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from sheets.access.seats import active_player
from sheets.models import Player
from sheets.storage.prepared import prepared


@prepared
def _session(key: str) -> Any:
    return Session.objects.filter(pk=key).values_list("session_data", "expire_date")


def is_live(key: str) -> bool:
    return any(expires > timezone.now() for _, expires in _session(key))


@lru_cache(maxsize=4_096)
def _decoded(data: str) -> dict[str, Any]:
    """Checking its signature takes longer than reading it from the database."""
    return db.SessionStore().decode(data)


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        for data, expires in _session(key) if key.isalnum() else ():
            if expires > timezone.now():
                return dict(_decoded(data))
        self._session_key = None  # as Django does, so that a made-up key is never adopted
        return {}


class PlayerBackend(ModelBackend):
    def get_user(self, user_id: int) -> Player | None:
        return active_player("pk", user_id)
