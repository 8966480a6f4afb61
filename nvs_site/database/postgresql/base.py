"""Django's PostgreSQL backend, but a held lock cannot keep a thread waiting for ever."""

from django.db.backends.postgresql import base

from nvs_site.database.single_file import single_file

LOCK_TIMEOUT = "5s"


class DatabaseWrapper(base.DatabaseWrapper):
    def init_connection_state(self) -> None:
        super().init_connection_state()
        # Not among the connection's options, which a pooler in between would refuse.
        self.connection.execute(f"SET lock_timeout = '{LOCK_TIMEOUT}'")

    def _commit(self) -> None:
        with single_file.stepping_aside():
            super()._commit()  # type: ignore[misc]
