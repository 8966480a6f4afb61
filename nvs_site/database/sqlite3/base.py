"""Django's SQLite backend, but a rebuilt table keeps its id counter, and writers wait briefly."""

import time
from datetime import UTC, datetime
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base, operations, schema
from django.db.models import BooleanField, Model
from django.db.models.expressions import Col

from nvs_site.database import counters
from nvs_site.database.single_file import single_file

LOOK_AGAIN_S = 0.001


class DatabaseSchemaEditor(schema.DatabaseSchemaEditor):
    def _remake_table(self, model: type[Model], *args: Any, **kwargs: Any) -> None:
        """The new table would count on from its largest id, and give a deleted row's again."""
        before = {} if self.collect_sql else counters.last_ids(self.connection)
        super()._remake_table(model, *args, **kwargs)  # type: ignore[misc]
        counters.raise_to(self.connection, before)


class Cursor(base.SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        """Django's regular expression takes half as long as the long INSERT that it rewrites."""
        if param_names is None and "%%" not in query:
            return query.replace("%s", "?")
        return super().convert_query(query, param_names=param_names)


class DatabaseOperations(operations.DatabaseOperations):
    def get_db_converters(self, expression: Any) -> list[Any]:
        """The driver has already made a bool of what a column declares as one."""
        if type(expression) is Col and type(expression.target) is BooleanField:
            return []
        return super().get_db_converters(expression)

    def convert_datetimefield_value(self, value: Any, expression: Any, connection: Any) -> Any:
        """Django's own is slow over a long journal. Times are stored in UTC."""
        if type(value) is datetime and value.tzinfo is None:
            return datetime.combine(value, value.time(), UTC)
        return super().convert_datetimefield_value(value, expression, connection)


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations
    SchemaEditorClass = DatabaseSchemaEditor

    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=Cursor)

    def _start_transaction_under_autocommit(self) -> None:
        """SQLite's own wait naps for up to 100 ms, and misses the gaps that a long job leaves."""
        [(patience_ms,)] = self.connection.execute("PRAGMA busy_timeout").fetchall()
        deadline = time.monotonic() + patience_ms / 1000
        self.connection.execute("PRAGMA busy_timeout = 0")
        try:
            while True:
                try:
                    super()._start_transaction_under_autocommit()  # type: ignore[misc]
                    return
                except OperationalError as error:
                    busy = "SQLITE_BUSY" in getattr(error.__cause__, "sqlite_errorname", "")
                    if not busy or time.monotonic() >= deadline:
                        raise
                with single_file.stepping_aside():
                    time.sleep(LOOK_AGAIN_S)
        finally:
            self.connection.execute(f"PRAGMA busy_timeout = {patience_ms}")

    def _commit(self) -> None:
        with single_file.stepping_aside():
            super()._commit()  # type: ignore[misc]
