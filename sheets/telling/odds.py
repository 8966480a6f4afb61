"""The odds that a member is shown, gathered once for the pages and the API."""

from collections.abc import Callable, Collection
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from rules.body import alcohol, food, hospital, recovery
from rules.body.injury import force_of
from rules.core.character import Character
from rules.core.menu import tolerance_text
from rules.core.party import ids_of
from rules.core.refusal import Refused
from rules.core.scene import refusal_of
from rules.core.table import Combatant, Table
from rules.core.trip import HOSPITAL, REST, Camping
from rules.core.words import HOURS_IN_A_DAY
from rules.fights import attack
from rules.odds import choices, convalescence
from rules.odds.choices import Rule
from rules.odds.forecast import LONGEST_FORECAST, collapse_chances, journey_chances
from rules.sheet import gear
from rules.sheet.effects import as_in_the_book
from rules.sheet.provisions import meals_in_pack
from rules.time import recovering
from rules.time.recovering import WAYS
from sheets.access.seats import Seat


class Option(NamedTuple):
    """Something to choose, with its odds or else the reason why it cannot be chosen."""

    action: str
    name: str
    price: int
    detail: str
    refusal: Refused | None
    odds: Any = None


def _option(
    table: Table,
    rule: Rule,
    figure: Callable[[], Any],
    action: str,
    name: str,
    price: int = 0,
    detail: str = "",
) -> Option:
    refusal = refusal_of(table, rule)
    return Option(action, name, price, detail, refusal, None if refusal else figure())


def drinks(seat: Seat, *, free: bool = False) -> list[Option]:
    character, table, options = seat.character, seat.table, []
    for cup in table.menu:
        if cup.kind == "drink":
            rule = partial(alcohol.drink, character, cup=cup, free=free)
            die = tolerance_text(cup.tolerance_sides, cup.tolerance_bonus, no_alcohol="")
            figure = partial(choices.drink_odds, character, table, rule)
            options.append(_option(table, rule, figure, "drink", cup.name, cup.price, die))
    return options


def _remedy(
    seat: Seat, rule: Rule, action: str, name: str, price: int = 0, detail: str = ""
) -> Option:
    figure = partial(choices.healing_odds, seat.character, seat.table, rule)
    return _option(seat.table, rule, figure, action, name, price, detail)


def favorites(seat: Seat, *, free: bool = False) -> list[Option]:
    return [
        _remedy(
            seat,
            partial(food.eat_favorite, seat.character, food=one, free=free),
            *("eat_favorite", one.name, one.price, f"1D6 + {one.number}"),
        )
        for one in seat.character.favorite_foods
    ]


def dishes(seat: Seat, *, free: bool = False) -> list[Option]:
    return [
        _remedy(
            seat,
            partial(food.eat, seat.character, dish=one, free=free),
            *("eat", one.name, one.price, "sample" if one.sample else ""),
        )
        for one in seat.table.menu
        if one.kind == "dish"
    ]


class Recovery(NamedTuple):
    food: Option | None
    favorite: Option | None
    rest: Option
    hospital: Option
    comes_round: choices.Spread | None  # hours, for one in a coma


def ways_to_recover(seat: Seat) -> Recovery:
    character, table = seat.character, seat.table
    stay = partial(choices.stay_odds, character, table)
    return Recovery(
        food=_best(dishes(seat)),
        favorite=_best(favorites(seat)),
        rest=_remedy(seat, partial(recovery.rest, character), "rest", "Rest"),
        hospital=_option(table, partial(hospital.admit, character), stay, "admit", "Hospital"),
        comes_round=choices.hours_to_come_round(character, table) if character.in_coma else None,
    )


def _best(options: list[Option]) -> Option | None:
    """The most HEA, and for the same HEA the lowest price."""
    return max(
        options, key=lambda one: (one.odds.average if one.odds else -1, -one.price), default=None
    )


def forecast(seat: Seat) -> list[tuple[Character, list[Fraction]]]:
    """Each character's chance of having collapsed, hour by hour. For the GM."""
    return [
        (one, collapse_chances(one, seat.table, LONGEST_FORECAST))
        for one in seat.table.characters.values()
        if one.on_the_clock and not (one.hidden or one.collapse)
    ]


class Aim(NamedTuple):
    chance: Fraction
    damage: int  # before armor
    doubled: bool
    dealt: int | None  # after both, where the armor is no secret
    reacting: bool
    on_action: dict[str, int]
    on_reaction: dict[str, int]


def aim(seat: Seat, strike: attack.Strike) -> Aim:
    """A player is not told whether an NPC has a Reaction left, so theirs assumes that it has."""
    table, attacker = seat.table, attack.require_attacker(seat.table)
    attack.require_fair_game(strike)
    defender = table.combatant(strike.target.id) or Combatant()
    reacting = attack.will_react(strike, defender) if seat.is_gm else strike.target.awake
    if not seat.is_gm:
        strike = replace(strike, target=as_in_the_book(strike.target))
    damage = strike.damage_by(attacker)
    return Aim(
        chance=choices.hit_chance(attacker, table, strike, reacting),
        damage=damage,
        doubled=not strike.target.awake,
        dealt=force_of(strike.target, damage, strike.aim) if seat.is_gm else None,
        reacting=reacting,
        on_action=attack.action_modifiers(attacker, strike.target),
        on_reaction=attack.reaction_modifiers(strike.target),
    )


def from_the_pack(seat: Seat, kinds: Collection[str]) -> list[Option]:
    options = []
    for item in (one for one in seat.character.items if one.kind in kinds):
        rule = partial(gear.use_item, seat.character, item=item)
        odds_of = choices.drink_odds if item.kind == "drink" else choices.healing_odds
        figure = partial(odds_of, seat.character, seat.table, rule)
        left = f"{item.quantity:,} left"
        options.append(_option(seat.table, rule, figure, "use_item", item.name, detail=left))
    return options


def ways_to_get_well(table: Table, one: Character, hours: int) -> list[Option]:
    """By rest and in hospital, each with its `Prospect`. None if they are well."""
    if not (one.on_the_clock and (one.hurt or one.collapse or one.stay)):
        return []
    ways = (
        (REST, recovering.can_rest, convalescence.by_rest),
        (HOSPITAL, recovering.into_hospital, convalescence.in_hospital),
    )
    return [
        _option(table, partial(rule, one), partial(odds, one, table, hours), way, WAYS[way])
        for way, rule, odds in ways
    ]


class Traveller(NamedTuple):
    one: Character
    chance: Fraction  # of collapsing
    meals: int
    hungry_on: int | None  # the journey's first day with no food, at a meal a day


def travellers(
    seat: Seat, characters: list[Character], days: int, march: int, camping: Camping
) -> list[Traveller]:
    party = [seat.table.characters[key] for key in ids_of(characters)]
    chances = journey_chances(seat.table, party, days, march, camping.sheltered)
    found = []
    for one, chance in zip(party, chances, strict=True):
        meals = meals_in_pack(one)
        day = meals + 1 + (one.stay.hours_left // HOURS_IN_A_DAY if one.stay else 0)
        hungry = day <= days and camping.eat != "none"
        found.append(Traveller(one, chance, meals, day if hungry else None))
    return found
