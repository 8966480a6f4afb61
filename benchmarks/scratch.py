"""A throwaway site, which this process and the servers that it starts both use."""

import io
import logging
import os
import pickle
import secrets
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

import django
import psycopg
from django.core.management import call_command
from django.db import connection

from benchmarks.client import PASSWORD
from benchmarks.options import Options
from benchmarks.report import Unmeasurable, expect

T = TypeVar("T")


class Site:
    def __init__(self, folder: Path, options: Options) -> None:
        self.folder, self.data, self.backup = folder, folder / "data", folder / "backup.sqlite3"
        self.postgres, self.database = options.postgres, f"nvs_benchmark_{secrets.token_hex(6)}"
        self.kept, self.memory_cap = options.keep or folder, options.memory_cap

    def take_over_environment(self) -> None:
        """None of the user's own settings count, least of all where their data is."""
        for name in list(os.environ):
            if name.startswith(("NVS_", "DATABASE_URL")) and name != "NVS_CHROMIUM":
                del os.environ[name]
        os.environ.update(
            DJANGO_SETTINGS_MODULE="nvs_site.settings",
            NVS_DATA_DIR=str(self.data),
            NVS_SECRET_KEY="only for a scratch site on loopback" * 2,  # so that kept logins last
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

    def seed(self, name: str, fill: Callable[[], T]) -> T:
        """The site as `fill` leaves it, and what that returns. Later calls restore a backup."""
        backup, contents = self.kept / f"{name}.sqlite3", self.kept / f"{name}.pickle"
        if contents.exists():
            self.erase()
            call_command("restore", str(backup), stdout=io.StringIO(), stderr=io.StringIO())
        else:
            self.renew()
            made = fill()
            self.kept.mkdir(parents=True, exist_ok=True)
            call_command("backup", str(backup), stdout=io.StringIO(), stderr=io.StringIO())
            contents.write_bytes(pickle.dumps(made))
        found: T = pickle.loads(contents.read_bytes())
        return found

    def settle(self) -> None:
        if self.postgres:
            connection.cursor().execute("ANALYZE")  # as autovacuum would have, in months of play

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
def site(options: Options) -> Iterator[Site]:
    with tempfile.TemporaryDirectory(prefix="nvs-benchmark-") as folder:
        scratch = Site(Path(folder), options)
        scratch.take_over_environment()
        django.setup()
        logging.disable(logging.WARNING)  # of each refusal, while we look for what is allowed
        try:
            scratch.erase()
            yield scratch
        finally:
            scratch.remove()
