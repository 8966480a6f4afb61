"""A changed copy of frozen state."""

from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from dataclasses import replace as replace
else:

    def replace(state: Any, /, **changes: Any) -> Any:
        """As `dataclasses.replace`, which takes ten times as long over a character's 50 fields."""
        kind = type(state)
        if not changes.keys() <= kind.__dataclass_fields__.keys():
            raise TypeError(f"{kind.__name__} lacks one of {list(changes)}.")
        copy, values = object.__new__(kind), state.__dict__ | changes
        object.__setattr__(copy, "__dict__", values)
        for name in _worked_out(kind):
            values.pop(name, None)
        return copy


@cache
def _worked_out(kind: type) -> list[str]:
    return [name for name in dir(kind) if isinstance(getattr(kind, name), cached_property)]
