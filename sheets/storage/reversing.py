"""Turning recorded changes round, against the state as it is now."""

from typing import Any

from rules.core.refusal import require
from sheets.storage.saving import Changes
from sheets.storage.shapes import Shape

CHANGED_SINCE = "What this changed has been changed again since, so it cannot be put back."
# A date follows the clock when that is turned back.
FOLLOWS_THE_CLOCK = "started_hour"


def reverse(shape: Shape, state: Any, changes: Changes) -> Changes:
    """Each value goes back only if it is still the recorded "after". Nothing else is touched."""
    now, rows = shape.by_key(state), {}
    back: Changes = {}
    for key, (before, after) in changes.items():
        name, _, slot = key.partition(".")
        if not slot:
            require(key in now and now[key] == after, CHANGED_SINCE)
            back[key] = [after, before]
            continue
        require(name in shape.lists, CHANGED_SINCE)
        if name not in rows:
            rows[name] = {row.slot: row for row in getattr(state, name)}
        row = rows[name].get(int(slot))
        row = row and shape.lists[name].by_key(row)
        back[key] = [row, _row_before(row, before, after)]
    return back


def _row_before(row: Any, before: Any, after: Any) -> Any:
    require(bool(row) == bool(after), CHANGED_SINCE)
    if not after:
        return before
    changed = [key for key in after if not before or before[key] != after[key]]
    unmoved = (key == FOLLOWS_THE_CLOCK or row.get(key) == after[key] for key in changed)
    require(all(unmoved), CHANGED_SINCE)
    return before and row | {key: before[key] for key in changed}
