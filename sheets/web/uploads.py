"""Which views take a file, and so a larger body than the others."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from sheets.actions.catalog import action_behind
from sheets.forms.fields import UploadField

View = TypeVar("View", bound=Callable[..., Any])


def upload(view: View) -> View:
    vars(view)["upload"] = True
    return view


def takes_a_file(view: Callable[..., Any], path: Mapping[str, Any]) -> bool:
    """A view marked `upload` does, and so does that of an action whose form has a file."""
    if action := action_behind(path.get("name", "")):
        return any(isinstance(one, UploadField) for one in action.form.base_fields.values())
    return "upload" in vars(view)
