"""A first start is slow, so it is made once, and the other sites begin as copies of it."""

import shutil
from contextlib import ExitStack, contextmanager

import pytest

from tests.hosting.browser import Browser
from tests.hosting.forking import CAN_FORK, ForkedServer
from tests.hosting.postgres import Cluster
from tests.hosting.table import Table, database_file, set_up_link, structure
from tests.server import Server

Quick = ForkedServer if CAN_FORK else Server


@pytest.fixture(scope="session")
def seed(tmp_path_factory):
    """A stopped site. Its admin `gm` has a `token`, and is still signed in to a `browser`."""
    with Server(tmp_path_factory.mktemp("seed")) as server:
        server.browser = Browser(server).sign_up(set_up_link(server), "gm")
        server.token = server.browser.secret_from("/account/tokens/new/", name="tests")
    server.backup = server.folder / "backup.sqlite3"
    server.run("backup", server.backup)
    return server


@pytest.fixture(scope="session")
def cluster():
    with Cluster() as running:
        yield running


@pytest.fixture(scope="session")
def postgres_seed(seed, cluster, tmp_path_factory):
    """The same site on PostgreSQL, with the `structure` that its migrations alone gave it.

    `vacant` is a database that has had only those.
    """
    server = Quick(tmp_path_factory.mktemp("seed"), DATABASE_URL=cluster.new_database())
    server.run("migrate")
    server.structure = structure(server)
    server.vacant = cluster.new_database(server.environment["DATABASE_URL"])
    server.run("restore", seed.backup)
    return server


@pytest.fixture(scope="session")
def sites(request, seed, tmp_path_factory):
    """`with sites() as make`: the servers that it makes are stopped at the end of the block.

    An `empty` one has no accounts, and on SQLite no database. PostgreSQL's can lack its `tables`.
    """

    def build(database, empty, tables, forked, environment):
        if database == "postgres":
            like = None
            if tables:
                seeded = request.getfixturevalue("postgres_seed")
                like = seeded.vacant if empty else seeded.environment["DATABASE_URL"]
            environment["DATABASE_URL"] = request.getfixturevalue("cluster").new_database(like)
        kind = Quick if forked and "NVS_WORKERS" not in environment else Server
        server = kind(tmp_path_factory.mktemp("site"), **environment)
        leave_out = shutil.ignore_patterns("nvs.sqlite3*", *["secret-key"] * bool(empty))
        shutil.copytree(seed.folder / "data", server.folder / "data", ignore=leave_out)
        if not empty and "DATABASE_URL" not in environment:
            shutil.copy(seed.backup, database_file(server))
        return server

    @contextmanager
    def scope():
        with ExitStack() as stopping:

            def make(database="sqlite", *, empty=False, tables=True, forked=True, **environment):
                server = build(database, empty, tables, forked, environment)
                stopping.callback(server.stop)
                return server

            yield make

    return scope


@pytest.fixture
def site(sites):
    """Makes a server of the test's own, not yet started."""
    with sites() as make:
        yield make


@pytest.fixture(scope="session")
def shared(sites):
    """A running server, for the tests that leave it running."""
    with sites() as make:
        yield make().start()


@pytest.fixture(scope="session")
def two_workers(sites):
    with sites() as make:
        yield make(NVS_WORKERS="2").start()


@pytest.fixture
def table(shared, seed):
    return Table(shared, seed.token)
