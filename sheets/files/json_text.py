"""JSON from outside."""

from typing import Any

import orjson

from sheets.errors import Invalid
from sheets.limits import JSON_CONTAINERS, JSON_VALUES

TOO_DEEP = "This JSON is nested too deep."
BROKEN = "The text holds a NUL or a broken character."
TOO_MANY = (
    f"This JSON holds more than {JSON_CONTAINERS:,} lists and objects, or {JSON_VALUES:,} values. "
    "Send less: in a character's file, shorten the history."
)


def read_object(text: str, field: str) -> dict[str, Any]:
    # Parsed, a value takes up to thirty times the room of its text, so they are counted first.
    if sum(map(text.count, "[{")) > JSON_CONTAINERS or sum(map(text.count, ",:")) > JSON_VALUES:
        raise Invalid({field: [TOO_MANY]})
    try:
        value = orjson.loads(text)
        # It writes no more than 254 levels, which the code that hashes or prints a value can take.
        plain = orjson.dumps(value)
    except orjson.JSONDecodeError as error:
        raise Invalid({field: [_cause(text, error)]}) from None
    except orjson.JSONEncodeError:
        raise Invalid({field: [TOO_DEEP]}) from None
    if b"\\u0000" in plain and b"\\u0000" in plain.replace(b"\\\\", b""):  # no database stores it
        raise Invalid({field: [BROKEN]})
    if not isinstance(value, dict):
        raise Invalid({field: ["This must be a JSON object, in curly brackets."]})
    return value


def _cause(text: str, error: orjson.JSONDecodeError) -> str:
    if "surrogate" in error.msg:
        return BROKEN
    if "depth" in error.msg or "recursion" in error.msg:
        return TOO_DEEP
    if "infinity" in error.msg:
        return "This JSON has too long a number."
    cut_short = text.lstrip().startswith("{") and not text.rstrip().endswith("}")
    cause = "It is cut short" if cut_short else f"See line {error.lineno}, column {error.colno}"
    return f"This is not whole, valid JSON. {cause}."
