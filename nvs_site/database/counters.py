"""The last id that each table gave out. Addresses, files and the journal name deleted rows too."""

from django.db.backends.base.base import BaseDatabaseWrapper

OF_SQLITE = "SELECT name, seq FROM sqlite_sequence"
OF_POSTGRES = """
    SELECT owner.relname, pg_sequence_last_value(counter.seqrelid)
    FROM pg_sequence counter
    JOIN pg_depend ON objid = counter.seqrelid AND classid = 'pg_class'::regclass
    JOIN pg_class owner ON owner.oid = refobjid AND refclassid = 'pg_class'::regclass
    WHERE owner.relname = ANY(%s) AND pg_table_is_visible(owner.oid)
"""


def last_ids(database: BaseDatabaseWrapper) -> dict[str, int]:
    """By table, for those that have given any."""
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute(OF_SQLITE)
        else:
            cursor.execute(OF_POSTGRES, [database.introspection.django_table_names()])
        return {table: last_id for table, last_id in cursor.fetchall() if last_id}


def raise_to(sqlite: BaseDatabaseWrapper, given: dict[str, int]) -> None:
    """Each table will give only ids above these. No counter goes down."""
    if not given:
        return
    now, tables = last_ids(sqlite), sqlite.introspection.table_names()
    with sqlite.cursor() as cursor:
        for table, last_id in given.items():
            if table in tables and last_id > now.get(table, 0):
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last_id])
