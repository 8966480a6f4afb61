"""JSON from outside."""

import json
import re
from typing import Any

from sheets.errors import Invalid
from sheets.limits import JSON_CONTAINERS, JSON_DEPTH, JSON_VALUES

# Escapes that can stand for what no database stores: NUL, and half of a surrogate pair.
SUSPECT = re.compile(r"\\u(?:0000|d[89a-f])", re.IGNORECASE)
TOO_DEEP = f"This JSON is nested too deep. The most is {JSON_DEPTH} levels."
TOO_MANY = (
    f"This JSON holds more than {JSON_CONTAINERS:,} lists and objects, or {JSON_VALUES:,} values. "
    "Send less: in a character's file, shorten the history."
)


def read_object(text: str, field: str) -> dict[str, Any]:
    # Parsed, a value takes up to thirty times the room of its text, so they are counted first.
    if sum(map(text.count, "[{")) > JSON_CONTAINERS or sum(map(text.count, ",:")) > JSON_VALUES:
        raise Invalid({field: [TOO_MANY]})
    try:
        value = json.loads(text)
        if _is_too_deep(value):
            raise RecursionError
        if SUSPECT.search(text):
            plain = json.dumps(value, ensure_ascii=False).encode()
            if b"\\u0000" in plain.replace(b"\\\\", b""):
                raise UnicodeError
    except json.JSONDecodeError as error:
        cut_short = text.lstrip().startswith("{") and not text.rstrip().endswith("}")
        cause = "It is cut short" if cut_short else f"See line {error.lineno}, column {error.colno}"
        raise Invalid({field: [f"This is not whole, valid JSON. {cause}."]}) from None
    except UnicodeError:
        raise Invalid({field: ["The text holds a NUL or a broken character."]}) from None
    except RecursionError:
        raise Invalid({field: [TOO_DEEP]}) from None
    except ValueError:
        raise Invalid({field: ["This JSON has too long a number."]}) from None
    if not isinstance(value, dict):
        raise Invalid({field: ["This must be a JSON object, in curly brackets."]})
    return value


def _is_too_deep(value: Any) -> bool:
    """The parser takes more levels than the code that later hashes or prints a value."""
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(JSON_DEPTH):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if type(outer) is dict else outer)
            if type(inner) in (dict, list)
        ]
    return bool(level)
