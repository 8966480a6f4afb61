"""Django's PostgreSQL backend, set for short requests."""

from django.db.backends.postgresql import base

from nvs_site.database.single_file import single_file

SETTINGS = {
    "lock_timeout": "5s",  # or a held lock would keep a thread waiting for ever
    # One long entry makes a query look dear, and compiling it then takes half a second each time.
    "jit": "off",
    # A merge walks the journal's index from its first line, to reach the few that are wanted.
    "enable_mergejoin": "off",
}


class DatabaseWrapper(base.DatabaseWrapper):
    def init_connection_state(self) -> None:
        super().init_connection_state()
        # Not among the connection's options, which a pooler in between would refuse.
        self.connection.execute(
            "".join(f"SET {key} = '{value}';" for key, value in SETTINGS.items())
        )

    def _commit(self) -> None:
        with single_file.stepping_aside():
            super()._commit()  # type: ignore[misc]
