"""The menu as a spreadsheet, out and in."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from rules.core.limits import MOST_MENU_ITEMS
from rules.core.menu import NO_ALCOHOL, MenuItem, tolerance_text
from rules.core.words import folded
from sheets.errors import Invalid
from sheets.files.text import as_typed, bad_file, decode, to_csv
from sheets.forms.lists import MenuItemForm

HEADINGS = {
    "name": ("Name", "item"),
    "kind": ("Kind", "type"),
    "hea": ("HEA", "health", "health points"),
    "tolerance": ("Tolerance",),
    "price": ("Price", "cost", "hansatsu"),
    "on_sale": ("On sale", "available"),
}
COLUMNS = {folded(name): column for column, names in HEADINGS.items() for name in names}
KINDS = {"dish": "dish", "food": "dish", "drink": "drink"}
SWITCH = dict.fromkeys(("yes", "y", "true", "1", "x", ""), True)
SWITCH |= dict.fromkeys(("no", "n", "false", "0"), False)
# A spreadsheet's sum is no dish.
SUMS = ("total", "totals", "subtotal", "grand total", "sum")
MOST_PROBLEMS = 10

Row = tuple[int, list[str]]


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
    return to_csv([[names[0] for names in HEADINGS.values()], *rows])


def read_menu(raw: bytes) -> list[MenuItem]:
    """All of it, or `Invalid` with the row and column of each problem."""
    if raw.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise bad_file("This is a workbook. In the spreadsheet, use Save As and choose CSV.")
    header, rows, separator = _find_table(decode(raw))
    if not rows:
        raise bad_file("There are no dishes or drinks under the header.")
    if len(rows) > MOST_MENU_ITEMS:
        raise bad_file(f"The file has {len(rows):,} rows, and a menu holds {MOST_MENU_ITEMS}.")

    items, problems = [], []
    first_row: dict[str, int] = {}
    for number, cells in rows:
        try:
            columns = _by_column(header, cells)
            if folded(columns["name"]).rstrip(":") in SUMS:
                continue
            item = _read_item(columns, separator)
            if (first := first_row.setdefault(folded(item.name), number)) != number:
                raise Invalid({"name": [f"{item.name} is already in row {first}."]})
            items.append(item)
        except Invalid as invalid:
            for column, messages in invalid.fields.items():
                where = f", column {HEADINGS[column][0]}" if column in HEADINGS else ""
                problems.append(f"Row {number}{where}: {' '.join(messages)}")
    if more := problems[MOST_PROBLEMS:]:
        problems[MOST_PROBLEMS:] = [f"There are {len(more)} more problems."]
    if problems:
        raise bad_file(*problems)
    return items


def _column(heading: str) -> str | None:
    """None for a column of the GM's own, and "" for one with no heading."""
    plain = folded(re.sub(r"\(.*\)|[_:*-]", " ", heading))
    return COLUMNS.get(plain) if plain else ""


def _find_table(text: str) -> tuple[list[str | None], list[Row], str]:
    """The header is the first row that has Name and Price, whatever separates its cells."""
    unreadable = ""
    for separator in ",;\t|":
        try:
            rows = list(_rows(text, separator))
        except csv.Error:
            unreadable = " Check also that each quotation mark is closed."
            continue
        for place, (number, cells) in enumerate(rows):
            header = [_column(cell) for cell in cells]
            if "name" in header and "price" in header:
                for column in HEADINGS:
                    if header.count(column) > 1:
                        raise bad_file(f"Row {number} has two {HEADINGS[column][0]} columns.")
                # A header repeated further down is no dish.
                return header, [row for row in rows[place:] if row[1] != cells], separator
    wanted = ", ".join(names[0] for names in HEADINGS.values())
    raise bad_file(f"No header row with Name and Price was found. Use: {wanted}.{unreadable}")


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    for number, row in enumerate(reader, 1):
        cells = [as_typed(cell.strip()) for cell in row]
        if any(cells):
            yield number, cells


def _by_column(header: list[str | None], cells: list[str]) -> dict[str, str]:
    cells = cells + [""] * (len(header) - len(cells))
    headed = header + [""] * (len(cells) - len(header))
    for column, cell in zip(headed, cells, strict=True):
        if cell and column == "":
            raise Invalid({"": [f"“{cell[:40]}” stands under no heading."]})
    return {column: cell for column, cell in zip(headed, cells, strict=True) if column}


def _read_item(cells: dict[str, str], separator: str) -> MenuItem:
    hea, tolerance = cells.get("hea", ""), cells.get("tolerance", "")
    heals, intoxicates = folded(hea) not in (*NO_ALCOHOL, "0"), folded(tolerance) not in NO_ALCOHOL
    named_kind = folded(cells.get("kind", ""))
    kind = KINDS.get(named_kind or ("drink" if tolerance and not heals else "dish"))
    if not kind:
        raise Invalid({"kind": ["Write dish or drink."]})
    if kind == "dish" and intoxicates:
        raise Invalid({"tolerance": ["Only a drink has a Tolerance, and only a dish has HEA."]})
    if kind == "drink" and heals:
        raise Invalid({"hea": ["Only a dish has HEA."]})
    if kind == "drink" and "tolerance" not in cells:
        raise Invalid({"tolerance": ["A drink needs this column. Write N/A for no alcohol."]})
    on_sale = SWITCH.get(folded(cells.get("on_sale", "")))
    if on_sale is None:
        raise Invalid({"on_sale": ["Write yes or no."]})

    data = {"name": " ".join(cells["name"].split()), "kind": kind, "on_sale": on_sale}
    data["price"] = _whole("price", cells["price"], separator)
    data |= {"hea": _whole("hea", hea, separator)} if kind == "dish" else {"tolerance": tolerance}
    item: MenuItem = MenuItemForm(data).arguments()["item"]
    return item


def _whole(column: str, cell: str, separator: str) -> str:
    """A whole number as a spreadsheet may dress it: 5.00, 5,00, 1,200 or 1 200."""
    if not cell:
        raise Invalid({column: ["This is empty. Write a whole number, or 0."]})
    if match := re.fullmatch(r"(\d+)[.,]0{1,2}", cell):
        return match[1]
    if re.fullmatch(r"\d{1,3}[.,]000", cell) and (separator != "," or "." in cell):
        raise Invalid({column: [f"{cell} can be read two ways. Write it in plain digits."]})
    match = re.fullmatch(r"([1-9]\d{0,2})([.,'’\s])(\d{3})(?:[.,]0{1,2})?", cell)
    if match and (separator != "," or match[2] != "."):
        return match[1] + match[3]
    return cell
