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


class DatabaseWrapper(base.DatabaseWrapper):
    SchemaEditorClass = DatabaseSchemaEditor
