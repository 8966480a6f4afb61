"""Django's SQLite backend, but a table that a migration rebuilds keeps its id counter."""

from functools import lru_cache
from typing import Any

from django.db.backends.sqlite3 import base, schema
from django.db.models import Model

from nvs_site.database import counters


class DatabaseSchemaEditor(schema.DatabaseSchemaEditor):
    def _remake_table(self, model: type[Model], *args: Any, **kwargs: Any) -> None:
        """The new table would count on from its largest id, and give a deleted row's again."""
        before = {} if self.collect_sql else counters.last_ids(self.connection)
        super()._remake_table(model, *args, **kwargs)  # type: ignore[misc]
        counters.raise_to(self.connection, before)


class Cursor(base.SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        """Django would rewrite the placeholders of the same few queries at every run."""
        if param_names is None and len(query) < 10_000:
            return _with_question_marks(query)
        return super().convert_query(query, param_names=param_names)


@lru_cache(maxsize=512)
def _with_question_marks(query: str) -> str:
    return base.SQLiteCursorWrapper.convert_query(None, query)  # type: ignore[arg-type]


class DatabaseWrapper(base.DatabaseWrapper):
    SchemaEditorClass = DatabaseSchemaEditor

    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=Cursor)
