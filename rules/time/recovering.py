"""Getting well by rest or in hospital, on the clock or in downtime (our rulings)."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from rules.body import hospital, recovery, timers
from rules.core.character import Character
from rules.core.events import Kind
from rules.core.frozen import replace
from rules.core.party import ids_of, together
from rules.core.refusal import Refused, require
from rules.core.scene import Scene, refusal_of
from rules.core.table import Table
from rules.core.trip import HOSPITAL, REST
from rules.core.words import count, duration
from rules.time import account, clock
from rules.time.camp import with_travellers

WAYS = {REST: "Rest until healed", HOSPITAL: "The whole hospital stay"}
USUAL_ALLOWANCE = 720
# Lets some hours go by. It gives the table, the hours that did, and whether someone collapsed.
Waiting = Callable[[Table, Scene, int], tuple[Table, int, bool]]


def recover(
    table: Table, scene: Scene, characters: Sequence[Character], way: str, hours: int
) -> Table:
    clock.require_free_clock(table)
    clock.hour_after(table, hours)
    after, collapsed = get_well(table, scene, characters, way, hours, _on_the_clock)
    clock.tell_the_weather(table, after, scene)
    after = clock.moved_on(after)
    if all(one.hidden for one in characters):  # players read the title
        scene.title = f"A wait of {duration(after.hour - table.hour)}"
    if not (collapsed and any(_mending(after.characters[one.id], way) for one in characters)):
        return after
    after = with_travellers(after, characters)
    return clock.stop_early(after, scene, way, hours - (after.hour - table.hour))


def go_on_recovering(
    table: Table, scene: Scene, characters: Sequence[Character], way: str, hours: int
) -> Table:
    """Admission is past: one tap must not bring a fee that nobody was shown."""
    mending = [one for one in characters if _mending(one, way)]
    require(mending, "Nobody is left to recover.", "Nobody is left")
    return recover(table, scene, mending if way == HOSPITAL else characters, way, hours)


def _on_the_clock(table: Table, scene: Scene, hours: int) -> tuple[Table, int, bool]:
    after, collapsed = clock.pass_as_a_step(table, scene, hours)
    return after, after.hour - table.hour, collapsed


def _mending(one: Character, way: str) -> bool:
    return one.on_the_clock and bool(one.stay if way == HOSPITAL else one.hurt)


def get_well(
    table: Table, scene: Scene, characters: Sequence[Character], way: str, hours: int, wait: Waiting
) -> tuple[Table, bool]:
    """Within `hours`. Also returns whether a collapse cut it short."""
    since = len(scene.events)
    table = together(table, scene, characters, can_rest if way == REST else into_hospital)
    keys = ids_of(characters)
    if way == REST:
        table, collapsed, accounts = _rest_until_healed(table, scene, keys, hours, wait)
    else:
        table, collapsed, accounts = _stay_until_discharged(table, scene, keys, hours, wait)
    scene.events += account.keep_the_notable(scene, since)
    for key, text in accounts.items():
        one = table.characters[key]
        scene.tell(one, f"{text} {health_of(one)}", Kind.ACCOUNT)
    scene.title = WAYS[way]
    return table, collapsed


def health_of(one: Character) -> str:
    health = f"Has {one.hea:,} of {one.hea_max:,} HEA" if one.hurt else "Is at full health"
    staying = f", with {duration(one.stay.hours_left)} of hospital to go" if one.stay else ""
    coma = " Is still in a coma." if one.in_coma else ""
    collapse = f" Still has {one.collapse.replace('_', ' ')}." if one.collapse else ""
    return f"{health}{staying}.{coma}{collapse}"


def can_rest(one: Character, scene: Scene) -> Character:
    """Now, or once the wait is over."""
    if refusal := refusal_of(scene.table, partial(recovery.rest, replace(one, rest_wait_hours=0))):
        raise refusal
    return one


def _rest_until_healed(
    table: Table, scene: Scene, keys: list[int], hours: int, wait: Waiting
) -> tuple[Table, bool, dict[int, str]]:
    rests, took = Counter[int](), dict[int, int]()
    used, collapsed = 0, False
    while not collapsed and (able := _able_to_rest(table, scene, keys)):
        took = dict.fromkeys((one.id for one in able), used) | took
        if soonest := min(one.rest_wait_hours for one in able):
            if used + soonest > hours:
                break
            table, passed, collapsed = wait(table, scene, soonest)
            used += passed
            continue
        rested = [recovery.rest(one, scene) for one in able if not one.rest_wait_hours]
        table = table.with_characters(*rested)
        rests.update(one.id for one in rested)
        took |= {one.id: used for one in rested}
    return table, collapsed, {key: _rests(rests[key], took[key]) for key in took}


def _able_to_rest(table: Table, scene: Scene, keys: list[int]) -> list[Character]:
    able = []
    for one in (table.characters[key] for key in keys):
        try:
            able.append(can_rest(one, scene))
        except Refused:
            continue
    return able


def _rests(times: int, hours: int) -> str:
    if not times:
        return "The hours do not reach to a rest."
    return f"Rests {'once' if times == 1 else count(times, 'time')}" + (
        f" in {duration(hours)}." if hours else "."
    )


def into_hospital(one: Character, scene: Scene) -> Character:
    return one if one.stay and one.on_the_clock else hospital.admit(one, scene)


def _stay_until_discharged(
    table: Table, scene: Scene, keys: list[int], hours: int, wait: Waiting
) -> tuple[Table, bool, dict[int, str]]:
    present = (table.characters[key] for key in keys)
    stays = {one.id: timers.STAY.left(one) for one in present if one.stay and one.on_the_clock}
    table, passed, collapsed = wait(table, scene, min(hours, max(stays.values())))
    staying = (key for key in stays if table.characters[key].stay)
    return table, collapsed, dict.fromkeys(staying, f"Lies in hospital for {duration(passed)}.")
