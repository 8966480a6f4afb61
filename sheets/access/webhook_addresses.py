"""Which addresses the server may call."""

import re
from collections.abc import Iterable

# Narrower than any parser's idea of an address, so that no two can read one differently: it has
# no user, backslash, escape or fragment, and no step of its path begins with a dot.
_PLAIN = re.compile(
    r"https?://(?:[a-z0-9.-]+|\[[0-9a-f:]+\])(?::[0-9]{1,5})?"
    r"(?:/[\w~-][\w.~-]*)*/?(?:\?[\w=&-]*)?",
    re.ASCII,
)


def as_a_prefix(text: str) -> str | None:
    """It ends beyond its host's name, or a longer name would begin with it too."""
    if text.count("/") > 2:
        return text if _PLAIN.fullmatch(text) else None
    any_port = text.endswith(":")
    whole = f"{text}1/" if any_port else f"{text}/"
    return (text if any_port else whole) if _PLAIN.fullmatch(whole) else None


def may_call(url: str, prefixes: Iterable[str]) -> bool:
    return bool(_PLAIN.fullmatch(url)) and url.startswith(tuple(prefixes))
