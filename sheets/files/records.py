"""State in a file: by its explicit keys, and checked by the same fields as typed input."""

from collections.abc import Sequence
from typing import Any

from sheets.errors import Invalid
from sheets.files.text import bad_file
from sheets.forms.base import Form
from sheets.forms.fields import fields_of
from sheets.storage.keys import upgraded
from sheets.storage.shapes import COMBATANTS, Shape

MOST_ROWS = 2_000


def write_record(shape: Shape, state: Any, keys: Sequence[str]) -> dict[str, Any]:
    values = shape.by_key(state)
    for name, rows in shape.lists.items():
        if name in keys:
            written = rows.by_key if rows is COMBATANTS else rows.contents
            values[name] = [written(row) for row in getattr(state, name)]
    return {key: values[key] for key in keys}


def read_record(where: str, shape: Shape, data: Any, keys: Sequence[str], version: int) -> Any:
    if not isinstance(data, dict):
        raise bad_file(f"{where} must be an object.")
    later = {
        key: value for key, value in upgraded(shape.record, {}, version).items() if key in keys
    }
    data = later | data
    lists = {
        name: _read_rows(name, rows, data.pop(name, None), version)
        for name, rows in shape.lists.items()
        if name in keys
    }
    fields = fields_of(shape.model, *(key for key in keys if key not in lists))
    return shape.state(**shape.by_column(checked(where, fields, data)), **lists)


def _read_rows(name: str, shape: Shape, rows: Any, version: int) -> tuple[Any, ...]:
    if not isinstance(rows, list) or len(rows) > MOST_ROWS:
        raise bad_file(f"“{name}” must be a list, of no more rows than a sheet holds.")
    # A combatant's slot says who they are. Any other row's is only its place.
    keys = (key for key in shape.column_of if key != "slot" or shape is COMBATANTS)
    fields = fields_of(shape.model, *keys)
    read = []
    for slot, row in enumerate(rows, 1):
        row = upgraded(name, row, version) if isinstance(row, dict) else row
        values = checked(f"Row {slot} of “{name}”", fields, row)
        read.append(shape.state(**shape.by_column({"slot": slot, **values})))
    return tuple(read)


def checked(where: str, fields: dict[str, Any], data: Any, *, whole: bool = True) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise bad_file(f"{where} must be an object.")
    if whole and (missing := [name for name in fields if data.get(name) is None]):
        raise bad_file(f"{where} has no “{missing[0]}”.")
    try:
        return _Checker(fields, data).values()
    except Invalid as invalid:
        problems = (f"{where}, “{name}”: {' '.join(why)}" for name, why in invalid.fields.items())
        raise bad_file(*list(problems)[:10]) from None


class _Checker(Form):
    def __init__(self, fields: dict[str, Any], data: dict[str, Any]) -> None:
        self.given = fields
        super().__init__(data)

    def prepare(self) -> None:
        self.fields |= self.given
