"""Downtime: hours that the GM grants, and each player spends between games."""

from collections.abc import Mapping
from functools import partial

from rules.core.character import Character
from rules.core.events import Kind
from rules.core.frozen import replace
from rules.core.needs import require_living
from rules.core.party import for_one
from rules.core.refusal import require
from rules.core.scene import Scene, refusal_of
from rules.core.table import Table
from rules.core.trip import REST
from rules.core.words import duration
from rules.time import account
from rules.time.clock import hour_after, moved_on, require_free_clock, require_nobody_dying
from rules.time.hours_passing import play_hours
from rules.time.recovering import can_rest, get_well, health_of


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
    table = moved_on(replace(table.with_characters(*holders), hour=scene.hour))
    return replace(table, weather="mild", downtime=True)


def require_downtime(character: Character) -> None:
    require_living(character)
    require(
        character.downtime_hours,
        f"{character.name} has no downtime to spend. The GM grants it.",
        "No downtime",
    )


def spend_downtime(character: Character, scene: Scene, hours: int, doing: str = "") -> Character:
    require_downtime(character)
    unspent = character.downtime_hours
    require(hours <= unspent, f"{character.name} has only {duration(unspent)} of downtime left.")
    scene.title = doing or scene.title
    scene.tell(character, f"Spends {duration(hours)} of downtime.")
    now, start = scene.hour, scene.hour_of(character)
    [character], _ = play_hours(
        [replace(character, downtime_hours=0)], scene, start, start + hours, "mild"
    )
    scene.hour = now
    return replace(character, downtime_hours=unspent - hours)


def recover(table: Table, scene: Scene, character: Character, way: str) -> Table:
    require_downtime(character)

    def wait(table: Table, scene: Scene, hours: int) -> tuple[Table, int, bool]:
        return for_one(table, scene, character.id, spend_downtime, hours), hours, False

    return get_well(table, scene, [character], way, character.downtime_hours, wait)[0]


def require_an_end(table: Table) -> None:
    require(table.downtime, "There is no downtime to end.")
    require_nobody_dying(table.characters.values())


def end_downtime(
    table: Table, scene: Scene, rest: bool = False, doings: Mapping[int, str] | None = None
) -> Table:
    """`doings` has what each did with their hours, in a few words."""
    require_an_end(table)
    since, rested = len(scene.events), set()
    for one in table.characters.values():
        if rest and one.downtime_hours and not refusal_of(table, partial(can_rest, one)):
            table = recover(table, scene, one, REST)
            rested |= {one.id} if table.characters[one.id].hea > one.hea else set()
    caught_up = []
    for one in table.characters.values():
        if one.on_the_clock and one.downtime_hours:
            one = spend_downtime(one, scene, one.downtime_hours)
        caught_up.append(replace(one, downtime_hours=0))
    notable = account.keep_the_notable(scene, since)
    scene.events += (event for event in notable if event.kind is not Kind.ACCOUNT)
    for one in (one for one in caught_up if one.on_the_clock):
        did = [(doings or {}).get(one.id, ""), "Rests." * (one.id in rested)]
        what = " ".join(filter(None, did)) or "Lets the hours go by."
        scene.tell(one, f"{what} {health_of(one)}", Kind.ACCOUNT)
    scene.title = "The downtime ends"
    return replace(table.with_characters(*caught_up), downtime=False)
