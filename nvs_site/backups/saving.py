"""Making a backup, while the site serves."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django import db
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from nvs_site.accounts.models import LastBackup
from nvs_site.backups import drafts, postgres, sqlite_file
from nvs_site.backups.progress import say
from nvs_site.database import schema
from nvs_site.database.damage import SiteDamaged, is_damage

COPIES = "copies"


def back_up(file: Path) -> None:
    """A backup that the host asked for, of which the admin's page then tells."""
    save(file)
    with failing_as(f"Saved {file}, but could not note that on the admin's page"):
        _note_the_time()


def save(file: Path) -> None:
    """`file` appears whole or not at all, and an earlier one stays until then."""
    with failing_as(f"Could not save {file}"):
        file = file.resolve()
        if file in own_files() or (file.exists() and not _may_be_replaced(file)):
            raise CommandError(
                f"{file} is not an earlier backup, so it is left as it is. Name another file."
            )
        _require_a_site()
        with drafts.draft_in(file.parent) as draft:
            _write(draft)
            _flush(draft)
            draft.replace(file)
        if os.name != "nt":  # which cannot open a folder
            _flush(file.parent, os.O_RDONLY)


def copies_folder() -> Path:
    """For the copies that an upgrade or a restore makes unasked."""
    folder: Path = settings.DATA_DIR / COPIES
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def database_files() -> list[Path]:
    if connection.vendor != "sqlite":
        return []
    database = Path(connection.settings_dict["NAME"]).resolve()
    return [Path(f"{database}{suffix}") for suffix in ("", "-wal", "-shm")]


def own_files() -> list[Path]:
    return [*database_files(), settings.DATA_DIR / "secret-key", settings.DATA_DIR / "lock"]


@contextmanager
def failing_as(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CommandError(f"{what} ({error.strerror}).") from None
    except (sqlite3.Error, db.Error) as error:
        if is_damage(error):
            raise SiteDamaged from None
        raise CommandError(f"{what} ({str(error).splitlines()[0]}).") from None


def _may_be_replaced(file: Path) -> bool:
    return file.is_file() and (not file.stat().st_size or sqlite_file.is_a_backup(file))


def _note_the_time() -> None:
    if LastBackup._meta.db_table in connection.introspection.table_names():  # or not yet upgraded
        LastBackup.objects.update_or_create(pk=1, defaults={"made_at": timezone.now()})


def _require_a_site() -> None:
    done = schema.applied()
    if not schema.is_a_site(done):
        raise CommandError(
            f"There is no site in {connection.settings_dict['NAME']} to save. "
            "Set NVS_DATA_DIR and DATABASE_URL as they are for the server."
        )
    if connection.vendor != "sqlite" and schema.is_ahead(done):
        raise CommandError("The database is from a newer release, so only that one can save it.")


def _write(draft: Path) -> None:
    if connection.vendor == "sqlite":
        with sqlite_file.drafting(draft) as target:
            sqlite_file.copy_pages(connection.connection, target, "Saving")
    else:
        postgres.copy_out(draft)
    say("Checking the copy")
    with sqlite_file.reading(draft) as written:
        if not sqlite_file.is_sound(written):
            raise SiteDamaged
    with sqlite_file.as_the_database(draft):
        _note_the_time()  # so that a site restored from it knows of it


def _flush(path: Path, mode: int = os.O_RDWR) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # where fsync stops at the drive's cache
            import fcntl

            with suppress(OSError):  # a network share can do no more
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
