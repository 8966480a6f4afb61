"""A camp, and a journey of marches and camps (our rulings)."""

from collections.abc import Callable, Iterator, Sequence

from rules.body import recovery, weather
from rules.core.character import Character
from rules.core.events import Kind
from rules.core.frozen import replace
from rules.core.needs import require_living
from rules.core.party import ids_of
from rules.core.refusal import Refused, require
from rules.core.scene import Scene
from rules.core.table import Table
from rules.core.trip import CAMP, JOURNEY, Camping
from rules.core.words import HOURS_IN_A_DAY, duration
from rules.sheet import provisions
from rules.time import account, clock

DAYBREAK = 6


def hours_until_daybreak(table: Table) -> int:
    return (DAYBREAK - table.hour - 1) % HOURS_IN_A_DAY + 1


def camp(
    table: Table, scene: Scene, characters: Sequence[Character], hours: int, camping: Camping
) -> Table:
    return go_on_camping(_set_out(table, characters, camping), scene, hours, begun=False)


def go_on_camping(table: Table, scene: Scene, hours: int, *, begun: bool = True) -> Table:
    clock.require_free_clock(table)
    end, since = clock.hour_after(table, hours), len(scene.events)
    after, _ = _spend_the_night(table, scene, hours, begun=begun)
    scene.events += account.keep_the_notable(scene, since)
    scene.title = f"A camp of {duration(after.hour - table.hour)}"
    return _arrive(table, after, scene, CAMP, end)


def journey(
    table: Table,
    scene: Scene,
    characters: Sequence[Character],
    days: int,
    march: int,
    camping: Camping,
) -> Table:
    planned = replace(_set_out(table, characters, camping), march=march)
    return go_on_journeying(planned, scene, days * HOURS_IN_A_DAY)


def go_on_journeying(table: Table, scene: Scene, hours: int) -> Table:
    """A journey is whole days, so the hours left say where in its day it stands."""
    clock.require_free_clock(table)
    end, since = clock.hour_after(table, hours), len(scene.events)
    after, collapsed = table, False
    while after.hour < end and not collapsed:
        into_the_day = (after.hour - end) % HOURS_IN_A_DAY
        if into_the_day < table.march:
            after, collapsed = clock.pass_as_a_step(after, scene, table.march - into_the_day)
        else:
            night, begun = HOURS_IN_A_DAY - into_the_day, into_the_day > table.march
            after, collapsed = _spend_the_night(after, scene, night, begun=begun)
    scene.events += account.by_day(account.keep_the_notable(scene, since))
    scene.title = f"A journey of {duration(after.hour - table.hour)}"
    return _arrive(table, after, scene, JOURNEY, end)


def _set_out(table: Table, characters: Sequence[Character], camping: Camping) -> Table:
    require(characters, "Choose at least one character.")
    return replace(
        with_travellers(table, characters),
        camp_sheltered=camping.sheltered,
        camp_eat=camping.eat,
        camp_rest=camping.rest,
    )


def with_travellers(table: Table, characters: Sequence[Character]) -> Table:
    return replace(table, trip_party=" ".join(map(str, ids_of(characters))))


def travellers(table: Table) -> list[Character]:
    """Some may have left the table since they set out."""
    keys = map(int, table.trip_party.split())
    return [table.characters[key] for key in keys if key in table.characters]


def _arrive(before: Table, after: Table, scene: Scene, trip: str, end: int) -> Table:
    clock.tell_the_weather(before, after, scene)
    return clock.stop_early(after, scene, trip, end - after.hour)


def _spend_the_night(table: Table, scene: Scene, hours: int, *, begun: bool) -> tuple[Table, bool]:
    """One that has `begun` has had its meal and its rest."""
    since = len(scene.events)
    outside = [one for one in travellers(table) if one.on_the_clock and not one.sheltered]
    outside *= table.camp_sheltered
    table = table.with_characters(*(weather.shelter(one, scene, True) for one in outside))
    scene.take_back(since)
    if not begun:
        table = _eat_and_rest(table, scene)
    table, collapsed = clock.pass_as_a_step(table, scene, hours)
    back = (replace(table.characters[one.id], sheltered=False) for one in outside)
    return table.with_characters(*back), collapsed


def _still_with_us(table: Table, scene: Scene) -> Iterator[Character]:
    for one in travellers(table):
        try:
            require_living(one)
        except Refused as refusal:
            scene.remark(one, f"Left out: {refusal.brief.lower()}.", Kind.PASSED_OVER)
        else:
            yield one


def _eat_and_rest(table: Table, scene: Scene) -> Table:
    before, since = list(_still_with_us(table, scene)), len(scene.events)
    party = {one.id: one for one in before}
    said: dict[int, list[str]] = {key: [] for key in party}

    def attempt(one: Character, rule: Callable[..., Character], done: str, missed: str) -> None:
        try:
            party[one.id] = rule(one, scene)
        except Refused as refusal:
            done = f"{missed}: {refusal.brief[0].lower()}{refusal.brief[1:]}"
        said[one.id].append(f"{done}.")

    for one in before:
        if table.camp_eat == "all" or (table.camp_eat == "hurt" and one.hurt):
            food = provisions.oldest_food(one)
            attempt(one, provisions.eat_from_pack, f"Eats {food and food.name}", "No meal")
    for one in list(party.values()) * table.camp_rest:
        if one.hurt:
            attempt(one, recovery.rest, "Rests", "No rest")
        else:
            said[one.id].append("Is at full health, and needs no rest.")

    notable = account.keep_the_notable(scene, since)
    for was, now in zip(before, party.values(), strict=True):
        if was.stay:
            scene.tell(now, "Stays behind, in hospital.", Kind.ACCOUNT)
        elif said[now.id]:
            health = [f"HEA {now.hea:,}."] * (now.hea != was.hea)
            scene.tell(now, " ".join(said[now.id] + health), Kind.ACCOUNT)
    scene.events += notable
    return table.with_characters(*party.values())
