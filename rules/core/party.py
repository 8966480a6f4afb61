"""One action for several characters at once."""

from collections.abc import Callable, Iterable

from rules.core.character import Character
from rules.core.refusal import Refused, require
from rules.core.scene import Scene
from rules.core.table import Table


def together(
    table: Table,
    scene: Scene,
    characters: Iterable[Character],
    rule: Callable[[Character], Character],
) -> Table:
    """Those who cannot take part are named with the reason, and the rest go ahead.

    A rule used here must refuse before it rolls or tells anything.
    """
    done, reasons = [], []
    for character in sorted(characters, key=lambda character: character.id):
        try:
            done.append(rule(character))
        except Refused as refusal:
            reasons.append(refusal.message)
            scene.remark(character, f"Left out. {refusal.message}")
    require(done, " ".join(dict.fromkeys(reasons)) or "Choose at least one character.")
    return table.with_characters(*done)
