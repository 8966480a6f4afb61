"""What every text file that goes out or comes in has in common."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bs4.dammit import UnicodeDammit

from sheets.errors import Invalid

# What a spreadsheet would run as a formula. Apostrophes before it are kept apart from our own.
FORMULA_SIGNS = "=+-@\t\r＝＋－＠"
FORMULA = re.compile(f"'*[{re.escape(FORMULA_SIGNS)}]")
# In written CSV, where a carriage return begins a cell only after a quotation mark.
MAY_HOLD_A_FORMULA = re.compile(f"[,\n\"]['{re.escape(FORMULA_SIGNS)}](?<![,\n]\r)")


# What stands between plain letters in a Western language.
WESTERN = re.compile("[À-ÖØ-öø-ÿŒœ]{1,2}|[’–°×½]")


class Encoding(NamedTuple):
    label: str
    codec: str


# By their names on the web. The codecs are Windows' own, which hold more than the standards.
ENCODINGS = {
    "utf-8": Encoding("Unicode (UTF-8)", "utf-8-sig"),
    "utf-16": Encoding("Unicode (UTF-16)", "utf-16"),
    "windows-1252": Encoding("Western (Windows-1252)", "cp1252"),
    "macintosh": Encoding("Western (Mac)", "mac-roman"),
    "shift_jis": Encoding("Japanese (Shift JIS)", "cp932"),
    "euc-jp": Encoding("Japanese (EUC-JP)", "euc-jp"),
    "gbk": Encoding("Simplified Chinese (GBK)", "gb18030"),
    "big5": Encoding("Traditional Chinese (Big5)", "cp950"),
    "euc-kr": Encoding("Korean (EUC-KR)", "cp949"),
    "windows-1250": Encoding("Central European (Windows-1250)", "cp1250"),
    "windows-1251": Encoding("Cyrillic (Windows-1251)", "cp1251"),
    "windows-1253": Encoding("Greek (Windows-1253)", "cp1253"),
    "windows-1254": Encoding("Turkish (Windows-1254)", "cp1254"),
    "windows-1255": Encoding("Hebrew (Windows-1255)", "cp1255"),
    "windows-1256": Encoding("Arabic (Windows-1256)", "cp1256"),
    "windows-1257": Encoding("Baltic (Windows-1257)", "cp1257"),
    "windows-874": Encoding("Thai (Windows-874)", "cp874"),
}


def bad_file(*messages: str) -> Invalid:
    return Invalid({"file": list(messages)})


class Text(NamedTuple):
    content: str
    assumed: bool = False  # nobody said what it is, and it is not Unicode, so it may be garbled


def read_text(raw: bytes, encoding: str = "") -> Text:
    """In one of `ENCODINGS`. With none: as its byte-order mark says, UTF-8, or Windows-1252."""
    if not encoding:
        read = UnicodeDammit(raw, user_encodings=["utf-8", "windows-1252"])
        is_unicode = str(read.original_encoding).startswith("utf")
        return Text(
            read.unicode_markup or "", read.contains_replacement_characters or not is_unicode
        )
    try:
        return Text(raw.decode(ENCODINGS[encoding].codec))
    except UnicodeError:
        raise bad_file(f"This file is not in {encoding}. Choose another encoding.") from None


def as_typed(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def to_csv(rows: Sequence[Sequence[object]], *, first: bool = True) -> bytes:
    """A file's `first` piece has a byte-order mark, or Excel would misread all but ASCII."""
    text = _written(rows)
    if MAY_HOLD_A_FORMULA.search(f"\n{text}"):  # which spares most files a look at each cell
        text = _written([_as_text(cell) for cell in row] for row in rows)
    return text.encode("utf-8-sig" if first else "utf-8")


def _written(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _as_text(cell: object) -> object:
    return f"'{cell}" if type(cell) is str and FORMULA.match(cell) else cell


def require_legible(text: str, advice: str) -> None:
    """For text on an assumed encoding that nobody has looked at: it has to be Western spelling."""
    for run in re.finditer(r"[^\0-\x7f]+", text):
        if not WESTERN.fullmatch(run[0]):
            seen = text[max(0, run.start() - 10) :][:30]
            raise bad_file(f"This file is not in UTF-8, so “{seen}” may be garbled. {advice}")
