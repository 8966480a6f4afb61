"""Making a backup, while the site serves."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django import db
from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from nvs_site.backups import postgres, sqlite_file
from nvs_site.backups.progress import say
from nvs_site.database import schema


class SiteDamaged(CommandError):
    def __init__(self) -> None:
        super().__init__(
            "The site's database is damaged. Bring back a backup with: restore FILE --replace"
        )


def save(file: Path) -> None:
    """`file` appears whole or not at all, and an earlier one stays until then."""
    with failing_as(f"Could not save {file}"):
        file = file.resolve()
        if file in own_files() or (file.exists() and not file.is_file()):
            raise CommandError(f"{file} cannot be replaced by a backup. Name another file.")
        _require_a_site()
        with tempfile.TemporaryDirectory(prefix=".nvs-draft-", dir=file.parent) as scratch:
            draft = Path(scratch, "draft")
            draft.touch(0o600)
            _write(draft)
            _flush(draft)
            draft.replace(file)
        if os.name != "nt":  # which cannot open a folder
            _flush(file.parent, os.O_RDONLY)


def copies_folder() -> Path:
    """For the copies that an upgrade or a restore makes unasked."""
    folder: Path = settings.DATA_DIR / "copies"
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


def is_damage(error: BaseException) -> bool:
    """Django's errors carry SQLite's own as their cause."""
    name = getattr(error.__cause__ or error, "sqlite_errorname", "")
    return name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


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


def _flush(path: Path, mode: int = os.O_RDWR) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
