"""Characters, tables and scripted dice for the tests of the rules."""

import re

import pytest

from rules.core.belongings import FavoriteFood, HospitalStay, Item, NamedEffect
from rules.core.character import Character
from rules.core.dice import Dice
from rules.core.menu import STARTER_MENU
from rules.core.refusal import Refused
from rules.core.scene import Scene
from rules.core.table import Table
from rules.fights import fight
from rules.sheet.effects import PRESETS
from rules.time import clock

MENU = {item.name: item for item in STARTER_MENU}
PRESET = {effect.name: effect for effect in PRESETS}
SAKE, SUSHI = MENU["Sake"], MENU["Sushi"]
MOCHI = FavoriteFood(slot=1, name="Mochi", number=5, price=2)
NAMES = {1: "Akira", 2: "Botan", 3: "Chiyo", 4: "Daigo", 5: "Emi", 6: "Fumio"}
AKIRA, BOTAN, CHIYO, DAIGO = 1, 2, 3, 4


def a_character(id=AKIRA, **changes):
    """The character of the worked examples. Below 10 HEA, a coma has just begun."""
    sheet = {
        **{"name": NAMES[id], "hea": 110, "hea_max": 110, "ki": 24, "ki_max": 24, "hansatsu": 50},
        **{"base_car": 5, "base_phb": 2, "base_mov": 3, "base_awa": 3},
        **{"base_def": 2, "base_str": 4, "base_sta": 2, "base_ste": 1},
        "favorite_foods": (MOCHI,),
        **changes,
    }
    if sheet["hea"] < 10 and not (sheet.get("dead") or sheet.get("dying")):
        sheet.setdefault("coma_hours", 24)
    return Character(id=id, **sheet)


def the_dying(id=AKIRA, **changes):
    return a_character(id, hea=0, dying=True, **changes)


def the_dead(id=AKIRA, **changes):
    return a_character(id, hea=0, dead=True, **changes)


def a_patient(id=AKIRA, hours_left=48, **changes):
    stay = HospitalStay(slot=1, started_hour=8, days=2, fee=4, hours_left=hours_left)
    return a_character(id, **{"hea": 50, "hospital_stays": (stay,), **changes})


def an_effect(name="Charm", slot=1, **changes):
    return (NamedEffect(slot=slot, name=name, **changes),)


def armor(rating, body_part="chest", name="Do", slot=1, worn=True):
    return Item(slot=slot, name=name, kind="armor", rating=rating, body_part=body_part, worn=worn)


def a_table(*characters, **settings):
    return Table(characters={one.id: one for one in characters}, **settings)


def a_fight(*characters, **settings):
    """A fight in which they act in the order given."""
    places = {one.id: 12 - place for place, one in enumerate(characters)}
    seated = sorted(characters, key=lambda one: one.id)
    control_roll = dice(*(places[one.id] for one in seated))
    return play(fight.start_fight, a_table(*seated, **settings), seated, control_roll)


def dice(*faces):
    return Dice(faces)


def play(rule, subject, *args, **options):
    """What a rule makes of a character or a table. Its dice come last, and must all be used.

    A character is alone at a table with the default rules, unless `at` names another.
    """
    return _run(rule, subject, *args, **options)[0]


def scene_of(rule, subject, *args, **options):
    """As `play`, for how it was told."""
    return _run(rule, subject, *args, **options)[1]


def story(rule, subject, *args, **options):
    return [event.text for event in scene_of(rule, subject, *args, **options).events]


def asked(rule, subject, *args, **options):
    """The dice that a rule asks for, such as "player D6"."""
    rolls = scene_of(rule, subject, *args, **options).dice.rolls
    return [f"{roll.question.by} D{roll.question.sides}" for roll in rolls]


def upon(character_id, rule):
    """A rule for one character, as a rule for their table."""

    def at_the_table(table, scene, *args, **options):
        return table.with_characters(rule(table.characters[character_id], scene, *args, **options))

    return at_the_table


def wait(character, hours, script=None, **settings):
    """The character after the GM has moved the clock."""
    table = play(clock.advance, a_table(character, **settings), hours, script or dice())
    return table.characters[character.id]


def stats(character, names):
    """Effective values, as in `stats(akira, "MOV AWA")`."""
    return tuple(character.effective[name] for name in names.lower().split())


def order(table):
    return [combatant.slot for combatant in table.order]


def refused(reason):
    return pytest.raises(Refused, match=re.escape(reason))


def _run(rule, subject, *args, at=None, **options):
    script = dice()
    if args and isinstance(args[-1], Dice):
        *args, script = args
    earlier = len(script.rolls)
    is_table = isinstance(subject, Table)
    scene = Scene(subject if is_table else (at or a_table()).with_characters(subject), script)
    if is_table:
        scene.step(rule, *args, **options)
        result = scene.step(fight.after_any_action)
    else:
        result = rule(subject, scene, *args, **options)
    script.finish()
    assert all(event.text for event in scene.events), "a line of the story has no words"
    assert all(roll.question.reason for roll in script.rolls[earlier:]), "a die has no purpose"
    return result, scene
