"""Finding a table in a CSV file as people save one: its separator, its header and its rows."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, zip_longest
from typing import NamedTuple, Protocol, TypeVar

from rules.core.words import folded, listing
from sheets.errors import Invalid
from sheets.files.text import as_typed, bad_file, read_text
from sheets.forms.numbers import ENGLISH, Marks
from sheets.limits import MB, SPREADSHEET_BYTES, SPREADSHEET_COLUMNS, SPREADSHEET_ROWS

# Spreadsheets separate with semicolons where the comma is the decimal mark.
SEPARATORS = {",": ENGLISH, ";": Marks(".,", ".,"), "\t": Marks(".,"), "|": Marks(".,")}
WORKBOOKS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
ROWS_ABOVE_THE_HEADER = 100
MOST_PROBLEMS = 10
FIGURE = re.compile(r'[\s"]*\d[\d.,]*[\s"]*')
COPY_THE_TABLE = "Copy the table alone to a new sheet, and save that as CSV."


class Numbered(Protocol):
    @property
    def number(self) -> int: ...


N = TypeVar("N", bound=Numbered)
T = TypeVar("T")


@dataclass(frozen=True)
class Layout:
    """What a kind of file holds."""

    headings: Mapping[str, tuple[str, ...]]  # by column: the usual heading, then any others
    required: tuple[str, ...]
    most_rows: int

    def column(self, heading: str) -> str | None:
        plain = folded(re.sub(r"\([^()]*\)|[_:*-]", " ", heading[:200]))
        return self._columns.get(plain)

    @cached_property
    def _columns(self) -> dict[str, str]:
        return {folded(name): key for key, names in self.headings.items() for name in names}

    def read_each(self, rows: Iterable[N], read: Callable[[N], T]) -> list[T]:
        """All of them, or `Invalid` with the row and column of each problem."""
        results, problems = [], []
        for row in rows:
            try:
                results.append(read(row))
            except Invalid as invalid:
                for key, messages in invalid.fields.items():
                    where = f", column {self.headings[key][0]}" if key in self.headings else ""
                    problems.append(f"Row {row.number}{where}: {' '.join(messages)}")
        if more := problems[MOST_PROBLEMS:]:
            problems[MOST_PROBLEMS:] = [f"There are {len(more)} more problems."]
        if problems:
            raise bad_file(*problems)
        return results


class Row(NamedTuple):
    number: int
    cells: dict[str, str]  # by column, with "" for one that the file lacks


@dataclass(frozen=True)
class Spreadsheet:
    rows: list[Row]
    other_headings: list[str]  # of the writer's own columns
    marks: Marks
    encoding_assumed: bool


class _Record(NamedTuple):
    number: int
    cells: list[str]
    lines: list[str]  # as they stand in the file


def read_spreadsheet(raw: bytes, layout: Layout, encoding: str = "") -> Spreadsheet:
    if raw.startswith(WORKBOOKS):
        raise bad_file("This is a workbook. In the spreadsheet, use Save As and choose CSV.")
    if len(raw) > SPREADSHEET_BYTES:
        raise bad_file(
            f"The file is over {SPREADSHEET_BYTES // MB} MB, "
            f"and up to {layout.most_rows} rows are read. {COPY_THE_TABLE}"
        )
    text = read_text(raw, encoding)
    separator, header, below = _find_header(text.content, layout)
    columns = [layout.column(cell) for cell in header.cells]
    for key, names in layout.headings.items():
        if columns.count(key) > 1:
            raise bad_file(f"Row {header.number} has two {names[0]} columns.")
    width = max(map(columns.index, layout.required)) + 1

    def read(record: _Record) -> Row:
        _require_closed_quotes(record, separator, width)
        for heading, cell in zip_longest(header.cells, record.cells):
            if cell and not heading:
                raise Invalid({"": [f"“{cell[:40]}” stands under no heading."]})
        known = {key: cell for key, cell in zip(columns, record.cells, strict=False) if key}
        return Row(record.number, dict.fromkeys(layout.headings, "") | known)

    layout.read_each([header], lambda record: _require_closed_quotes(record, separator, width))
    # A header may be repeated further down. There is room for as many rows again of sums.
    records = list(
        islice((one for one in below if one.cells != header.cells), 2 * layout.most_rows)
    )
    if next(below, None):
        raise bad_file(f"The file has more than {layout.most_rows} rows. Take some out.")
    others = [cell for cell, key in zip(header.cells, columns, strict=True) if cell and not key]
    return Spreadsheet(layout.read_each(records, read), others, SEPARATORS[separator], text.assumed)


def _find_header(text: str, layout: Layout) -> tuple[str, _Record, Iterator[_Record]]:
    """The first row that has the required headings, whatever separates its cells."""
    lines = list(islice(io.StringIO(text, newline=""), SPREADSHEET_ROWS + 1))
    if len(lines) > SPREADSHEET_ROWS:
        raise bad_file(f"The file has more than {SPREADSHEET_ROWS:,} lines. {COPY_THE_TABLE}")
    lines.append("\n")  # so that a quotation mark left open in the last row runs on too
    causes = []
    for separator in SEPARATORS:
        records = _records(lines, separator)
        try:
            for record in islice(records, ROWS_ABOVE_THE_HEADER + 1):
                if set(map(layout.column, record.cells)).issuperset(layout.required):
                    return separator, record, records
        except Invalid as invalid:
            causes.append(invalid.message)
    required = listing(layout.headings[key][0] for key in layout.required)
    usual = ", ".join(names[0] for names in layout.headings.values())
    if '"' in text:
        causes.append("Check also that each quotation mark is closed.")
    raise bad_file(f"No header row with {required} was found. Use: {usual}.", *causes[:1])


def _records(lines: list[str], separator: str) -> Iterator[_Record]:
    """Those that are not empty, numbered as a spreadsheet would."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number = start = 0
    try:
        for number, row in enumerate(reader, 1):
            if any(map(str.strip, row[SPREADSHEET_COLUMNS:])):
                raise bad_file(
                    f"Row {number} has more than {SPREADSHEET_COLUMNS} columns. {COPY_THE_TABLE}"
                )
            if any(map(str.strip, row)):
                cells = [as_typed(cell.strip()) for cell in row[:SPREADSHEET_COLUMNS]]
                yield _Record(number, cells, lines[start : reader.line_num])
            start = reader.line_num
    except csv.Error:
        raise bad_file(
            f"Row {number + 1} has a quotation mark that is not closed, or a very long cell."
        ) from None


def _require_closed_quotes(record: _Record, separator: str, width: int) -> None:
    """A cell may hold line breaks, but one that is left open takes in the rows below it."""
    if len(record.lines) == 1:
        return
    try:
        list(csv.reader(record.lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        closed = False
    else:
        # Two stray marks close each other. What lies between them then looks like rows.
        split = (line.split(separator) for line in record.lines)
        like_rows = [len(cells) >= width and any(map(FIGURE.fullmatch, cells)) for cells in split]
        closed = sum(like_rows) < 2
    if not closed:
        raise Invalid({"": ["A quotation mark is not closed. Close it, or take it out."]})
