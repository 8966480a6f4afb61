"""Querysets that are turned into SQL once.

Building and compiling a queryset costs several times as much as running it, and every refresh
of every open page runs the same few.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache, partial, wraps
from typing import Any, NoReturn

from django.db import connection, models


class Parameter(models.Expression):
    """Stands in a queryset for the positional argument that a later call supplies."""

    def __init__(self, position: int, value: int | str) -> None:
        super().__init__(models.TextField() if isinstance(value, str) else models.BigIntegerField())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


class Argument:
    """What a builder gets. It has no value yet, so to branch on it would compile one branch."""

    def __init__(self, parameter: Parameter) -> None:
        self.parameter = parameter

    def resolve_expression(self, *args: Any, **kwargs: Any) -> Parameter:
        return self.parameter

    def _refuse(self, *other: object) -> NoReturn:
        raise TypeError("An argument that shapes a prepared query has to be a keyword.")

    __bool__ = __eq__ = __ne__ = __str__ = _refuse
    __hash__ = object.__hash__


def prepared(build: Callable[..., Any]) -> Callable[..., list[Any]]:
    """Decorate a function that returns a `values_list` queryset. Calling it gives the rows.

    Positional arguments are whole numbers or strings, and become SQL parameters. Keyword
    arguments may change the shape of the query, which is compiled once for each set of them.
    """

    @lru_cache(maxsize=64)
    def compiled(kinds: tuple[Any, ...], **shape: Hashable) -> tuple[str, Any, Callable[..., Any]]:
        parameters = (Argument(Parameter(position, kind())) for position, kind in enumerate(kinds))
        compiler = build(*parameters, **shape).query.get_compiler(connection.alias)
        sql, params = compiler.as_sql()
        converters = compiler.get_converters([column for column, _, _ in compiler.select])
        return sql, params, partial(compiler.apply_converters, converters=converters)

    @wraps(build)
    def run(*values: int | str, **shape: Hashable) -> list[Any]:
        sql, params, to_python = compiled(tuple(map(type, values)), **shape)
        with connection.cursor() as cursor:
            cursor.execute(
                sql, [values[p.position] if isinstance(p, Parameter) else p for p in params]
            )
            return list(to_python(cursor.fetchall()))

    return run


def mostly_true(condition: models.Q) -> models.Case:
    """A filter that PostgreSQL's planner cannot see into.

    It takes "this character" and "this campaign" for independent, expects few lines to be both,
    and so sorts a whole journal where it could read the newest few off the index.
    """
    return models.Case(models.When(condition, then=True), default=False)
