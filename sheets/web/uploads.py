"""Which views take a file, and so a larger body than the others."""

from collections.abc import Callable, Mapping
from typing import Any

from sheets.actions.catalog import action_behind
from sheets.limits import BODY_BYTES, UPLOAD_BYTES
from sheets.web.lanes import View, heavy


def upload_of(most_bytes: int) -> Callable[[View], View]:
    def mark(view: View) -> View:
        vars(view)["upload"] = most_bytes
        return heavy(view)

    return mark


def upload(view: View) -> View:
    return upload_of(UPLOAD_BYTES)(view)


def room_for_a_body(view: Callable[..., Any], path: Mapping[str, Any]) -> int:
    return vars(view).get("upload", UPLOAD_BYTES) if takes_a_file(view, path) else BODY_BYTES


def takes_a_file(view: Callable[..., Any], path: Mapping[str, Any]) -> bool:
    """A view marked `upload` does, and so does that of an action whose form has a file."""
    if action := action_behind(path.get("name", "")):
        return action.takes_a_file
    return "upload" in vars(view)
