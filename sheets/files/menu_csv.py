"""The menu as a spreadsheet, out and in."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from django import forms

from rules.core.limits import MOST_MENU_ITEMS
from rules.core.menu import NO_ALCOHOL, MenuItem, tolerance_text
from rules.core.words import folded
from sheets import models
from sheets.errors import Invalid
from sheets.files.spreadsheet import Layout, Row, read_spreadsheet
from sheets.files.text import bad_file, to_csv
from sheets.forms.fields import ToleranceField, fields_of
from sheets.forms.numbers import WholeField

MENU = Layout(
    {
        "name": ("Name", "item"),
        "kind": ("Kind", "type"),
        "hea": ("HEA", "health", "health points"),
        "tolerance": ("Tolerance",),
        "price": ("Price", "cost", "hansatsu"),
        "on_sale": ("On sale", "onsale", "available"),
    },
    required=("name", "price"),
    most_rows=MOST_MENU_ITEMS,
)
KINDS = {"dish": "dish", "food": "dish", "drink": "drink"}
SWITCH = dict.fromkeys(("yes", "y", "true", "1", "x"), True)
SWITCH |= dict.fromkeys(("no", "n", "false", "0"), False)
SUMS = ("total", "totals", "subtotal", "grand total", "sum")
# What a row must say of an item that the menu does not have yet.
NEEDED = {"dish": ("hea", "price"), "drink": ("tolerance", "price")}
IF_EMPTY = {
    "hea": "A new dish needs its HEA. Write a whole number, or 0.",
    "tolerance": "A new drink needs its Tolerance. Write a die such as 1D4+1, or N/A for none.",
    "price": "A new item needs its price. Write a whole number, or 0.",
}


class MenuRow(NamedTuple):
    number: int
    name: str
    said: dict[str, Any]  # by column, and only where the cell is not empty
    likely_kind: str  # for a new item, if the row does not settle it


@dataclass(frozen=True)
class MenuFile:
    rows: list[MenuRow]
    passed_over: list[str]
    encoding_assumed: bool

    def items(self, menu: Iterable[MenuItem]) -> list[MenuItem]:
        """An item for each row. What a row leaves unsaid stays as it is on `menu`."""
        known = {folded(item.name): item for item in menu}
        return MENU.read_each(self.rows, lambda row: _item(row, known.get(folded(row.name))))


def write_menu(menu: Iterable[MenuItem]) -> bytes:
    rows = (
        (
            item.name,
            item.kind,
            item.hea if item.kind == "dish" else "",
            tolerance_text(item.tolerance_sides, item.tolerance_bonus).replace("−", "-")
            if item.kind == "drink"
            else "",
            item.price,
            "yes" if item.on_sale else "no",
        )
        for item in menu
    )
    return to_csv([[names[0] for names in MENU.headings.values()], *rows])


def read_menu(raw: bytes, encoding: str = "") -> MenuFile:
    """All of it, or `Invalid` with the row and column of each problem."""
    sheet = read_spreadsheet(raw, MENU, encoding)
    rows = [row for row in sheet.rows if not _is_a_sum(row)]
    if not rows:
        raise bad_file("There are no dishes or drinks under the header.")
    if len(rows) > MOST_MENU_ITEMS:
        raise bad_file(f"The file has {len(rows):,} rows, and a menu holds {MOST_MENU_ITEMS}.")

    fields = fields_of(models.MenuItem, "name", "hea", "price") | {"tolerance": ToleranceField()}
    for field in fields.values():
        if isinstance(field, WholeField):
            field.marks = sheet.marks
    fields["name"].error_messages["required"] = "This is empty."
    crosses = any(folded(row.cells["on_sale"]) == "x" for row in rows)
    first_row: dict[str, int] = {}

    def read(row: Row) -> MenuRow:
        found = _read_row(row, fields)
        if (first := first_row.setdefault(folded(found.name), row.number)) != row.number:
            raise Invalid({"name": [f"{found.name} is already in row {first}."]})
        if crosses and "on_sale" not in found.said:
            raise Invalid({"on_sale": ["Other rows have an x, so write yes or no here."]})
        return found

    passed_over = [f"column “{heading[:40]}”" for heading in sheet.other_headings]
    passed_over += [f"row {row.number}, a sum" for row in sheet.rows if _is_a_sum(row)]
    try:
        return MenuFile(MENU.read_each(rows, read), passed_over, sheet.encoding_assumed)
    except Invalid as invalid:
        hint = ["The file is not in UTF-8. If its letters are garbled, name its encoding."]
        raise bad_file(*invalid.fields["file"], *hint * sheet.encoding_assumed) from None


def _is_a_sum(row: Row) -> bool:
    """With a Kind, it is something to eat that happens to be called Total."""
    return folded(row.cells["name"]).rstrip(":") in SUMS and folded(row.cells["kind"]) not in KINDS


def _read_row(row: Row, fields: dict[str, forms.Field]) -> MenuRow:
    cells = {key: cell for key, cell in row.cells.items() if cell}
    cells["name"] = " ".join(row.cells["name"].split())
    if folded(row.cells["hea"]) in NO_ALCOHOL:  # a dash or N/A, as on a drink's row
        cells.pop("hea", None)
    said = {key: _read_cell(key, cell, fields) for key, cell in cells.items()}

    heals, intoxicates = said.get("hea"), any(said.get("tolerance", ()))
    if heals or intoxicates:
        said.setdefault("kind", "dish" if heals else "drink")
    if intoxicates and said["kind"] == "dish":
        raise Invalid({"tolerance": ["Only a drink has a Tolerance, and only a dish has HEA."]})
    if heals and said["kind"] == "drink":
        raise Invalid({"hea": ["Only a dish has HEA."]})
    likely_kind = "drink" if "tolerance" in said else "dish" if "hea" in said else ""
    return MenuRow(row.number, said.pop("name"), said, likely_kind)


def _read_cell(column: str, cell: str, fields: dict[str, forms.Field]) -> Any:
    try:
        if column == "kind":
            return KINDS[folded(cell)]
        return SWITCH[folded(cell)] if column == "on_sale" else fields[column].clean(cell)
    except KeyError:
        words = "dish or drink" if column == "kind" else "yes or no"
        raise Invalid({column: [f"Write {words}."]}) from None
    except forms.ValidationError as error:
        raise Invalid({column: error.messages}) from None


def _item(row: MenuRow, known: MenuItem | None) -> MenuItem:
    kind = row.said.get("kind") or (known.kind if known else row.likely_kind)
    if not kind:
        raise Invalid({"kind": ["A new item needs its HEA or its Tolerance, and has neither."]})
    values: dict[str, Any] = {"on_sale": True}
    if known:
        values = {"on_sale": known.on_sale, "price": known.price}
    if known and known.kind == kind:
        values |= {"hea": known.hea, "tolerance": (known.tolerance_sides, known.tolerance_bonus)}
    values |= row.said
    if empty := {key: [IF_EMPTY[key]] for key in NEEDED[kind] if key not in values}:
        raise Invalid(empty)
    item = MenuItem(name=row.name, kind=kind, price=values["price"], on_sale=values["on_sale"])
    if kind == "dish":
        return replace(item, hea=values["hea"])
    sides, bonus = values["tolerance"]
    return replace(item, tolerance_sides=sides, tolerance_bonus=bonus)
