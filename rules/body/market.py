"""Buying food and drink, and what the GM puts on sale."""

from dataclasses import replace

from rules.core import rows
from rules.core.belongings import FavoriteFood
from rules.core.character import Character
from rules.core.limits import MOST_MENU_ITEMS
from rules.core.menu import MenuItem
from rules.core.needs import require_awake, require_out_of_hospital
from rules.core.refusal import require
from rules.core.scene import Scene
from rules.core.table import Table


def require_appetite(character: Character) -> None:
    require_awake(character)
    require_out_of_hospital(character)


def pay_for(
    character: Character,
    scene: Scene,
    goods: MenuItem | FavoriteFood,
    free: bool = False,
    quantity: int = 1,
) -> Character:
    require_appetite(character)
    scene.title = goods.name
    if free:
        return character
    require(scene.table.market, "There is no market here.", "No market")
    require(goods.on_sale, f"{goods.name} is not on sale here.", "Not on sale")
    price = goods.price * quantity
    require(
        price <= max(0, character.hansatsu),
        f"{goods.name} costs {price:,} Hansatsu, and {character.name} has {character.hansatsu:,}.",
        "Too little money",
    )
    return replace(character, hansatsu=character.hansatsu - price)


def set_market(table: Table, scene: Scene, market: bool) -> Table:
    scene.title = "The market opens" if market else "The market closes"
    return replace(table, market=market)


def put_on_menu(table: Table, scene: Scene, item: MenuItem) -> Table:
    was = next((one for one in table.menu if one.slot == item.slot), item)
    if replace(item, on_sale=was.on_sale) != was:  # with the GM's numbers, it is no sample of ours
        item = replace(item, sample=False)
    scene.announce(f"{item.name} is on the menu{'' if item.on_sale else ', but not on sale'}.")
    return replace(table, menu=rows.put_named(table.menu, item, MOST_MENU_ITEMS, "menu items"))


def take_off_menu(table: Table, scene: Scene, item: MenuItem) -> Table:
    scene.announce(f"{item.name} is off the menu.")
    return replace(table, menu=rows.without(table.menu, item))
