"""Downtime: hours that the GM grants, and each player spends between games."""

from rules.core.character import Character
from rules.core.frozen import replace
from rules.core.needs import require_living
from rules.core.refusal import require
from rules.core.scene import Scene
from rules.core.table import Table
from rules.core.words import duration
from rules.time.clock import hour_after, require_free_clock, require_nobody_dying
from rules.time.hours_passing import play_hours


def require_room_for_downtime(table: Table) -> None:
    require_free_clock(table)
    require(not table.fight_round, "End the fight first.", "In a fight")


def grant_downtime(table: Table, scene: Scene, hours: int, haven: bool = False) -> Table:
    """A `haven` is a safe place with a market, without which there is little to spend hours on."""
    require_room_for_downtime(table)
    scene.hour = hour_after(table, hours)
    scene.title = f"Downtime: {duration(hours)}"
    holders = [
        scene.tell(replace(character, downtime_hours=hours), f"Has {duration(hours)} to spend.")
        for character in table.characters.values()
        if character.on_the_clock
    ]
    news = {
        "The weather turns mild.": table.weather != "mild",
        "The place is now safe.": haven and not table.safe,
        "The market opens.": haven and not table.market,
    }
    for text in filter(news.get, news):
        scene.announce(text)
    if haven:
        table = replace(table, safe=True, market=True)
    return replace(table.with_characters(*holders), hour=scene.hour, weather="mild", downtime=True)


def spend_downtime(character: Character, scene: Scene, hours: int) -> Character:
    require_living(character)
    unspent = character.downtime_hours
    require(unspent, f"{character.name} has no downtime to spend. The GM grants it.")
    require(hours <= unspent, f"{character.name} has only {duration(unspent)} of downtime left.")
    scene.tell(character, f"Spends {duration(hours)} of downtime.")
    now, start = scene.hour, scene.hour_of(character)
    [character], _ = play_hours(
        [replace(character, downtime_hours=0)], scene, start, start + hours, "mild"
    )
    scene.hour = now
    return replace(character, downtime_hours=unspent - hours)


def end_downtime(table: Table, scene: Scene) -> Table:
    require(table.downtime, "There is no downtime to end.")
    require_nobody_dying(table.characters.values())
    caught_up = []
    for character in table.characters.values():
        if character.on_the_clock:
            scene.touched.add(character.id)
            if character.downtime_hours:
                character = spend_downtime(character, scene, character.downtime_hours)
        caught_up.append(replace(character, downtime_hours=0))
    return replace(table.with_characters(*caught_up), downtime=False)
