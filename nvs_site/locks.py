"""Turn-taking between processes that start at the same moment."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.files import locks
from django.db import connection

ADVISORY_LOCK = int.from_bytes(b"nvs")


@contextmanager
def folder_lock(folder: Path) -> Iterator[None]:
    """The system lets go of it however the process ends."""
    with (folder / "lock").open("ab") as file:
        locks.lock(file, locks.LOCK_EX)
        yield


@contextmanager
def site_lock(folder: Path) -> Iterator[None]:
    """Hosts that share a PostgreSQL share no folder, so there the database holds a lock too."""
    with folder_lock(folder):
        try:
            if connection.vendor == "postgresql":
                connection.cursor().execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
            yield
        finally:
            connection.close()  # which releases the advisory lock
