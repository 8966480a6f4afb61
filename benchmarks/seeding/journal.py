"""Long journals, by copying in bulk what was really played."""

from typing import Any

from django.core.management.color import no_style
from django.db import connection

from sheets.models import Entry, Line


def repeat_entries(first: int, more: int) -> None:
    """Adds `more` entries, which repeat those from the id `first` onward, lines and all."""
    while more > 0:  # each pass doubles what there is to copy
        played = Entry.objects.filter(pk__gte=first).order_by("pk").values_list("pk", flat=True)
        copied = min(more, played.count())
        last, shift = played[copied - 1], played.reverse()[0] - first + 1
        _copy(Entry, "id", first, last, shift)
        _copy(Line, "entry_id", first, last, shift)
        more -= copied
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [Entry]):
            cursor.execute(statement)
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE")  # as autovacuum would have, over the months of real play


def _copy(model: Any, entry_column: str, first: int, last: int, shift: int) -> None:
    others = ", ".join(
        connection.ops.quote_name(field.column)
        for field in model._meta.concrete_fields
        if field.column not in ("id", entry_column)
    )
    table = model._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({entry_column}, {others}) SELECT {entry_column} + %s, {others} "
            f"FROM {table} WHERE {entry_column} BETWEEN %s AND %s ORDER BY {entry_column}, id",
            [shift, first, last],
        )
