"""What follows a fight: rewards (GM book, pp. 87 and 93), loot, and clearing the stage."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.core import rows
from rules.core.character import Character
from rules.core.events import Kind
from rules.core.needs import require_not
from rules.core.party import ids_of, together
from rules.core.refusal import Refused, require
from rules.core.scene import Scene
from rules.core.table import Table
from rules.fights import fight
from rules.sheet import corrections, gear, purse


class Loot(NamedTuple):
    """All that one has of an item, and who gets it."""

    owner: int
    name: str
    to: int


def enemies(table: Table) -> list[Character]:
    return [one for one in table.took_part if one.enemy and not one.archived]


def beaten(table: Table) -> list[Character]:
    return [one for one in enemies(table) if not one.awake]


def victors(table: Table) -> list[Character]:
    return [one for one in table.took_part if not one.npc]


def coin_of(fallen: Sequence[Character]) -> int:
    return sum(max(0, one.hansatsu) for one in fallen)


def end_fight(
    table: Table,
    scene: Scene,
    characters: Sequence[Character] = (),
    experience: int = 0,
    ki: int = 0,
    coin: bool = False,
    gear: Sequence[Loot] = (),
    clear: bool = False,
) -> Table:
    """`characters` get the rewards and share the coin."""
    fallen, cleared = beaten(table), enemies(table) * clear
    table = scene.step(fight.end_fight)
    rewards = {"experience": experience, "ki": ki}
    if experience or ki:
        require(characters, "Choose who gets the rewards.")
    for key in ids_of(characters) * bool(experience or ki):
        table = table.with_characters(_reward(table.characters[key], scene, rewards))
    table = _strip(table, scene, fallen, characters, coin, gear)
    if cleared:
        table = together(table, scene, cleared, corrections.put_away)
    scene.title = "The fight ends"
    return table


def _reward(one: Character, scene: Scene, rewards: dict[str, int]) -> Character:
    if not one.on_the_clock:
        scene.remark(one, "Gets no reward, being out of play.", Kind.PASSED_OVER)
        return one
    for resource, amount in rewards.items():
        one = purse.receive(one, scene, resource, amount, "") if amount else one
    return one


def loot(
    table: Table,
    scene: Scene,
    body: Character,
    characters: Sequence[Character] = (),
    coin: bool = False,
    gear: Sequence[Loot] = (),
) -> Table:
    require_lootable(body)
    return _strip(table, scene, [body], characters, coin, gear)


def require_lootable(body: Character) -> None:
    require_not(body, not body.dead, "alive")
    carried = any(item.kind != "technique" for item in body.items)
    require(carried or body.hansatsu > 0, f"{body.name} has nothing left.", "Has nothing")


def _strip(
    table: Table,
    scene: Scene,
    fallen: Sequence[Character],
    sharers: Sequence[Character],
    coin: bool,
    handed: Sequence[Loot],
) -> Table:
    if coin and (amount := coin_of(fallen)):
        table = purse.share_out(table, scene, sharers, amount)
        purses = ((table.characters[one.id], one.hansatsu) for one in fallen if one.hansatsu > 0)
        table = table.with_characters(
            *(purse.part_with(one, scene, "hansatsu", had, "taken") for one, had in purses)
        )
    for owner_id, name, to in handed:
        owner = table.characters[owner_id]
        require(
            owner.dead or owner_id in {one.id for one in fallen},
            f"{owner.name} is neither dead nor a fallen enemy.",
        )
        if not (item := rows.named(owner.items, name)):
            raise Refused(f"{owner.name} has no “{name}”.")
        table = gear.hand_over(table, scene, owner, table.characters[to], item, item.quantity)
    return table
