"""INSERT and UPDATE for the hot path, in the SQL that both databases share.

Building a model, and compiling its query, takes several times as long as writing the row.
Values go in as the database takes them: JSON as text, and times through `as_stored`.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import lru_cache
from itertools import chain
from typing import Any

import orjson
from django.db import connection

ROWS_AT_ONCE = 500


def as_stored(time: datetime) -> str:
    """In UTC, as SQLite holds it and as Django has PostgreSQL read it."""
    return (
        orjson.dumps(time.astimezone(UTC)).decode()[1:-7].replace("T", " ")
    )  # `isoformat` is slow


def insert(
    model: Any,
    columns: tuple[str, ...],
    rows: Sequence[Sequence[Any]],
    unique: tuple[str, ...] = (),
    alike: Mapping[str, Any] | None = None,
) -> list[int]:
    """Returns new rows' ids. With `unique`, a row replaces one that has the same there.

    `alike` has the other columns, whose values are the same in every row and are sent only once.
    """
    ids: list[int] = []
    in_bulk, alike = alike is not None, alike or {}
    with connection.cursor() as cursor:
        for start in range(0, len(rows), ROWS_AT_ONCE):
            batch = rows[start : start + ROWS_AT_ONCE]
            sql = _insert(model, columns, len(batch), unique, tuple(alike) if in_bulk else None)
            as_one = in_bulk and connection.vendor != "sqlite"
            values = [orjson.dumps(batch).decode()] if as_one else chain.from_iterable(batch)
            cursor.execute(sql, [*alike.values(), *values])
            if connection.vendor == "sqlite":  # one writer at a time, so they are in a row
                ids += range(cursor.lastrowid - len(batch) + 1, cursor.lastrowid + 1)
            else:
                ids += sorted(key for (key,) in cursor.fetchall())
    return ids


def update(model: Any, key: int, values: Mapping[str, Any]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(_update(model, tuple(values), (), 1), [*values.values(), key])


def count_up(model: Any, keys: Collection[int], *counters: str) -> None:
    if keys:
        with connection.cursor() as cursor:
            cursor.execute(_update(model, (), counters, len(keys)), list(keys))


@contextmanager
def one_moment() -> Iterator[None]:
    """Every read in here sees the same commit, and no writer waits. `atomic` would do neither."""
    if connection.in_atomic_block:
        yield
        return
    sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ")
    try:
        yield
    finally:
        connection.connection.rollback()


@contextmanager
def without_waiting() -> Iterator[None]:
    """A write in here fails at once if SQLite has another writer. PostgreSQL locks only rows."""
    if connection.vendor != "sqlite":
        yield
        return
    connection.ensure_connection()
    [(patience,)] = connection.connection.execute("PRAGMA busy_timeout").fetchall()
    connection.connection.execute("PRAGMA busy_timeout = 0")
    try:
        yield
    finally:
        connection.connection.execute(f"PRAGMA busy_timeout = {patience}")


def _names(model: Any, fields: Sequence[str]) -> list[str]:
    return [connection.ops.quote_name(model._meta.get_field(name).column) for name in fields]


def _select(model: Any, columns: tuple[str, ...], values: str, alike: int) -> str:
    """PostgreSQL's driver is slow over thousands of parameters, so it gets the rows as JSON."""
    if connection.vendor == "sqlite":
        return f"SELECT {'%s, ' * alike}* FROM ({values}) WHERE true"
    kinds = (model._meta.get_field(name).db_type(connection) for name in columns)
    own = ", ".join(f"CAST(given ->> {place} AS {kind})" for place, kind in enumerate(kinds))
    return f"SELECT {'%s, ' * alike}{own} FROM jsonb_array_elements(%s) AS given"


@lru_cache(maxsize=512)
def _insert(
    model: Any,
    columns: tuple[str, ...],
    rows: int,
    unique: tuple[str, ...],
    alike: tuple[str, ...] | None,
) -> str:
    names = _names(model, (alike or ()) + columns)
    values = "VALUES " + ", ".join([f"({', '.join(['%s'] * len(columns))})"] * rows)
    if alike is not None:
        values = _select(model, columns, values, len(alike))
    table = connection.ops.quote_name(model._meta.db_table)
    sql = f"INSERT INTO {table} ({', '.join(names)}) {values}"
    if unique:
        replaced = ", ".join(f"{name} = excluded.{name}" for name in names)
        sql += f" ON CONFLICT ({', '.join(_names(model, unique))}) DO UPDATE SET {replaced}"
    return sql if connection.vendor == "sqlite" else f"{sql} RETURNING id"


@lru_cache(maxsize=512)
def _update(model: Any, columns: tuple[str, ...], counters: tuple[str, ...], rows: int) -> str:
    changes = [f"{name} = %s" for name in _names(model, columns)]
    changes += [f"{name} = {name} + 1" for name in _names(model, counters)]
    table = connection.ops.quote_name(model._meta.db_table)
    return f"UPDATE {table} SET {', '.join(changes)} WHERE id IN ({', '.join(['%s'] * rows)})"
