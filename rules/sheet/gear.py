"""Gear, weapons, techniques, armor, and food and drink in the pack."""

from dataclasses import replace

from rules.body.alcohol import swallow
from rules.body.food import digest, savor
from rules.body.market import pay_for, require_appetite
from rules.core import rows
from rules.core.belongings import PROVISIONS, FavoriteFood, Item
from rules.core.character import Character
from rules.core.limits import ITEM, MOST_ITEMS
from rules.core.menu import MenuItem
from rules.core.needs import require_awake, require_living
from rules.core.refusal import require
from rules.core.scene import Scene
from rules.core.table import Table
from rules.sheet.purse import known_as, require_someone_else, spend


def add_item(character: Character, scene: Scene, item: Item) -> Character:
    require_living(character)
    return scene.tell(_stow(character, item), f"Adds {_counted(item, item.quantity)}.")


def edit_item(character: Character, scene: Scene, item: Item) -> Character:
    require_living(character)
    return scene.tell(_keep(character, item), f"Corrected: {item.name}.")


def drop_item(
    character: Character, scene: Scene, item: Item, quantity: int | None = None
) -> Character:
    """With no quantity, all of it."""
    require_living(character)
    quantity = quantity or item.quantity
    return scene.tell(_take_out(character, item, quantity), f"Drops {_counted(item, quantity)}.")


def wear(character: Character, scene: Scene, item: Item, worn: bool) -> Character:
    require_living(character)
    require(item.kind == "armor", f"{item.name} is not armor.")
    text = f"{'Puts on' if worn else 'Takes off'} {item.name}."
    return scene.tell(_keep(character, replace(item, worn=worn)), text)


def give_item(
    table: Table, scene: Scene, giver: Character, to: Character, item: Item, quantity: int = 1
) -> Table:
    require_living(giver)
    require_living(to)
    require_someone_else(giver, to)
    require(item.kind != "technique", "A technique cannot be handed over.")
    giver = _take_out(giver, item, quantity)
    to = _stow(to, replace(item, slot=0, quantity=quantity, worn=False))
    return table.with_characters(
        scene.tell(giver, f"Hands {_counted(item, quantity)} to {known_as(to)}."),
        scene.tell(to, f"Gets {_counted(item, quantity)} from {known_as(giver)}."),
    )


def buy(
    character: Character, scene: Scene, goods: MenuItem | FavoriteFood, quantity: int = 1
) -> Character:
    character = pay_for(character, scene, goods, quantity=quantity)
    if isinstance(goods, FavoriteFood):
        item = Item(name=goods.name, kind="favorite", hea=goods.number, quantity=quantity)
    else:
        item = Item(
            name=goods.name,
            kind=goods.kind,
            quantity=quantity,
            hea=goods.hea,
            tolerance_sides=goods.tolerance_sides,
            tolerance_bonus=goods.tolerance_bonus,
        )
    # The menu has no weights or notes, so more of the same takes those already written.
    if twin := rows.named(character.items, item.name):
        item = replace(item, weight=twin.weight, note=twin.note)
    return scene.tell(_stow(character, item), f"Buys {_counted(item, quantity)} to carry.")


def use_item(character: Character, scene: Scene, item: Item) -> Character:
    scene.title = item.name
    if item.kind == "technique":
        return use_technique(character, scene, item)
    require(item.kind in PROVISIONS, f"{item.name} is not food, drink or a technique.")
    require_appetite(character)
    character = _take_out(character, item, 1)
    if item.kind == "drink":
        return swallow(character, scene, item)
    return (savor if item.kind == "favorite" else digest)(character, scene, item.hea)


def use_technique(character: Character, scene: Scene, technique: Item) -> Character:
    require_awake(character)
    if not technique.ki_cost:
        return scene.tell(character, f"Uses {technique.name}.")
    return spend(character, scene, "ki", technique.ki_cost, technique.name)


def _stow(character: Character, item: Item) -> Character:
    """More of what is already in the pack joins that pile."""
    twin = rows.named(character.items, item.name)
    if twin and twin == replace(
        item, slot=twin.slot, name=twin.name, quantity=twin.quantity, worn=twin.worn
    ):
        item, most = replace(twin, quantity=twin.quantity + item.quantity), ITEM["quantity"][1]
        require(item.quantity <= most, f"A pack holds {most:,} of one thing.")
    else:
        require(not twin, f"{character.name} has a different {item.name}. Rename one of them.")
    return _keep(character, item)


def _keep(character: Character, item: Item) -> Character:
    return replace(character, items=rows.put_named(character.items, item, MOST_ITEMS, "items"))


def _take_out(character: Character, item: Item, quantity: int) -> Character:
    require(
        quantity <= item.quantity, f"{character.name} has only {_counted(item, item.quantity)}."
    )
    if quantity == item.quantity:
        return replace(character, items=rows.without(character.items, item))
    return _keep(character, replace(item, quantity=item.quantity - quantity))


def _counted(item: Item, quantity: int) -> str:
    return f"{quantity} × {item.name}"
