"""Marks for the views that must not run among the taps and the pages."""

from collections.abc import Callable
from typing import Any, TypeVar

View = TypeVar("View", bound=Callable[..., Any])


def heavy(view: View) -> View:
    """Its work grows with what is stored or sent: an export, an import, a picture, a forecast."""
    vars(view)["lane"] = "heavy"
    return view


def heavy_with_words(view: View) -> View:
    """Only when it is given words to find, in `q`."""
    vars(view)["lane"] = "searching"
    return view


def hashes_a_password(view: View) -> View:
    vars(view)["lane"] = "passwords"
    return view
