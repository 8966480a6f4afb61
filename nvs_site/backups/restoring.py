"""Bringing a backup back, into either database."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from django import db
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from nvs_site.backups import drafts, postgres, saving, sqlite_file, upgrading
from nvs_site.backups.access import Access
from nvs_site.backups.progress import say
from nvs_site.database import counters, schema
from nvs_site.database.damage import SiteDamaged, is_damage
from nvs_site.database.locks import site_lock
from sheets.models import Player


def restore(file: Path, *, replace: bool) -> None:
    with saving.failing_as(f"Could not restore {file}"):
        if file.resolve() in saving.own_files():
            raise CommandError(f"{file} is part of the site itself. Name a backup.")
        with site_lock(settings.DATA_DIR):
            say(f"Checking {file}")
            behind = schema.is_behind(sqlite_file.check_backup(file))
            occupied = _is_occupied()
            if occupied and not replace:
                raise CommandError(
                    "This site already has accounts. To put the backup in their place, "
                    "add --replace: what is here now is saved first."
                )
            given, access = _ids_given_here(), _access_here() if occupied else None
            amend = behind or given or access
            with _amended(file, given, access) if amend else nullcontext(file) as ready:
                if occupied:
                    say(f"What was here is saved as {_keep_what_is_here()}")
                _load(ready)


@contextmanager
def _amended(file: Path, given: dict[str, int], access: Access | None) -> Iterator[Path]:
    """A copy that is fit to take this site's place. The backup itself is never written to."""
    with drafts.draft_in(settings.DATA_DIR) as draft:
        with sqlite_file.reading(file) as backup, sqlite_file.drafting(draft) as target:
            sqlite_file.copy_pages(backup, target, "Copying")
        with sqlite_file.as_the_database(draft) as stand_in:
            counters.raise_to(stand_in, given)  # first, since a migration may add rows
            if schema.is_behind(schema.applied()):
                say("Bringing it up to this release")
                upgrading.migrate()
                counters.raise_to(stand_in, given)  # and tables
            if access and access.impose():
                say("Keeping today's passwords, and shutting out whatever has been revoked")
        yield draft


def _ids_given_here() -> dict[str, int]:
    with _unless_damaged():
        if schema.is_a_site(schema.applied()):
            return counters.last_ids(connection)
    return {}


def _access_here() -> Access | None:
    try:
        return Access.read()
    except db.DatabaseError:  # which must not stop the restore that would mend it
        say("The accounts here cannot be read, so passwords and tokens will be as in the backup")
        return None


def _is_occupied() -> bool:
    with _unless_damaged():
        return schema.is_a_site(schema.applied()) and Player.objects.exists()
    return True


@contextmanager
def _unless_damaged() -> Iterator[None]:
    try:
        yield
    except db.Error as error:
        if not is_damage(error):
            raise


def _keep_what_is_here() -> Path:
    copy = saving.copies_folder() / f"before-restore-{timezone.now():%Y-%m-%d-%H%M%S-%f}.sqlite3"
    try:
        saving.save(copy)
    except SiteDamaged:  # the very time that a restore is needed, so it must not stop one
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
