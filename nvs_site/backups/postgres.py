"""Copying every row between PostgreSQL and a SQLite file with the same tables.

Values cross as plain numbers, text and bytes. Building models would take many times as long.
"""

import sqlite3
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from nvs_site.backups import sqlite_file
from nvs_site.backups.progress import Progress, say
from nvs_site.database import counters, schema
from nvs_site.database.locks import wait_for_locks

ROWS_AT_ONCE = 5_000
# By the type that Django declares in SQLite: how to select a value as it is stored there.
AS_IN_SQLITE = {
    "bool": "{}::integer",
    "text": "{}::text",
    "datetime": "replace(to_char({}, 'YYYY-MM-DD HH24:MI:SS.US'), '.000000', '')",
}


def copy_out(file: Path) -> None:
    """One snapshot, with the tables as they are now, which may be behind this release."""
    done = schema.applied()
    with sqlite_file.as_the_database(file):
        create_tables(done)
    with sqlite_file.drafting(file) as draft, _transaction() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        tables = _tables(draft)
        # Before the first read fixes the snapshot: a restore under way would show as empty tables.
        cursor.execute(f"LOCK {', '.join(map(quote, tables))} IN ACCESS SHARE MODE")
        progress = Progress("Saving", ROWS_AT_ONCE)
        copied, total = 0, _count_rows(cursor, tables)
        with _file_without_indexes(draft):
            for table, columns in tables.items():
                insert = f"INSERT INTO {quote(table)} VALUES ({', '.join('?' * len(columns))})"
                for rows in _rows_of(table, columns):
                    draft.executemany(insert, rows)
                    progress.report(copied := copied + len(rows), total)
        given = counters.last_ids(connection)
    with sqlite_file.as_the_database(file) as stand_in:
        counters.raise_to(stand_in, given)


def create_tables(done: Collection[schema.Migration]) -> None:
    """As those migrations leave them. To play them one by one would take seconds."""
    loader, latest = MigrationLoader(None), schema.latest(done)
    with connection.schema_editor() as editor:
        for model in loader.project_state(latest).apps.get_models():
            editor.create_model(model)
    recorder = MigrationRecorder(connection)
    for app, name in sorted(loader.graph.nodes.keys() & done):
        recorder.record_applied(app, name)


def copy_in(backup: sqlite3.Connection) -> None:
    """In one transaction, so that a failure leaves the site as it was."""
    tables = _tables(backup)
    progress = Progress("Restoring", ROWS_AT_ONCE)
    copied, total = 0, _count_rows(backup.cursor(), tables)
    everything = ", ".join(map(quote, tables))
    with _transaction() as cursor:
        cursor.execute(f"TRUNCATE {everything}")
        with _postgres_without_indexes(cursor, list(tables)):
            for table, columns in tables.items():
                names = ", ".join(map(quote, columns))
                source = backup.execute(f"SELECT {names} FROM {quote(table)}")
                with cursor.copy(f"COPY {quote(table)} ({names}) FROM STDIN (FREEZE)") as copy:
                    while rows := source.fetchmany(ROWS_AT_ONCE):
                        for row in rows:
                            copy.write_row(row)
                        progress.report(copied := copied + len(rows), total)
        for table, last_id in _last_ids(backup):
            sequence = _sequence(cursor, table)
            cursor.execute(f"ALTER SEQUENCE {sequence} RESTART")  # lets a rollback undo the setval
            if last_id:
                cursor.execute("SELECT setval(%s, %s)", [sequence, last_id])
        cursor.execute(f"ANALYZE {everything}")


def quote(name: str) -> str:
    """The same in both databases."""
    return connection.ops.quote_name(name)


@contextmanager
def _transaction() -> Iterator[Any]:
    with transaction.atomic(), connection.wrap_database_errors, connection.cursor() as cursor:
        wait_for_locks(connection)
        yield cursor


def _tables(file: sqlite3.Connection) -> dict[str, dict[str, str]]:
    """Each table's columns, with their types. Either database keeps its own list of migrations."""
    found = file.execute(
        "SELECT name FROM sqlite_master WHERE type = 'table'"
        " AND name NOT GLOB 'sqlite_*' AND name != 'django_migrations'"
    )
    columns = "SELECT name, lower(type) FROM pragma_table_info(?)"
    return {table: dict(file.execute(columns, [table])) for (table,) in found.fetchall()}


def _count_rows(cursor: Any, tables: dict[str, dict[str, str]]) -> int:
    cursor.execute("SELECT " + " + ".join(f"(SELECT count(*) FROM {quote(t)})" for t in tables))
    return int(cursor.fetchone()[0])


def _rows_of(table: str, columns: dict[str, str]) -> Iterator[Sequence[Any]]:
    values = (AS_IN_SQLITE.get(kind, "{}").format(quote(name)) for name, kind in columns.items())
    with connection.chunked_cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(values)} FROM {quote(table)}")
        while rows := cursor.fetchmany(ROWS_AT_ONCE):
            yield rows


def _last_ids(file: sqlite3.Connection) -> list[tuple[str, int]]:
    """The last id given out, not the largest in use: logins and fights name deleted rows by id."""
    counted = file.execute(
        "SELECT m.name, coalesce(max(s.seq), 0) FROM sqlite_master m"
        " LEFT JOIN sqlite_sequence s ON s.name = m.name"
        " WHERE m.sql LIKE '%AUTOINCREMENT%' AND m.name != 'django_migrations' GROUP BY m.name"
    )
    return counted.fetchall()


def _sequence(cursor: Any, table: str) -> str:
    cursor.execute("SELECT pg_get_serial_sequence(%s, 'id')", [quote(table)])
    return str(cursor.fetchone()[0])


@contextmanager
def _file_without_indexes(draft: sqlite3.Connection) -> Iterator[None]:
    """An index is built faster in one go than row by row."""
    found = draft.execute("SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql > ''")
    indexes = found.fetchall()
    draft.execute("PRAGMA ignore_check_constraints=ON")  # the finished file is checked whole
    for name, _ in indexes:
        draft.execute(f"DROP INDEX {quote(name)}")
    yield
    for _, definition in indexes:
        draft.execute(definition)


@contextmanager
def _postgres_without_indexes(cursor: Any, tables: list[str]) -> Iterator[None]:
    """So too are foreign keys checked faster in one go."""
    cursor.execute(
        """
        SELECT 'DROP INDEX ' || indexrelid::regclass, pg_get_indexdef(indexrelid)
        FROM pg_index WHERE indrelid = ANY(%(tables)s::regclass[]) AND NOT indisunique
        UNION ALL
        SELECT altering || ' DROP' || named, altering || ' ADD' || named || definition
        FROM pg_constraint,
            concat('ALTER TABLE ', conrelid::regclass) altering,
            concat(' CONSTRAINT ', quote_ident(conname), ' ') named,
            pg_get_constraintdef(oid) definition
        WHERE conrelid = ANY(%(tables)s::regclass[]) AND contype = 'f'
        """,
        {"tables": tables},
    )
    statements = cursor.fetchall()
    for drop, _ in statements:
        cursor.execute(drop)
    yield
    say("Building the indexes")
    for _, create in statements:
        cursor.execute(create)
