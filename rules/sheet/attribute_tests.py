"""Attribute tests (Player book, p. 60; GM book, p. 27)."""

from collections.abc import Sequence
from math import inf

from rules.core.belongings import FRIGHTENED, RESTRAINED, STUNNED
from rules.core.character import Character
from rules.core.events import Kind, Readers
from rules.core.needs import require_awake
from rules.core.party import together
from rules.core.refusal import require
from rules.core.scene import Scene
from rules.core.table import Table
from rules.core.words import label, signed


def hindrances(character: Character, attribute: str) -> dict[str, int]:
    """What conditions take off a test of this attribute."""
    applying = (FRIGHTENED, RESTRAINED) if attribute == "mov" else (FRIGHTENED,)
    return {condition: -3 for condition in applying if character.suffers(condition)}


def roll_attribute(
    character: Character, scene: Scene, attribute: str, modifier: int = 0
) -> Character:
    return scene.tell(character, _test(character, scene, attribute, modifier)[1], Kind.TESTED)


def _test(character: Character, scene: Scene, attribute: str, modifier: int) -> tuple[float, str]:
    """The total, and how it came about."""
    require_awake(character)
    scene.title = f"{label(attribute)} test"
    if attribute in ("str", "mov") and character.suffers(STUNNED):
        return -inf, "Fails, being stunned."
    face, value = scene.roll(character, 6, scene.title), character.effective[attribute]
    hindered = hindrances(character, attribute)
    parts = [f"{face} + {label(attribute)} {value}", *[signed(modifier)] * bool(modifier)]
    parts += [f"{name.lower()} {signed(change)}" for name, change in hindered.items()]
    total = face + value + modifier + sum(hindered.values())
    return total, f"Total {signed(total).removeprefix('+')}: {', '.join(parts)}."


def call_for_a_test(
    table: Table,
    scene: Scene,
    characters: Sequence[Character],
    attribute: str,
    modifier: int = 0,
    beat: int | None = None,
    against: Character | None = None,
    their_attribute: str = "",
    secret: bool = False,
) -> Table:
    """Everyone tests it, and then whoever they are `against` does. The best is told first."""
    require(beat is None or not against, "Give a number or an NPC to beat, and not both.")
    require(not against or against not in characters, "Nobody can be tested against themselves.")
    since, totals = len(scene.events), dict[int | None, float]()

    def test(one: Character, scene: Scene) -> Character:
        totals[one.id], text = _test(one, scene, attribute, modifier)
        scene.remark(one, text, Kind.TESTED)
        return one

    if against:
        require_awake(against)
    together(table, scene, characters, test)
    results = scene.take_back(since)
    mark: float | None = beat
    if against:
        mark, text = _test(against, scene, their_attribute or attribute, 0)
        scene.show(f"{against.name}: {text}", Kind.TESTED, Readers.GM)
    for event in sorted(results, key=lambda one: -totals.get(one.character_id, -inf)):
        if mark is not None and event.character_id in totals:
            verdict = "Beats it." if totals[event.character_id] > mark else "Does not beat it."
            event = event._replace(text=f"{verdict} {event.text}")
        if secret:  # on no sheet, since even an empty line there would tell of it
            name = table.characters[event.character_id or 0].name
            event = event._replace(
                character_id=None, text=f"{name}: {event.text}", readers=Readers.GM
            )
        scene.events.append(event)
    to_beat = "" if beat is None else f", to beat {beat}"
    if against and not against.hidden:
        to_beat = f", against {against.name}"
    scene.title = f"{'Secret ' * secret}{label(attribute)} test{to_beat}"
    return table
