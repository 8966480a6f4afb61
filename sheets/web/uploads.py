"""Which views take a file, and so a larger body than the others."""

from collections.abc import Callable, Mapping
from typing import Any

from sheets.actions.catalog import action_behind
from sheets.web.lanes import View, heavy


def upload(view: View) -> View:
    vars(view)["upload"] = True
    return heavy(view)


def takes_a_file(view: Callable[..., Any], path: Mapping[str, Any]) -> bool:
    """A view marked `upload` does, and so does that of an action whose form has a file."""
    if action := action_behind(path.get("name", "")):
        return action.takes_a_file
    return "upload" in vars(view)
