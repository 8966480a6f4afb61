"""Seeded tables, and actions picked at random as players and their GM might pick them."""

from dataclasses import replace
from random import Random

from hypothesis import HealthCheck, settings

from rules.body import alcohol, food, hospital, injury, recovery, timers, water, weather
from rules.core.belongings import Item, NamedEffect
from rules.core.dice import Dice
from rules.core.limits import ATTRIBUTES
from rules.core.menu import STARTER_MENU
from rules.core.refusal import Refused
from rules.core.table import WEATHERS
from rules.core.trip import EATERS, Camping
from rules.fights import attack, fight
from rules.sheet import corrections, effects, gear, provisions, purse
from rules.time import camp, clock, downtime, recovering, resuming
from tests.rules.helpers import MOCHI, SAKE, SUSHI, a_character, a_table, armor, play, upon

# The same examples on every run, and no verdict that hangs on the machine's speed.
QUICK = settings(derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
HOUSE_RULES = {
    "ties": ("reroll", "player", "gm"),
    "drink_hours": ("die", "die_minus_bonus"),
    "odds_and_evens": ("odd", "even", "versus"),
    "weather_pass": ("one", "all"),
    "collapse": ("at_zero", "below_zero"),
    "injury_at_zero": ("death", "test"),
    "rest_wait": (0, 5),
    "hospital_fee": (0, 2, 9_999),
    "control_roll": ("once", "each_round"),
    "scars": (True, False),
}
DRINKS = [item for item in STARTER_MENU if item.tolerance_sides]
GEAR = (
    armor(3, slot=0),
    Item(name="Rice", weight=25),
    Item(name="Rice", weight=5),
    Item(name="Straw cloak", wards="cold", worn=True),
    Item(name="Fire fist", kind="technique", attack_points=4, ki_cost=5),
)


def seeded_dice(rng):
    return Dice(roller=lambda sides: rng.randint(1, sides))


def any_house_rules(rng):
    return {key: rng.choice(values) for key, values in HOUSE_RULES.items()}


def any_table(rng, size=4):
    characters = [
        a_character(
            id,
            npc=rng.random() < 0.4,
            **{f"base_{key}": rng.randint(0, 5) for key in ATTRIBUTES},
        )
        for id in range(1, size + 1)
    ]
    return a_table(*characters, weather=rng.choice(WEATHERS), **any_house_rules(rng))


def any_damage(rng, target):
    """Often just enough to land on one of the lines at 10 and 0."""
    return max(1, rng.choice([rng.randint(1, 40), target.hea - rng.choice([11, 10, 10, 9, 3, 0])]))


def any_action(rng, table):
    """A rule for the table, with its arguments."""
    who, other = (rng.choice(list(table.characters.values())) for _ in range(2))
    if who.dying and rng.random() < 0.8:
        return (upon(who.id, injury.fortitude_test),)
    hours, coin = rng.choice([1, 2, 5, 24, 60]), rng.random() < 0.5
    charm = NamedEffect(
        name=rng.choice("AB"),
        **rng.choice([{}, {"hours": 1}, {"hours": 3}, {"hours": 30}, {"rounds": 2}]),
        **{f"change_{key}": rng.randint(-3, 3) for key in rng.sample(ATTRIBUTES, 3)},
    )
    values = rng.choice(
        [
            {"hea": rng.choice([0, 4, 10, 50, 110, 300])},
            {"hea_max": rng.choice([11, 110, 300]), "ki_max": rng.randint(0, 30)},
            {"ki": rng.randint(0, 30)},
        ]
    )
    personal = [
        *[(injury.damage, any_damage(rng, who), coin)] * 3,
        *[(alcohol.drink, rng.choice(DRINKS), coin)] * 3,
        *[(lambda one, scene: corrections.edit(one, scene, **values),)] * 2,
        (recovery.heal, rng.randint(1, 60)),
        (recovery.rest,),
        (food.eat, SUSHI, coin),
        (food.eat_favorite, MOCHI, coin),
        (hospital.admit,),
        (hospital.leave_hospital,),
        (water.enter_water, coin, rng.random() < 0.5),
        (water.leave_water,),
        (weather.shelter, coin),
        (weather.treat,),
        (effects.add_effect, charm),
        (effects.add_effect, replace(rng.choice(effects.PRESETS), rounds=int(coin))),
        (gear.add_item, rng.choice(GEAR)),
        (gear.buy, rng.choice([SUSHI, SAKE, MOCHI])),
        (purse.gain, "ki", 9),
        (purse.spend, "ki", 9),
        (corrections.set_timer, rng.choice(list(timers.BY_KEY)), rng.choice([0, 1, 7])),
        (corrections.set_archived, rng.random() < 0.2),
        (downtime.spend_downtime, hours),
        (rng.choice([provisions.eat_from_pack, provisions.drink_from_pack]),),
        *[(effects.end_effect, effect) for effect in who.named_effects[:1]],
        *[(gear.use_item, item) for item in who.items[-1:]],
    ]
    party = [one for one in table.characters.values() if rng.random() < 0.8]
    camping, way = Camping(coin, rng.choice(list(EATERS))), rng.choice(list(recovering.WAYS))
    shared = [
        (camp.camp, party, hours, camping),
        (camp.journey, party, rng.randint(1, 3), rng.randint(1, 23), camping),
        (recovering.recover, party, way, hours),
        *[(resuming.resume,)] * (4 if table.trip_hours else 1),
        *[(downtime.recover, who, way)] * (1 + table.downtime),
        (provisions.stock_up, party, SUSHI, 2, False, other if coin else None),
        (provisions.round_of_drinks, party, SAKE, False, other if coin else None),
        *[(clock.advance, hours)] * 3,
        (clock.advance_to_next,),
        (weather.set_weather, rng.choice(WEATHERS)),
        (lambda at, scene: corrections.set_house_rules(at, scene, **any_house_rules(rng)),),
        (downtime.grant_downtime, hours),
        *[(downtime.end_downtime, coin)] * 4,
        (purse.give_money, who, other, 5),
        *[(gear.give_item, who, other, item) for item in who.items[:1]],
        (fight.start_fight, [who, other]),
        (fight.end_fight,),
        (fight.end_turn,),
        (fight.leave_fight, who),
        (attack.attack, attack.Strike(target=who, damage=any_damage(rng, who))),
    ]
    if rng.random() < 0.35:
        return rng.choice(shared)
    rule, *args = rng.choice(personal)
    return (upon(who.id, rule), *args)


def attempt(table, action, rng):
    """The table after the action, which is the same table if the action is refused."""
    rule, *args = action
    try:
        return play(rule, table, *args, seeded_dice(rng))
    except Refused:
        return table


def a_game(seed, actions):
    """Every state of one game."""
    rng = Random(seed)
    table = any_table(rng)
    for _ in range(actions):
        table = attempt(table, any_action(rng, table), rng)
        yield table


def without(table, character_id):
    others = {key: one for key, one in table.characters.items() if key != character_id}
    return replace(table, characters=others)
