"""Putting the database back. Undo would leave its entry, and many actions are beyond it."""

from itertools import count
from typing import Any, Self

from django.apps import apps
from django.db import connection, transaction

from sheets.models import Entry, Line

# The old entries of a journal change only when one of these is deleted.
NAMED_IN_THE_JOURNAL = ("Campaign", "Character", "Player")
_numbers = count()


def _execute(statement: str) -> int:
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return int(cursor.rowcount)


class Copy:
    """Those rows of one table that meet a condition."""

    def __init__(self, model: Any, condition: str) -> None:
        self.meta, self.condition = model._meta, condition
        self.name, self.rows = f"copy_{next(_numbers)}", f"{self.meta.db_table} WHERE {condition}"
        _execute(f"CREATE TEMPORARY TABLE {self.name} AS SELECT * FROM {self.rows}")

    def restore(self) -> tuple[int, int]:
        """How many rows it took out, and how many it put back."""
        table, key, now, then = self.meta.db_table, self.meta.pk.column, self.rows, self.name
        # Taking the lock moves a revision, even when nothing else is done.
        columns = [one.column for one in self.meta.concrete_fields if "revision" not in one.column]
        select = f"""SELECT "{'", "'.join(columns)}" FROM"""
        changed = f"SELECT {key} FROM ({select} {now} EXCEPT {select} {then}) AS changed"
        gone = f"SELECT {key} FROM {then} EXCEPT SELECT {key} FROM {now}"
        taken_out = _execute(f"DELETE FROM {table} WHERE {key} IN ({changed})")
        put_back = _execute(f"INSERT INTO {table} SELECT * FROM {then} WHERE {key} IN ({gone})")
        return taken_out, put_back


class Checkpoint:
    """At the end of its block, all is put back. Those within another share its long journal."""

    def __init__(self, within: "Checkpoint | None" = None) -> None:
        self.history: dict[Any, Copy] = within.history if within else {}
        for model in () if within else (Entry, Line):
            self.history[model] = Copy(model, f"id <= {model.objects.latest('pk').pk}")
        newer = {model: old.condition.replace("<=", ">") for model, old in self.history.items()}
        own = (
            one for one in apps.get_models() if one._meta.app_label not in ("auth", "contenttypes")
        )
        self.copies = {model.__name__: Copy(model, newer.get(model, "1 = 1")) for model in own}

    @transaction.atomic
    def restore(self) -> set[str]:
        """Returns the names of the models that had changed, but for a tap's receipt."""
        found = {name: copy.restore() for name, copy in self.copies.items()}
        if any(found[name][1] > found[name][0] for name in NAMED_IN_THE_JOURNAL):
            for copy in self.history.values():
                copy.restore()
        return {name for name, rows in found.items() if any(rows)} - {"Receipt"}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.restore()
        for copy in self.copies.values():
            _execute(f"DROP TABLE {copy.name}")
