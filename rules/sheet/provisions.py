"""The party's food and drink: out of the pack, laid in for the road, or stood as a round."""

from collections.abc import Callable, Sequence
from functools import partial

from rules.body import alcohol, food
from rules.body.market import pay_for, require_appetite
from rules.core.belongings import FOODS, Item
from rules.core.character import Character
from rules.core.events import Kind
from rules.core.menu import MenuItem
from rules.core.needs import require_living
from rules.core.party import together
from rules.core.refusal import Refused, require
from rules.core.scene import Scene, refusal_of
from rules.core.table import Table
from rules.core.words import count
from rules.sheet import gear


def oldest_food(character: Character) -> Item | None:
    return next((item for item in character.items if item.kind in FOODS), None)


def meals_in_pack(character: Character) -> int:
    return sum(item.quantity for item in character.items if item.kind in FOODS)


def eat_from_pack(character: Character, scene: Scene) -> Character:
    return _consume(character, scene, oldest_food(character), "food")


def drink_from_pack(character: Character, scene: Scene) -> Character:
    oldest = next((item for item in character.items if item.kind == "drink"), None)
    return _consume(character, scene, oldest, "drink")


def _consume(character: Character, scene: Scene, item: Item | None, what: str) -> Character:
    require_appetite(character)
    if not item:
        raise Refused(f"{character.name} has no {what} in the pack.", f"No {what} in the pack")
    character = gear.use_item(scene.tell(character, f"Takes out {item.name}."), scene, item)
    scene.title = f"{what.capitalize()} from the pack"
    return character


def round_of_drinks(
    table: Table,
    scene: Scene,
    characters: Sequence[Character],
    cup: MenuItem,
    free: bool = False,
    payer: Character | None = None,
) -> Table:
    order = partial(alcohol.drink, cup=cup)
    return _serve(table, scene, characters, cup, order, free, payer)


def shared_meal(
    table: Table,
    scene: Scene,
    characters: Sequence[Character],
    dish: MenuItem,
    free: bool = False,
    payer: Character | None = None,
) -> Table:
    return _serve(table, scene, characters, dish, partial(food.eat, dish=dish), free, payer)


def stock_up(
    table: Table,
    scene: Scene,
    characters: Sequence[Character],
    dish: MenuItem,
    days: int,
    free: bool = False,
    payer: Character | None = None,
) -> Table:
    """Each gets what their pack lacks of one meal a day."""

    def lacking(one: Character) -> int:
        return days - meals_in_pack(one)

    def order(one: Character, scene: Scene, free: bool) -> Character:
        require_living(one)
        enough = f"{one.name} has food for {count(days, 'day')} already."
        require(lacking(one) > 0, enough, "Has enough")
        return gear.buy(one, scene, dish, lacking(one), free=free)

    table = _serve(table, scene, characters, dish, order, free, payer, lacking)
    scene.title = f"Food for {count(days, 'day')}"
    return table


def _serve(
    table: Table,
    scene: Scene,
    characters: Sequence[Character],
    goods: MenuItem,
    order: Callable[..., Character],
    free: bool,
    payer: Character | None,
    helpings: Callable[[Character], int] = lambda one: 1,
) -> Table:
    """A `payer` pays at the start, and only for those who can be served."""
    if payer and not free:
        able = (one for one in characters if not refusal_of(table, partial(order, one, free=True)))
        quantity = sum(map(helpings, able))
        payer = pay_for(payer, scene, goods, quantity=quantity)
        bill = f"Pays {goods.price * quantity:,} Hansatsu for {quantity:,} × {goods.name}."
        table = table.with_characters(scene.tell(payer, bill, Kind.SPENT))
    return together(table, scene, characters, order, free=free or payer is not None)
