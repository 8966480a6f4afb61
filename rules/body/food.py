"""Food and favorite food (Player book, p. 64)."""

from rules.body.market import pay_for
from rules.body.recovery import regain
from rules.core import rows
from rules.core.belongings import FavoriteFood
from rules.core.character import Character
from rules.core.frozen import replace
from rules.core.limits import MOST_FAVORITE_FOODS, WITHHELD_FOODS_TEXT
from rules.core.menu import MenuItem
from rules.core.needs import require_living
from rules.core.scene import Scene
from rules.core.words import folded

FAVORITE_FOOD = "Favorite food"


def eat(character: Character, scene: Scene, dish: MenuItem, free: bool = False) -> Character:
    return digest(pay_for(character, scene, dish, free), scene, dish.hea)


def eat_favorite(
    character: Character, scene: Scene, food: FavoriteFood, free: bool = False
) -> Character:
    return savor(pay_for(character, scene, food, free), scene, food.number)


def digest(character: Character, scene: Scene, hea: int) -> Character:
    return regain(character, scene, hea, "Eats and regains")


def savor(character: Character, scene: Scene, number: int) -> Character:
    face = scene.roll(character, 6, FAVORITE_FOOD)
    return regain(character, scene, face + number, f"A favorite, {face} + {number}: regains")


def keep_favorite(
    character: Character, scene: Scene, food: FavoriteFood, by_gm: bool = True
) -> Character:
    """What the GM took off sale stays off, however it leaves the sheet and comes back."""
    require_living(character)
    for was in character.favorite_foods:
        if was.slot == food.slot:
            character = _remember_if_withheld(character, was)
    withheld = character.withheld_foods.splitlines()
    if folded(food.name) in withheld:
        withheld.remove(folded(food.name))
        food = food if by_gm else replace(food, on_sale=False)
    foods = rows.put_named(character.favorite_foods, food, MOST_FAVORITE_FOODS, "favorite foods")
    character = replace(character, favorite_foods=foods, withheld_foods="\n".join(withheld))
    sale = f"{food.price:,} Hansatsu" if food.on_sale else "not on sale"
    return scene.tell(character, f"{food.name}: 1D6 + {food.number} HEA, {sale}.")


def _remember_if_withheld(character: Character, food: FavoriteFood) -> Character:
    if food.on_sale:
        return character
    names = f"{folded(food.name)}\n{character.withheld_foods}"
    return replace(character, withheld_foods=names[:WITHHELD_FOODS_TEXT].strip())


def drop_favorite(character: Character, scene: Scene, food: FavoriteFood) -> Character:
    require_living(character)
    character = _remember_if_withheld(character, food)
    foods = rows.without(character.favorite_foods, food)
    return scene.tell(
        replace(character, favorite_foods=foods), f"{food.name} is a favorite no more."
    )
