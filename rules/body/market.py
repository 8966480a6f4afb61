"""Buying food and drink, and what the GM puts on sale."""

from rules.core import rows
from rules.core.belongings import FavoriteFood
from rules.core.character import Character
from rules.core.frozen import replace
from rules.core.limits import MOST_MENU_ITEMS
from rules.core.menu import MenuItem, tolerance_text
from rules.core.needs import require_awake, require_out_of_hospital
from rules.core.refusal import require
from rules.core.scene import Scene
from rules.core.table import Table
from rules.core.words import listing


def require_appetite(character: Character) -> None:
    require_awake(character)
    require_out_of_hospital(character)


def require_market(table: Table) -> None:
    require(table.market, "There is no market here.", "No market")


def can_buy(character: Character, goods: MenuItem | FavoriteFood, quantity: int = 1) -> bool:
    return goods.on_sale and goods.price * quantity <= max(0, character.hansatsu)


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
    require_market(scene.table)
    require(goods.on_sale, f"{goods.name} is not on sale here.", "Not on sale")
    price = goods.price * quantity
    require(
        can_buy(character, goods, quantity),
        f"{goods.name} costs {price:,} Hansatsu, and {character.name} has {character.hansatsu:,}.",
        "Too little money",
    )
    return replace(character, hansatsu=character.hansatsu - price)


def set_market(table: Table, scene: Scene, market: bool) -> Table:
    scene.title = "The market opens" if market else "The market closes"
    return replace(table, market=market)


def put_on_menu(table: Table, scene: Scene, item: MenuItem) -> Table:
    was = next((one for one in table.menu if one.slot == item.slot), None)
    if not was:
        scene.announce(f"{item.name} is on the menu: {listing(_terms(item)[1:])}.")
    elif news := [term for term in _terms(item) if term not in _terms(was)]:
        scene.announce(f"{was.name} is now {listing(news)}.")
    if was and replace(item, on_sale=was.on_sale) != was:  # then it is no sample of ours
        item = replace(item, sample=False)
    return replace(table, menu=rows.put_named(table.menu, item, MOST_MENU_ITEMS, "menu items"))


def _terms(item: MenuItem) -> list[str]:
    strength = tolerance_text(item.tolerance_sides, item.tolerance_bonus, "without alcohol")
    return [
        f"called {item.name}",
        f"good for {item.hea:,} HEA" if item.kind == "dish" else strength,
        f"{item.price:,} Hansatsu",
        "on sale" if item.on_sale else "not on sale",
    ]


def take_off_menu(table: Table, scene: Scene, item: MenuItem) -> Table:
    scene.announce(f"{item.name} is off the menu.")
    return replace(table, menu=rows.without(table.menu, item))
