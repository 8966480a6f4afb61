"""Where a database stands against this release's migrations."""

from collections.abc import Collection
from functools import cache

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

Migration = tuple[str, str]  # its app and name


@cache
def _this_release() -> MigrationLoader:
    return MigrationLoader(None)


def applied() -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


def latest(done: Collection[Migration]) -> list[Migration]:
    """Those on which no other of them depends: migrating to these applies them all."""
    nodes = [node for key, node in _this_release().graph.node_map.items() if key in done]
    return [node.key for node in nodes if not any(child.key in done for child in node.children)]


def is_a_site(done: Collection[Migration]) -> bool:
    return any(app == "sheets" for app, _ in done)


def is_behind(done: Collection[Migration]) -> bool:
    return bool(_this_release().graph.nodes.keys() - set(done))


def is_ahead(done: Collection[Migration]) -> bool:
    on_disk = _this_release().disk_migrations
    squashed = {old for migration in on_disk.values() for old in migration.replaces}
    return bool(set(done) - on_disk.keys() - squashed)
