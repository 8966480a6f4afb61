"""Bringing a backup back, into either database."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django import db
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from nvs_site import schema, upgrading
from nvs_site.backups import postgres, saving, sqlite_file
from nvs_site.backups.progress import say
from nvs_site.locks import site_lock
from sheets.models import Player


def restore(file: Path, *, replace: bool) -> None:
    with saving.failing_as(f"Could not restore {file}"):
        if file.resolve() in saving.own_files():
            raise CommandError(f"{file} is part of the site itself. Name a backup.")
        with site_lock(settings.DATA_DIR), _checked_and_current(file) as current:
            if _is_occupied():
                if not replace:
                    raise CommandError(
                        "This site already has accounts. To put the backup in their place, "
                        "add --replace: what is here now is saved first."
                    )
                say(f"What was here is saved as {_keep_what_is_here()}")
            _load(current)


@contextmanager
def _checked_and_current(file: Path) -> Iterator[Path]:
    """The backup itself is never written to: one from an older release is migrated as a copy."""
    say(f"Checking {file}")
    if not schema.is_behind(sqlite_file.check_backup(file)):
        yield file
        return
    with tempfile.TemporaryDirectory(prefix=".nvs-draft-", dir=settings.DATA_DIR) as scratch:
        draft = Path(scratch, "draft")
        with sqlite_file.reading(file) as backup, sqlite_file.drafting(draft) as target:
            sqlite_file.copy_pages(backup, target, "Copying")
        say("Bringing it up to this release")
        with sqlite_file.as_the_database(draft):
            upgrading.migrate()
        yield draft


def _is_occupied() -> bool:
    try:
        return schema.is_a_site(schema.applied()) and Player.objects.exists()
    except db.Error as error:
        if saving.is_damage(error):
            return True
        raise


def _keep_what_is_here() -> Path:
    copy = saving.copies_folder() / f"before-restore-{timezone.now():%Y-%m-%d-%H%M%S-%f}.sqlite3"
    try:
        saving.save(copy)
    except saving.SiteDamaged:  # the very time that a restore is needed, so it must not stop one
        files = saving.database_files()
        if not files:
            raise
        connection.close()
        copy = copy.with_suffix(".damaged")
        for part in filter(Path.exists, files):
            part.replace(f"{copy}{part.name.removeprefix(files[0].name)}")
    return copy


def _load(file: Path) -> None:
    with sqlite_file.reading(file) as backup:
        if connection.vendor == "sqlite":
            connection.ensure_connection()
            sqlite_file.copy_pages(backup, connection.connection, "Restoring")
            # The log now holds the whole site, and would otherwise stay that large.
            connection.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        else:
            upgrading.bring_up_to_date()
            postgres.copy_in(backup)
