"""Of all the processes that serve one database, one sends. Its lock goes however it ends."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.core.files import locks
from django.db import connection

ADVISORY_LOCK = int.from_bytes(b"nvsnews")


@contextmanager
def sole_sender(ask_every_s: float) -> Iterator[None]:
    """It waits for its turn. On PostgreSQL that ends with any error of the connection."""
    with closing(connection):
        if connection.vendor == "sqlite":
            with Path(f"{connection.settings_dict['NAME']}-sender").open("ab") as file:
                locks.lock(file, locks.LOCK_EX)
                yield
        else:
            # A statement that waited for it would keep old rows from being vacuumed.
            while not _took_the_lock():
                time.sleep(ask_every_s)
            yield


def _took_the_lock() -> bool:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [ADVISORY_LOCK])
        return bool(cursor.fetchone()[0])
