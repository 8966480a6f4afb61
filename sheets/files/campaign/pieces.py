"""Cutting a campaign's file into pieces, each of which is parsed only when its turn comes.

Parsed whole, it would take ten times its size in memory, and hold up every other thread.
"""

from itertools import count
from typing import Any

import msgspec
from bs4.dammit import EncodingDetector
from msgspec import Raw, Struct

from sheets import limits
from sheets.files.formats import A_CAMPAIGN
from sheets.files.json_text import TOO_DEEP, read_object
from sheets.files.text import bad_file

# The lists of a file, and the most that each holds.
LISTS = {
    "characters": limits.CHARACTERS_PER_CAMPAIGN,
    "notes": 3 * limits.CHARACTERS_PER_CAMPAIGN + 2,
    "encounters": limits.ENCOUNTERS_PER_CAMPAIGN,
    "sessions": limits.SESSIONS_PER_CAMPAIGN,
    "portraits": limits.CHARACTERS_PER_CAMPAIGN,
    "journal": limits.CAMPAIGN_FILE_ENTRIES,
}
PARTS = ("format", "version", "campaign", *LISTS, "left_out")
Parts = msgspec.defstruct("Parts", [(name, Raw, Raw()) for name in PARTS])


class Pieces:
    def __init__(self, raw: bytes) -> None:
        raw, marked = EncodingDetector.strip_byte_order_mark(raw)
        try:
            utf_8 = raw.decode(marked).encode() if marked not in (None, "utf-8") else raw
            self._parts = msgspec.json.decode(utf_8, type=Parts)
        except UnicodeError:
            raise bad_file(NOT_UNICODE) from None
        except RecursionError:
            raise bad_file(TOO_DEEP) from None
        except msgspec.DecodeError as error:
            raise bad_file(_cause(utf_8, error)) from None
        self.version = A_CAMPAIGN.version_of({name: self.value(name) for name in PARTS[:2]})
        for name in PARTS:
            if not getattr(self._parts, name):
                raise bad_file(f"The file has no “{name}”.")

    def value(self, name: str) -> Any:
        return parsed(getattr(self._parts, name))

    def of(self, name: str) -> list[Raw]:
        """The objects in one of `LISTS`. They are counted before any is kept."""
        part, most, seen = getattr(self._parts, name), LISTS[name], count(1)

        class Counted(Struct):
            def __post_init__(self) -> None:
                if next(seen) > most:
                    raise ValueError

        try:
            msgspec.json.decode(part, type=list[Counted])
        except (msgspec.DecodeError, UnicodeError):
            raise bad_file(f"“{name}” must be a list of up to {most:,} objects.") from None
        return msgspec.json.decode(part, type=list[Raw])


NOT_UNICODE = "This file is not in UTF-8, so its names would be garbled. Save it as UTF-8."


def parsed(piece: Raw) -> Any:
    if len(piece) > limits.CAMPAIGN_PIECE_BYTES:
        most = limits.CAMPAIGN_PIECE_BYTES // limits.MB
        raise bad_file(f"One sheet, entry or other part of this file is over {most} MB.")
    try:
        text = str(piece, "utf-8")
    except UnicodeError:
        raise bad_file(NOT_UNICODE) from None
    return read_object(f'{{"":{text or "null"}}}', "file")[""]


def _cause(raw: bytes, error: msgspec.DecodeError) -> str:
    if not raw[:1_000].lstrip().startswith(b"{"):
        return f"{A_CAMPAIGN.foreign} Such a file begins with a curly bracket."
    if "truncated" in str(error):
        return "This file is cut short. Download or copy it again."
    return f"This is not whole, valid JSON. {error}."
