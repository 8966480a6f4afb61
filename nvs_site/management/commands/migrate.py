from typing import Any

from django.core.management.commands import migrate
from django.db import connections, transaction

from nvs_site.database.locks import wait_for_locks


class Command(migrate.Command):
    """Django's own, in one transaction: an upgrade that fails or is killed changes nothing."""

    def handle(self, *args: Any, **options: Any) -> None:
        self.database = connections[options["database"]]
        # SQLite rebuilds tables with its foreign keys off, and cannot switch them in a transaction.
        with self.database.constraint_checks_disabled(), transaction.atomic(self.database.alias):
            wait_for_locks(self.database)
            super().handle(*args, **options)

    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        # PostgreSQL alters no table whose rows, written by an earlier migration, await their check.
        if action.endswith("apply_success") and self.database.vendor == "postgresql":
            self.database.check_constraints()
        super().migration_progress_callback(action, *args, **kwargs)
