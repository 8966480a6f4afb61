"""Plain text as Discord's messages, in which none of it is taken for markup."""

import re
from bisect import bisect_right
from itertools import takewhile
from operator import eq
from typing import Any, NamedTuple

LONGEST = 2_000
SUPPRESS_EMBEDS = 4
# A colon begins a link or an emoji. A dash, a plus or a number's dot begins a list.
_MARKUP = re.compile(r"[\\`*_~|<>\[\]#]|:(?=[^\s\d]|\w+:)")
_LIST = re.compile(r"^( *(?:\d+(?=\.))?)([-+.])", re.MULTILINE)


class Message(NamedTuple):
    content: str
    told: str  # of the text, once this has been sent
    last: bool

    def as_json(self) -> dict[str, Any]:
        return {
            "content": self.content,
            "allowed_mentions": {"parse": []},
            "flags": SUPPRESS_EMBEDS,
        }


def next_message(text: str, told: str) -> Message | None:
    """It goes on from what was `told`, or from a sentence that has since been corrected."""
    start = len(told)
    if not text.startswith(told):
        alike = sum(takewhile(bool, map(eq, told, text)))
        start = max(text.rfind(end, 0, alike) for end in ".\n") + 1
    if not text[start:].strip():
        return None

    def content(end: int) -> str:
        escaped = _LIST.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text[start:end].strip()))
        heading, newline, rest = escaped.partition("\n")
        return escaped if start else f"**{heading}**{newline}{rest}"

    ends = range(start + 1, min(len(text), start + LONGEST) + 1)
    end = start + bisect_right(ends, LONGEST, key=lambda end: _length(content(end)))
    if end < len(text):
        end = _last_break(text, (start + end) // 2, end)
    return Message(content(end), text[:end], end == len(text))


def _length(text: str) -> int:
    """An emoji counts as two, to be on the safe side of however Discord counts."""
    return len(text.encode("utf-16-le")) // 2


def _last_break(text: str, start: int, end: int) -> int:
    """After a paragraph, or else a sentence, or else a word."""
    for gap in ("\n", ". ", " "):
        if (found := text.rfind(gap, start, end)) >= 0:
            return found + len(gap)
    return end
