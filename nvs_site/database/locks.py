"""Turn-taking between processes that start at the same moment."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper

from nvs_site.config.data_folder import folder_lock

ADVISORY_LOCK = int.from_bytes(b"nvs")


@contextmanager
def site_lock(folder: Path) -> Iterator[None]:
    """Hosts that share a PostgreSQL share no folder, so there the database holds a lock too."""
    with folder_lock(folder):
        try:
            if connection.vendor == "postgresql":
                connection.cursor().execute("SET lock_timeout = 0")
                connection.cursor().execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
            yield
        finally:
            connection.close()  # which releases the advisory lock


def wait_for_locks(database: BaseDatabaseWrapper) -> None:
    """Until this transaction ends. A backup or an upgrade can wait longer than a tap."""
    if database.vendor == "postgresql":
        database.cursor().execute("SET LOCAL lock_timeout = 0")
