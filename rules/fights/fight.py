"""A fight's rounds and turns, and who is in it (Player book, pp. 63–67)."""

from collections.abc import Sequence

from rules.core.character import Character
from rules.core.events import Kind, Readers
from rules.core.frozen import replace
from rules.core.needs import require_living, require_not, require_not_dying, require_out_of_hospital
from rules.core.refusal import Refused, require
from rules.core.scene import Scene
from rules.core.table import Combatant, Table
from rules.fights.control import roll_control, with_combatants
from rules.sheet.corrections import reveal
from rules.sheet.effects import count_rounds, out_of_the_fight


def require_fight(table: Table) -> None:
    require(table.fight_round, "There is no fight.")


def require_no_test_owed(table: Table) -> None:
    for combatant in table.order:
        require_not_dying(table.characters[combatant.slot])


def whose_turn(table: Table) -> Character:
    require_fight(table)
    require_no_test_owed(table)
    require(table.fight_turn, "Nobody in the fight is awake.")
    return table.characters[table.fight_turn]


def turn_of(table: Table) -> str:
    return f"{table.fight_round} {table.fight_turn}"


def require_turn(table: Table, turn: str) -> None:
    """A tap can say which turn it means, so that a late one does not spend the next combatant's."""
    require(turn in ("", turn_of(table)), "That turn has passed.")


def able_to_join(table: Table) -> list[Character]:
    free = (one for one in table.characters.values() if not (one.stay or table.combatant(one.id)))
    return [one for one in free if one.on_the_clock and not one.dying]


def require_a_start(table: Table, combatants: int) -> None:
    require(not table.fight_round, "A fight is already under way.")
    require(not table.downtime, "Fights wait until the downtime ends.", "In downtime")
    require(combatants >= 2, "A fight needs two or more combatants.", "Takes two")


def start_fight(table: Table, scene: Scene, characters: Sequence[Character]) -> Table:
    require_a_start(table, len({one.id for one in characters}))
    return join_fight(replace(table, fight_round=1), scene, characters)


def join_fight(table: Table, scene: Scene, characters: Sequence[Character]) -> Table:
    require_fight(table)
    characters = list({one.id: one for one in characters}.values())
    for character in characters:
        require_living(character)
        require_out_of_hospital(character)
        require_not(character, table.combatant(character.id), "already in the fight")
    earlier = {combatant.slot: combatant for combatant in table.combatants}
    table = with_combatants(
        table.with_characters(*(reveal(one, scene) for one in characters if one.hidden)),
        (
            replace(earlier.get(one.id, Combatant(slot=one.id)), left=False, gone_as="")
            for one in characters
        ),
    )
    for one in characters:
        _take_a_side(one, scene)
    return settle_turn(roll_control(table, scene, (one.id for one in characters)), scene)


def _take_a_side(one: Character, scene: Scene) -> None:
    if one.npc and one.ally:
        scene.remark(one, "Fights for the party.", Kind.ALLIED, Readers.ALL)


def leave_fight(table: Table, scene: Scene, character: Character) -> Table:
    combatant = table.combatant(character.id)
    if not combatant:
        raise Refused(f"{character.name} is not in a fight.")
    require_not_dying(character)
    scene.tell(
        character, "Leaves the fight." if character.awake else "Is carried out.", to=Readers.ALL
    )
    return settle_turn(with_combatants(table, [replace(combatant, left=True)]), scene)


def forget_combatant(table: Table, scene: Scene, character_id: int) -> Table:
    """For one who is deleted, or leaves the campaign. The fight goes on, and keeps their tally."""
    one = table.characters[character_id]
    gone = (
        replace(place, left=True, gone_as=one.name, took=place.took + one.fight_damage)
        for place in table.combatants
        if place.slot == character_id
    )
    return settle_turn(with_combatants(table, gone), scene)


def end_turn(table: Table, scene: Scene, turn: str = "") -> Table:
    require_turn(table, turn)
    scene.tell(whose_turn(table), "Ends the turn.", to=Readers.ALL)
    return next_turn(table, scene)


