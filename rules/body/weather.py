"""Heat and cold (GM book, p. 39), shelter, and whether the place is safe."""

from rules.body.injury import lose_health
from rules.core.character import COLLAPSES, Character
from rules.core.events import Kind
from rules.core.frozen import replace
from rules.core.house_rules import HouseRules
from rules.core.needs import require_living, require_not
from rules.core.refusal import require
from rules.core.scene import Scene
from rules.core.table import Table

ODDS_AND_EVENS = "Odds & Evens"


def endure_an_hour(character: Character, scene: Scene, weather: str) -> Character:
    passed = odds_and_evens(character, scene)
    loss, collapses = toll(scene.table, character.stamina, character.weather_loss, passed)
    character = replace(character, weather_loss=loss)
    return collapse(character, scene, weather) if collapses else character


def toll(rules: HouseRules, stamina: int, loss: int, passed: bool) -> tuple[int, bool]:
    """The STA that the weather holds after an hour, and whether that hour is a collapse."""
    if passed:
        return (loss - 1 if loss and rules.weather_pass == "one" else 0), False
    left = stamina - loss
    return loss + (left > 0), left <= (1 if rules.collapse == "at_zero" else 0)


def collapse(character: Character, scene: Scene, weather: str) -> Character:
    character = replace(character, collapse=COLLAPSES[weather])
    amount = scene.roll(character, 20, "Damage from the collapse")
    scene.tell(character, f"Collapses with {character.collapse.replace('_', ' ')}.", Kind.COLLAPSED)
    return lose_health(character, scene, amount, attack=False)


def felled(was: Character, now: Character) -> bool:
    """Whether an hour brought a collapse. Nothing else in an hour kills, and death wipes it."""
    return (now.dead and not was.dead) or bool(now.collapse and not was.collapse)


def odds_and_evens(character: Character, scene: Scene) -> bool:
    rule = scene.table.odds_and_evens
    if rule == "versus":
        passed = scene.against_gm(character, 6, ODDS_AND_EVENS).won
    else:
        passed = scene.roll(character, 6, ODDS_AND_EVENS) % 2 == (rule == "odd")
    scene.fold_away(character)
    return passed


def treat(character: Character, scene: Scene) -> Character:
    """A doctor at hand ends a collapse and its deductions, and heals nothing."""
    require_living(character)
    untouched = not (character.collapse or character.weather_loss)
    require_not(character, untouched, "unharmed by the weather")
    treated = replace(character, collapse="", weather_loss=0)
    return scene.tell(treated, "Treated by a doctor: the weather's effects end.")


def shelter(character: Character, scene: Scene, sheltered: bool) -> Character:
    require_living(character)
    text = "Takes shelter." if sheltered else "Is out in the open."
    return scene.tell(replace(character, sheltered=sheltered), text)


def set_weather(table: Table, scene: Scene, weather: str) -> Table:
    require(not table.downtime, "The weather waits until the downtime ends.", "In downtime")
    scene.title = f"The weather turns {'hot' if weather == 'heat' else weather}"
    return replace(table, weather=weather)


def set_safe(table: Table, scene: Scene, safe: bool) -> Table:
    scene.title = "The place is safe" if safe else "The place is unsafe"
    return replace(table, safe=safe)
