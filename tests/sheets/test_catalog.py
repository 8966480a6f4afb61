"""Each action's form gives just what its rule takes."""

import inspect
from collections.abc import Mapping
from dataclasses import replace
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import pytest

from benchmarks.seeding import USUAL, seed_world
from benchmarks.uses import EVERY_ACTION, Use, find_uses
from rules.core.character import Character
from rules.core.dice import Dice
from rules.core.refusal import Refused
from rules.core.scene import Scene
from sheets.access.seats import Seat, seat_at_sheet
from sheets.actions.action import Errand, ForSeveral, FromSheet
from sheets.actions.perform import ready
from sheets.errors import Failure


def is_a(value, hint):
    kind, inner = get_origin(hint) or hint, get_args(hint)
    if kind is Any:
        return True
    if kind in (Union, UnionType):
        return any(is_a(value, one) for one in inner)
    if not isinstance(kind, type):  # a Literal
        return value in inner
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        return False
    members = value.values() if isinstance(value, Mapping) else value
    return not inner or all(any(is_a(one, hint) for hint in inner) for one in members)


def misfits(action, arguments):
    leading = 1 if isinstance(action, Errand) else 3 if isinstance(action, FromSheet) else 2
    signature, hints = inspect.signature(action.run), get_type_hints(action.run)
    if isinstance(action, ForSeveral):  # its rule is played for each of them in turn
        arguments = dict(arguments)
        assert is_a(arguments.pop("characters"), list[Character])
    if isinstance(action, Errand) and action.rolls:
        arguments = {**arguments, "dice": Dice()}
    try:
        bound = signature.bind(*[None] * leading, **arguments)
    except TypeError as problem:
        return {str(problem)}
    rest = next(
        (one.name for one in signature.parameters.values() if one.kind == one.VAR_KEYWORD), ""
    )
    return {
        f"{name} is {type(value).__name__}"
        for name, value in arguments.items()
        if not is_a(value, hints[name if name in bound.arguments else rest])
    }


def valid_arguments(use, world):
    seat = use.seat(world)
    for fields in use.fillings(world, seat):
        try:
            yield use.action.form(fields, seat=seat).arguments()
        except (Failure, Refused):
            continue


@pytest.fixture
def world(db):
    return seed_world(USUAL._replace(party=2, items=6, fighters=3))


def test_every_action_can_be_done_and_its_form_fits_its_rule(world):
    found = {}
    for use, situation, _ in find_uses(world, EVERY_ACTION):
        valid = list(valid_arguments(use, situation))
        assert valid, use
        found[use.subject, use.name] = {one for each in valid for one in misfits(use.action, each)}

    assert len(found) == len(EVERY_ACTION)
    assert {action: problems for action, problems in found.items() if problems} == {}


def takes_another_name(character: Character, scene: Scene, points: int = 0): ...
def takes_more(character: Character, scene: Scene, amount: int, salve: str): ...
def takes_text(character: Character, scene: Scene, amount: str | None): ...
def takes_a_list(character: Character, scene: Scene, amount: list[int]): ...
def takes_any_text(character: Character, scene: Scene, **values: str): ...
def takes_a_seat(seat: Seat, amount: int): ...


@pytest.mark.parametrize(
    ("rule", "problem"),
    [
        (takes_another_name, "got an unexpected keyword argument 'amount'"),
        (takes_more, "missing a required argument: 'salve'"),
        (takes_text, "amount is int"),
        (takes_a_list, "amount is int"),
        (takes_any_text, "amount is int"),
        (takes_a_seat, "multiple values for argument 'amount'"),
    ],
)
def test_a_rule_that_does_not_fit_its_form_is_found_out(solo, rule, problem):
    heal = Use("sheet", "heal")
    seat = ready(seat_at_sheet(solo.player, solo.sheet), heal.action)
    arguments = heal.action.form({"amount": 4}, seat=seat).arguments()

    assert misfits(heal.action, arguments) == set()
    assert misfits(replace(heal.action, run=rule), arguments) == {problem}
