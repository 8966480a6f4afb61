"""Most of a page is as it was a moment ago, and drawing it is most of what a page costs."""

from collections.abc import Callable, Hashable
from typing import Any

from markupsafe import Markup

LONGEST_KEPT = 3_000


def _as_it_is(argument: Any) -> Hashable:
    return argument  # type: ignore[no-any-return]


def remembered(
    macro: Callable[..., Markup], key: Callable[[Any], Hashable] = _as_it_is, most_kept: int = 6_000
) -> Callable[..., Markup]:
    """For a macro that reads nothing but its arguments. `key` stands in for the first of them."""
    drawn: dict[Hashable, Markup] = {}

    def draw(first: Any, *rest: Hashable, **named: Hashable) -> Markup:
        asked = key(first), rest, *named.items()
        html = drawn.get(asked)
        if html is None:
            html = macro(first, *rest, **named)
            if len(drawn) >= most_kept:
                drawn.clear()
            if len(html) <= LONGEST_KEPT:
                drawn[asked] = html
        return html

    return draw
