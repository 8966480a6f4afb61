"""A throwaway site, which this process and the servers that it starts both use."""

import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import django
import psycopg
from django.core.management import call_command
from django.db import connection

from benchmarks.report import Unmeasurable, expect

PASSWORD = "a long walk to Edo"


class Site:
    def __init__(self, folder: Path, postgres: str) -> None:
        self.folder, self.data, self.backup = folder, folder / "data", folder / "backup.sqlite3"
        self.postgres, self.database = postgres, f"nvs_benchmark_{secrets.token_hex(6)}"

    def take_over_environment(self) -> None:
        """None of the user's own settings count, least of all where their data is."""
        for name in list(os.environ):
            if name.startswith(("NVS_", "DATABASE_URL")) and name != "NVS_CHROMIUM":
                del os.environ[name]
        os.environ.update(
            DJANGO_SETTINGS_MODULE="nvs_site.settings",
            NVS_DATA_DIR=str(self.data),
            NVS_SECRET_KEY=secrets.token_urlsafe(50),  # so that logins outlast the data folder
            NVS_PASSWORD=PASSWORD,
            NVS_OPEN_SIGNUP="true",  # or its page could not be timed
        )
        if self.postgres:
            given = urlsplit(self.postgres)
            os.environ["DATABASE_URL"] = f"postgres://{given.netloc}/{self.database}?{given.query}"

    def erase(self) -> None:
        """As on a machine where the site has never run."""
        self.remove()
        self.data.mkdir()
        if self.postgres:
            self._administer(f"CREATE DATABASE {self.database}")
            connection.ensure_connection()
            reached = connection.connection.info.dbname
            expect(reached == self.database, f"The URL's options lead to the database {reached}.")

    def renew(self) -> None:
        self.erase()
        call_command("migrate", verbosity=0)

    def remove(self) -> None:
        connection.close()
        shutil.rmtree(self.data, ignore_errors=True)
        if self.postgres:
            self._administer(f"DROP DATABASE IF EXISTS {self.database} WITH (FORCE)")

    def database_version(self) -> str:
        return f"{connection.display_name} {'.'.join(map(str, connection.get_database_version()))}"

    def _administer(self, statement: str) -> None:
        try:
            with psycopg.connect(self.postgres, autocommit=True, connect_timeout=5) as server:
                server.execute(statement)
        except psycopg.Error as error:
            raise Unmeasurable(f"PostgreSQL could not {statement}: {error}") from None


@contextmanager
def site(postgres: str) -> Iterator[Site]:
    with tempfile.TemporaryDirectory(prefix="nvs-benchmark-") as folder:
        scratch = Site(Path(folder), postgres)
        scratch.take_over_environment()
        django.setup()
        try:
            scratch.erase()
            yield scratch
        finally:
            scratch.remove()
