"""A character's rule as a step for the table: for one of them, or for several at once."""

from collections.abc import Callable, Iterable
from typing import Concatenate

from rules.core.character import Character
from rules.core.events import Kind
from rules.core.refusal import Refused, require
from rules.core.scene import P, Scene
from rules.core.table import Table


def for_one(
    table: Table,
    scene: Scene,
    character_id: int,
    rule: Callable[Concatenate[Character, Scene, P], Character],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> Table:
    return table.with_characters(rule(table.characters[character_id], scene, *args, **kwargs))


def ids_of(characters: Iterable[Character]) -> list[int]:
    """Oldest sheet first, which is the order in which they roll."""
    return sorted({one.id for one in characters})


def together(
    table: Table,
    scene: Scene,
    characters: Iterable[Character],
    rule: Callable[Concatenate[Character, Scene, P], Character],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> Table:
    """Those who cannot take part are named with the reason, and the rest go ahead.

    A rule used here must refuse before it rolls or tells anything.
    """
    done, reasons = [], []
    for key in ids_of(characters):
        try:
            done.append(rule(table.characters[key], scene, *args, **kwargs))
        except Refused as refusal:
            reasons.append(refusal.message)
            scene.remark(table.characters[key], f"Left out. {refusal.message}", Kind.PASSED_OVER)
    require(done, " ".join(dict.fromkeys(reasons)) or "Choose at least one character.")
    return table.with_characters(*done)
