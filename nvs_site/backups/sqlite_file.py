"""Opening, checking and copying a SQLite file that holds a site."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath

from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler

from nvs_site.backups.progress import Progress
from nvs_site.database import schema

HEADER = b"SQLite format 3\0"
WAL_MARK_AT, WAL_MARK = 18, b"\2\2"
PAGES_AT_ONCE = 2048
# A draft that meets a crash is thrown away, so it need not be safe from one.
DRAFT_PRAGMAS = "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF"


def reading(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{uri_of(file.resolve())}?mode=ro", uri=True))


def uri_of(file: PurePath) -> str:
    """SQLite takes no host in an address, so that of a Windows share becomes part of the path."""
    return re.sub("^file://(?!/)", "file:////", file.as_uri())


@contextmanager
def drafting(file: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(file)) as draft:
        draft.executescript(DRAFT_PRAGMAS)
        yield draft
        draft.commit()
        # A copy of the live database is marked as WAL, and would grow side files when read.
        draft.execute("PRAGMA journal_mode=DELETE")


@contextmanager
def as_the_database(draft: Path) -> Iterator[BaseDatabaseWrapper]:
    """It stands in for the site's own, so that even a data migration cannot touch the wrong one."""
    settings = {
        "ENGINE": "nvs_site.database.sqlite3",
        "NAME": str(draft),
        "OPTIONS": {"init_command": DRAFT_PRAGMAS},
    }
    own = connections[DEFAULT_DB_ALIAS]
    with closing(ConnectionHandler({DEFAULT_DB_ALIAS: settings})[DEFAULT_DB_ALIAS]) as stand_in:
        connections[DEFAULT_DB_ALIAS] = stand_in
        try:
            yield stand_in
        finally:
            connections[DEFAULT_DB_ALIAS] = own


def copy_pages(source: sqlite3.Connection, target: sqlite3.Connection, label: str) -> None:
    """The target changes in one transaction, and the source's writers are not held up."""
    progress = Progress(label, PAGES_AT_ONCE)
    # Without a read transaction of our own, each write to the source would restart the copy.
    source.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
    try:
        source.backup(
            target,
            pages=PAGES_AT_ONCE,
            progress=lambda status, left, total: progress.report(total - left, total),
        )
    finally:
        source.rollback()


def is_sound(database: sqlite3.Connection) -> bool:
    return bool(database.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))


def is_a_backup(file: Path) -> bool:
    """Of any release. A site's live database is none: it is marked as having a write-ahead log."""
    header = _header(file)
    if not header.startswith(HEADER) or header[WAL_MARK_AT:] == WAL_MARK:
        return False
    try:
        with reading(file) as database:
            return _holds_a_site(database)
    except sqlite3.DatabaseError:
        return False


def _header(file: Path) -> bytes:
    with file.open("rb") as opened:
        return opened.read(WAL_MARK_AT + len(WAL_MARK))


def _holds_a_site(database: sqlite3.Connection) -> bool:
    tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
    return {"django_migrations", "sheets_player"} <= tables


def check_backup(file: Path) -> set[schema.Migration]:
    """Returns the migrations that it has had, or says why it cannot be restored."""
    foreign = CommandError(f"{file} is not a backup of this kind of site. Nothing was changed.")
    damaged = CommandError(f"{file} is cut short or damaged. Nothing was changed.")
    if not _header(file).startswith(HEADER):
        raise foreign
    try:
        with reading(file) as backup:
            if not _holds_a_site(backup):
                raise foreign
            done = set(backup.execute("SELECT app, name FROM django_migrations"))
            if schema.is_ahead(done):
                raise CommandError(f"{file} is from a newer release. Upgrade, then restore it.")
            # SQLite reads the missing end of a last page as zeros, and may see nothing wrong.
            (page_size,) = backup.execute("PRAGMA page_size").fetchone()
            if file.stat().st_size % page_size or not is_sound(backup):
                raise damaged
    except sqlite3.OperationalError:  # it could not be read, which says nothing of its content
        raise
    except sqlite3.DatabaseError:
        raise damaged from None
    return done
