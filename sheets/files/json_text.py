"""JSON from outside."""

import json
import re
from typing import Any

from sheets.errors import Invalid

# Escapes that can stand for what no database stores: NUL, and half of a surrogate pair.
SUSPECT = re.compile(r"\\u(?:0000|d[89a-f])", re.IGNORECASE)


def read_object(text: str, field: str) -> dict[str, Any]:
    try:
        value = json.loads(text)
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
    except (ValueError, RecursionError):
        raise Invalid(
            {field: ["This JSON is nested too deep, or has too long a number."]}
        ) from None
    if not isinstance(value, dict):
        raise Invalid({field: ["This must be a JSON object, in curly brackets."]})
    return value
