"""Django's SQLite backend, but a table that a migration rebuilds keeps its id counter."""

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
        """Django's regular expression takes half as long as the long INSERT that it rewrites."""
        if param_names is None and "%%" not in query:
            return query.replace("%s", "?")
        return super().convert_query(query, param_names=param_names)


class DatabaseWrapper(base.DatabaseWrapper):
    SchemaEditorClass = DatabaseSchemaEditor

    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=Cursor)
