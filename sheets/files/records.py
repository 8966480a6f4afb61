"""State in a file: by its explicit keys, and checked by the same fields as typed input."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from rules.core.limits import TALLY
from sheets.errors import Invalid
from sheets.files.text import bad_file
from sheets.forms.base import Form
from sheets.forms.fields import fields_of
from sheets.forms.numbers import WholeField
from sheets.storage.keys import upgraded
from sheets.storage.shapes import Shape

MOST_ROWS = 2_000


def write_record(
    shape: Shape, state: Any, keys: Sequence[str], *, slots: bool = False
) -> dict[str, Any]:
    """With `slots`, each row keeps its own, by which the journal and a fight know it."""
    values = shape.by_key(state)
    for name, rows in shape.lists.items():
        if name in keys:
            values[name] = list(map(rows.by_key if slots else rows.contents, getattr(state, name)))
    return {key: values[key] for key in keys}


def read_record(
    where: str, shape: Shape, data: Any, keys: Sequence[str], version: int, *, slots: bool = False
) -> Any:
    if not isinstance(data, dict):
        raise bad_file(f"{where} must be an object.")
    later = {
        key: value for key, value in upgraded(shape.record, {}, version).items() if key in keys
    }
    data = later | data
    lists = {
        name: _read_rows(name, rows, data.pop(name, None), version, slots)
        for name, rows in shape.lists.items()
        if name in keys
    }
    fields = fields_of(shape.model, *(key for key in keys if key not in lists))
    return shape.state(**shape.by_column(checked(where, fields, data)), **lists)


def _read_rows(name: str, shape: Shape, rows: Any, version: int, slots: bool) -> tuple[Any, ...]:
    if not isinstance(rows, list) or len(rows) > MOST_ROWS:
        raise bad_file(f"“{name}” must be a list, of no more rows than a sheet holds.")
    fields = fields_of(shape.model, *(key for key in shape.column_of if key != "slot"))
    if slots:
        fields["slot"] = WholeField((1, shape.model.RANGES.get("slot", TALLY)[1]))
    read = []
    for number, row in enumerate(rows, 1):
        row = upgraded(name, row, version) if isinstance(row, dict) else row
        values = checked(f"Row {number} of “{name}”", fields, row)
        read.append(shape.state(**shape.by_column({"slot": number, **values})))
    if any(one.slot >= following.slot for one, following in pairwise(read)):
        raise bad_file(f"Each row of “{name}” needs a higher “slot” than the one before.")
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
