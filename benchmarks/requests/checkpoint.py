"""Putting the database back between samples.

Undo would not do: it leaves its entry in the journal, and many actions are beyond it.
"""

from itertools import count
from typing import Any, NamedTuple

from django.apps import apps
from django.db import connection, transaction
from django.db.models import Max

from sheets.models import Campaign, Character, Entry, Line, Player

JOURNAL = (Entry, Line)
# The old entries of a journal change only when one of these is deleted.
NAMED_IN_THE_JOURNAL = (Campaign, Character, Player)
NOT_THE_SITES_OWN = ("auth", "contenttypes")
_copy_numbers = count()


def _execute(statement: str) -> int:
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return int(cursor.rowcount)


class Difference(NamedTuple):
    written: int
    deleted: int


class Copy:
    """Those rows of one table that meet a condition."""

    def __init__(self, model: Any, condition: str = "1 = 1") -> None:
        self.model, self.name = model, f"checkpoint_{next(_copy_numbers)}"
        self.rows = f"{model._meta.db_table} WHERE {condition}"
        _execute(f"CREATE TEMPORARY TABLE {self.name} AS SELECT * FROM {self.rows}")

    def restore(self) -> Difference:
        table, key = self.model._meta.db_table, self.model._meta.pk.column
        now, saved = f"SELECT * FROM {self.rows}", f"SELECT * FROM {self.name}"
        changed = f"SELECT {key} FROM ({now} EXCEPT {saved}) AS changed"
        gone = f"SELECT {key} FROM {self.name} EXCEPT SELECT {key} FROM {self.rows}"
        with connection.cursor() as cursor:
            cursor.execute(gone)
            deleted = len(cursor.fetchall())
        written = _execute(f"DELETE FROM {table} WHERE {key} IN ({changed})")
        if written or deleted:
            _execute(f"INSERT INTO {table} {saved} WHERE {key} IN ({gone})")
        return Difference(written, deleted)

    def discard(self) -> None:
        _execute(f"DROP TABLE {self.name}")


class History:
    """The journal so far. It can be long, so it is copied once and seldom compared."""

    def __init__(self) -> None:
        self.newest: dict[Any, int] = {
            model: model.objects.aggregate(newest=Max("pk"))["newest"] for model in JOURNAL
        }
        self.copies = [Copy(model, f"id <= {newest}") for model, newest in self.newest.items()]


class Checkpoint:
    def __init__(self, history: History) -> None:
        self.history = history
        self.copies = [
            Copy(model, f"id > {history.newest[model]}") if model in JOURNAL else Copy(model)
            for model in apps.get_models()
            if model._meta.app_label not in NOT_THE_SITES_OWN
        ]

    @transaction.atomic
    def restore(self) -> set[Any]:
        """Returns the models that had changed."""
        found = {copy.model: copy.restore() for copy in self.copies}
        if any(found[model].deleted for model in NAMED_IN_THE_JOURNAL):
            for copy in self.history.copies:
                copy.restore()
        return {model for model, rows in found.items() if any(rows)}

    def close(self) -> None:
        for copy in self.copies:
            copy.discard()
