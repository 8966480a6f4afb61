"""Keeping a name in Hebrew or Arabic from turning the sentence around it."""

import re

_LETTER = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff"
_RIGHT_TO_LEFT = re.compile(f"[{_LETTER}]+(?:[ '-]+[{_LETTER}]+)*")
_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")


def isolated(text: str) -> str:
    if text.isascii():
        return text
    return _RIGHT_TO_LEFT.sub("\u2068\\g<0>\u2069", _OVERRIDES.sub("", text))
