"""What every text file that goes out or comes in has in common."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from bs4.dammit import UnicodeDammit

from sheets.errors import Invalid

# What a spreadsheet would run as a formula. Apostrophes before it are kept apart from our own.
FORMULA = re.compile(r"'*[=+\-@\t\r＝＋－＠]")


def bad_file(*messages: str) -> Invalid:
    return Invalid({"file": list(messages)})


def decode(raw: bytes) -> str:
    """As its byte-order mark says, else UTF-8, else what Excel writes on Western Windows."""
    return UnicodeDammit(raw, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell


def as_typed(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def to_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With a byte-order mark, without which Excel misreads anything but ASCII."""
    text = io.StringIO()
    csv.writer(text).writerows(map(as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")
