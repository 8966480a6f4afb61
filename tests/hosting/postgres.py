"""A scratch PostgreSQL cluster, so that nothing on the machine is touched."""

import os
import shutil
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg

from tests.hosting.needs import need
from tests.server import free_port

DATABASE_PASSWORD = "kept0out0of0the0log"


class Cluster:
    def __init__(self):
        need(os.name != "nt", "This test needs PostgreSQL on Unix. On Windows, run it under WSL.")
        debian = map(str, Path("/usr/lib/postgresql").glob("*/bin"))
        initdb = shutil.which("initdb", path=os.pathsep.join([*debian, os.environ["PATH"]]))
        self.programs = Path(need(initdb, "Install PostgreSQL: apt install postgresql")).parent
        self.owner = "postgres" if os.geteuid() == 0 else None  # it will not run as root
        self.folder = tempfile.mkdtemp(prefix="nvs-postgres-")
        self.port = free_port()
        self.numbers = count()

    def __enter__(self):
        if self.owner:
            shutil.chown(self.folder, self.owner)
        self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.start()
        self._execute("CREATE ROLE nvs LOGIN")  # no superuser, as in the manual
        return self

    def __exit__(self, *failure):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -F -c timezone=Asia/Tokyo"
        self._run("pg_ctl", "-w", "-l", "log", "-o", options, "start")

    def stop(self):
        self._run("pg_ctl", "-w", "-m", "fast", "stop")

    def new_database(self, like=None):
        """Returns its URL. `like` is the URL of one to copy."""
        name = f"site{next(self.numbers)}"
        template = like.rpartition("/")[2] if like else "template0"
        self._execute(f"CREATE DATABASE {name} OWNER nvs TEMPLATE {template}")
        return f"postgres://nvs:{DATABASE_PASSWORD}@127.0.0.1:{self.port}/{name}"

    def _execute(self, statement):
        address = f"postgres://postgres@127.0.0.1:{self.port}"
        with psycopg.connect(address, autocommit=True) as connection:
            connection.execute(statement)

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", self.folder, *arguments]
        subprocess.run(
            command, user=self.owner, cwd=self.folder, check=True, stdout=subprocess.DEVNULL
        )
