"""Telling a damaged database from one that is only out of reach."""

from django.core.management import CommandError


class SiteDamaged(CommandError):
    def __init__(self) -> None:
        super().__init__(
            "The site's database is damaged. Bring back a backup with: restore FILE --replace"
        )


def is_damage(error: BaseException) -> bool:
    """Django's errors carry SQLite's own as their cause."""
    name = getattr(error.__cause__ or error, "sqlite_errorname", "")
    return name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))
