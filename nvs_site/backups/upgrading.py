"""Bringing the database up to this release, behind a copy of how it was."""

from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

from nvs_site.backups import saving
from nvs_site.backups.progress import say
from nvs_site.database import schema
from nvs_site.database.damage import is_damage


def bring_up_to_date() -> None:
    """Call it under the site's lock."""
    done = schema.applied()
    if schema.is_ahead(done):
        raise CommandError(
            "The database is from a newer release. Install that release again, "
            "or restore a backup from before it."
        )
    if not schema.is_behind(done):
        return
    if connection.vendor == "sqlite" and schema.is_a_site(done):
        # Named for the schema and not the time, so that a start which keeps failing fills no disk.
        copy = saving.copies_folder() / f"before-upgrade-{len(done):03}.sqlite3"
        saving.save(copy)
        say(f"Upgrading the database. A copy from before is saved as {copy}")
    try:
        migrate()
    except DatabaseError as error:
        if is_damage(error):
            raise
        raise CommandError(
            f"The upgrade failed ({str(error).splitlines()[0]}), and changed nothing. Mend that "
            "and start again, or bring back a backup with: restore FILE --replace"
        ) from None


def migrate() -> None:
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
