"""Gear, weapons, techniques, armor, and food and drink in the pack."""

import re
from itertools import count

from rules.body.alcohol import swallow
from rules.body.food import digest, savor
from rules.body.market import pay_for, require_appetite
from rules.core import rows
from rules.core.belongings import PROVISIONS, FavoriteFood, Item
from rules.core.character import Character
from rules.core.frozen import replace
from rules.core.limits import ITEM, MOST_ITEMS, NAME_LENGTH
from rules.core.menu import MenuItem
from rules.core.needs import require_awake, require_living
from rules.core.refusal import require
from rules.core.scene import Scene
from rules.core.table import Table
from rules.core.words import folded
from rules.sheet.purse import known_as, require_a_giver, require_someone_else, spend

DRINK_WEIGHT = 1  # in tenths (GM book, p. 124)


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
    require(item.wearable, f"{item.name} is not armor, and keeps off no weather.")
    text = f"{'Puts on' if worn else 'Takes off'} {item.name}."
    return scene.tell(_keep(character, replace(item, worn=worn)), text)


def give_item(
    table: Table,
    scene: Scene,
    giver: Character,
    to: Character,
    item: Item,
    quantity: int = 1,
    by_gm: bool = False,
) -> Table:
    require_a_giver(giver, by_gm)
    return hand_over(table, scene, giver, to, item, quantity)


def hand_over(
    table: Table, scene: Scene, giver: Character, to: Character, item: Item, quantity: int
) -> Table:
    require_living(to)
    require_someone_else(giver, to)
    require(item.kind != "technique", "A technique cannot be handed over.")
    giver, verb = _take_out(giver, item, quantity), "Hands" if giver.awake else "Loses"
    to = _stow(to, replace(item, slot=0, quantity=quantity, worn=False))
    return table.with_characters(
        scene.tell(giver, f"{verb} {_counted(item, quantity)} to {known_as(to)}."),
        scene.tell(to, f"Gets {_counted(item, quantity)} from {known_as(giver)}."),
    )


def buy(
    character: Character,
    scene: Scene,
    goods: MenuItem | FavoriteFood,
    quantity: int = 1,
    free: bool = False,
) -> Character:
    character = pay_for(character, scene, goods, free, quantity)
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
            weight=DRINK_WEIGHT if goods.kind == "drink" else 0,
        )
    # The menu has no weights or notes, so more of the same takes those already written.
    for twin in _namesakes(character, item):
        if _alike(
            twin, written := replace(item, weight=twin.weight or item.weight, note=twin.note)
        ):
            item = written
    text = f"{'Gets' if free else 'Buys'} {_counted(item, quantity)} to carry."
    return scene.tell(_stow(character, item), text)


def use_item(character: Character, scene: Scene, item: Item) -> Character:
    scene.title = item.name
    if item.kind == "technique":
        return use_technique(character, scene, item)
    require(item.kind in PROVISIONS, f"{item.name} is not food, drink or a technique.")
    require_appetite(character)
    character = _take_out(character, item, 1)
    if item.kind == "drink":
        return swallow(character, scene, item)
    if item.kind == "dish":
        return digest(character, scene, item.hea)
    name = _plain_name(item)
    if favorite := rows.named(character.favorite_foods, name):
        return savor(character, scene, favorite.number)
    dish = rows.named((one for one in scene.table.menu if one.kind == "dish"), name)
    return digest(character, scene, (dish or item).hea)


def wares(character: Character, table: Table) -> list[MenuItem | FavoriteFood]:
    """What can be bought to carry. A favorite is told apart from the menu's dish of its name."""
    favorites = (
        replace(food, name=_suffixed(food.name, "favorite"))
        if rows.named(table.menu, food.name)
        else food
        for food in character.favorite_foods
    )
    return [*favorites, *table.menu]


def use_technique(character: Character, scene: Scene, technique: Item) -> Character:
    require_awake(character)
    if not technique.ki_cost:
        return scene.tell(character, f"Uses {technique.name}.")
    return spend(character, scene, "ki", technique.ki_cost, technique.name)


def throw(character: Character, scene: Scene, weapon: Item) -> Character:
    left = f"has {weapon.quantity - 1:,} left" if weapon.quantity > 1 else "has no more"
    return scene.tell(_take_out(character, weapon, 1), f"Throws {weapon.name}, and {left}.")


def _stow(character: Character, item: Item) -> Character:
    """More of what is in the pack joins that pile. A namesake that differs gets a number."""
    for twin in _namesakes(character, item):
        # A number that was typed on purpose keeps its own pile.
        meant = item.name == _unnumbered(item.name) or folded(item.name) == folded(twin.name)
        if meant and _alike(twin, item):
            pile, most = replace(twin, quantity=twin.quantity + item.quantity), ITEM["quantity"][1]
            require(pile.quantity <= most, f"A pack holds {most:,} of one thing.")
            return _keep(character, pile)
    taken = {folded(one.name) for one in character.items}
    if folded(item.name) in taken:
        numbered = (_suffixed(_unnumbered(item.name), number) for number in count(2))
        item = replace(item, name=next(name for name in numbered if folded(name) not in taken))
    return _keep(character, item)


def _namesakes(character: Character, item: Item) -> list[Item]:
    name = folded(_unnumbered(item.name))
    return [one for one in character.items if folded(_unnumbered(one.name)) == name]


def _alike(twin: Item, item: Item) -> bool:
    return twin == replace(
        item, slot=twin.slot, name=twin.name, quantity=twin.quantity, worn=twin.worn
    )


def _suffixed(name: str, suffix: object) -> str:
    return f"{name[: NAME_LENGTH - len(f' ({suffix})')]} ({suffix})"


def _unnumbered(name: str) -> str:
    return re.sub(r" \(\d+\)$", "", name)


def _plain_name(item: Item) -> str:
    return _unnumbered(item.name).removesuffix(" (favorite)")


def _keep(character: Character, item: Item) -> Character:
    item = replace(item, worn=item.worn and item.wearable)
    return replace(character, items=rows.put_named(character.items, item, MOST_ITEMS, "items"))


def _take_out(character: Character, item: Item, quantity: int) -> Character:
    require(
        quantity <= item.quantity, f"{character.name} has only {_counted(item, item.quantity)}."
    )
    if quantity == item.quantity:
        return replace(character, items=rows.without(character.items, item))
    return _keep(character, replace(item, quantity=item.quantity - quantity))


def _counted(item: Item, quantity: int) -> str:
    return f"{quantity:,} × {item.name}"