def fresh_control_roll(table: Table, scene: Scene) -> Table:
    require_fight(table)
    require_no_test_owed(table)
    return next_turn(_new_round(table, scene, reorder=True), scene)


def end_fight(table: Table, scene: Scene) -> Table:
    """What was dealt to an NPC would give away its HEA and armor, so only the GM reads it."""
    require_fight(table)
    scene.announce(f"The fight ended in round {table.fight_round}.", Kind.FIGHT_ENDED)
    against_npcs = any(one.gone_as or table.characters[one.slot].npc for one in table.combatants)
    for combatant in table.combatants:
        dealt = f"{combatant.dealt:,} damage and took"
        if combatant.gone_as:
            summary = f"{combatant.gone_as}, now gone, dealt {dealt} {combatant.took:,}."
            scene.announce(summary, to=Readers.GM)
            continue
        one = table.characters[combatant.slot]
        took = combatant.took + one.fight_damage
        scene.tell(one, f"Dealt {dealt} {took:,}.", to=Readers.GM if against_npcs else None)
        if against_npcs and not one.npc:
            scene.tell_players(one, f"Took {took:,} damage.")
        table = table.with_characters(out_of_the_fight(one, scene))
    return replace(table, fight_round=0, fight_turn=0, attacks_made=0, combatants=())


def after_any_action(table: Table, scene: Scene) -> Table:
    """A drink or a fall can drop a combatant too, and an hour can wake one."""
    for combatant in table.order:
        was, now = scene.before.characters[combatant.slot], table.characters[combatant.slot]
        if was.awake != now.awake:
            scene.touched_fight = True
        if not was.ally:
            _take_a_side(now, scene)
    return settle_turn(table, scene)


def settle_turn(table: Table, scene: Scene) -> Table:
    """Pass the turn on if its holder is gone or no longer awake, or if nobody holds it."""
    if not table.fight_round:
        return table
    if table.combatant(table.fight_turn) and table.characters[table.fight_turn].awake:
        return table
    return next_turn(table, scene)


def next_turn(table: Table, scene: Scene) -> Table:
    reacted = (combatant for combatant in table.combatants if combatant.reactions_used)
    table = with_combatants(table, (replace(one, reactions_used=0) for one in reacted))
    table = replace(table, fight_turn=0, attacks_made=0)
    if not (awake := _awake(table)):
        return table
    if all(combatant.had_turn for combatant in awake):
        table = _new_round(table, scene, reorder=table.control_roll == "each_round")
        awake = _awake(table)
    up = next(combatant for combatant in awake if not combatant.had_turn)
    return replace(with_combatants(table, [replace(up, had_turn=True)]), fight_turn=up.slot)


def next_up(table: Table) -> Character | None:
    """Who follows, as things stand. Nobody, if a Control Roll is to decide that."""
    awake = _awake(table)
    waiting = [combatant for combatant in awake if not combatant.had_turn]
    following = waiting or awake * (table.control_roll == "once")
    return table.characters[following[0].slot] if following else None


def stances(table: Table) -> dict[int, str]:
    """Against exactly one enemy, players above it attack and those below defend. Only advice."""
    order = [table.characters[combatant.slot] for combatant in table.order]
    enemies = [one for one in order if one.enemy and not one.dead]
    if len(enemies) != 1:
        return {}
    enemy_place = order.index(enemies[0])
    return {
        one.id: "attacking" if place < enemy_place else "defending"
        for place, one in enumerate(order)
        if not one.npc
    }


def _awake(table: Table) -> list[Combatant]:
    return [combatant for combatant in table.order if table.characters[combatant.slot].awake]


def _new_round(table: Table, scene: Scene, *, reorder: bool) -> Table:
    table = with_combatants(table, (replace(c, had_turn=False) for c in table.combatants))
    scene.announce(f"Round {table.fight_round + 1} begins.", Kind.ROUND_BEGAN)
    table = table.with_characters(
        *(count_rounds(one, scene, lambda rounds: rounds - 1) for one in table.took_part)
    )
    if reorder:
        able = (table.characters[combatant.slot] for combatant in table.order)
        table = roll_control(table, scene, (one.id for one in able if not one.dead))
    return replace(table, fight_round=table.fight_round + 1)
