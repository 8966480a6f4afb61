"""Stand-ins for state that was not loaded. Taken for empty, it would be overwritten."""

from collections.abc import Iterable
from typing import Any, NoReturn

from rules.core.character import Character
from rules.core.table import Table


class NotLoaded(RuntimeError):
    """A mistake in our own code: an action or a page read more than it asked for."""


class UnloadedRows:
    def __init__(self, what: str) -> None:
        self.what = what

    def _refuse(self, *arguments: Any) -> NoReturn:
        raise NotLoaded(f"The {self.what} was not loaded.")

    __iter__ = __len__ = __getitem__ = __contains__ = _refuse


class SomeCharacters(dict[int, Character]):
    """Those at hand can be looked up and changed. Asking about the others raises."""

    def _refuse(self, *arguments: Any) -> NoReturn:
        raise NotLoaded("Not every character was loaded.")

    __missing__ = __iter__ = __len__ = keys = values = items = _refuse

    def __contains__(self, key: object) -> bool:
        return super().__contains__(key) or self._refuse()

    def get(self, key: int, default: Any = None) -> Any:
        return self[key]

    def __or__(self, changed: Any) -> Any:
        return SomeCharacters([*super().items(), *changed.items()])


NO_MENU: Any = UnloadedRows("menu")
NO_LADDER: Any = UnloadedRows("ladder")
NO_COMBATANTS: Any = UnloadedRows("fight")


def at_hand(table: Table) -> Iterable[Character]:
    """The characters that were loaded, be they all or some."""
    return dict.values(table.characters)


def is_whole(table: Table) -> bool:
    return not isinstance(table.characters, SomeCharacters)
