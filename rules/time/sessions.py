"""What the journal says of an evening's play, beyond the rules."""

from collections.abc import Sequence

from rules.core.character import Character
from rules.core.events import Kind, Readers
from rules.core.party import together
from rules.core.refusal import require
from rules.core.scene import Scene
from rules.core.table import Table
from rules.sheet import purse


def add_to_the_story(table: Table, scene: Scene, text: str, secret: bool = False) -> Table:
    scene.title = "Story, in secret" if secret else "Story"
    scene.announce(text, *((Kind.SECRET, Readers.GM) if secret else (Kind.STORY, Readers.ALL)))
    return table


def open_a_session(table: Table, scene: Scene) -> Table:
    """It is on each sheet, where it brings what went before."""
    scene.announce("The session begins.", Kind.SESSION_BEGAN)
    for one in table.party:
        if not one.npc:
            scene.remark(one, "Joins the session.", Kind.SESSION_BEGAN)
    return table


def close_a_session(table: Table, scene: Scene) -> Table:
    """Its entry only marks the place."""
    return table


def award(table: Table, scene: Scene, characters: Sequence[Character], **amounts: int) -> Table:
    require(characters, "Choose who gets the awards.")
    for resource, amount in amounts.items():
        if amount:
            table = together(table, scene, characters, purse.gain, resource, amount)
    return table
