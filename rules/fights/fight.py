"""A fight's rounds and turns, and who is in it (Player book, pp. 63–67)."""

from collections.abc import Sequence
from dataclasses import replace

from rules.core.character import Character
from rules.core.events import Kind, Readers
from rules.core.needs import require_living, require_not, require_not_dying, require_out_of_hospital
from rules.core.refusal import Refused, require
from rules.core.scene import Scene
from rules.core.table import Combatant, Table
from rules.fights.control import roll_control, with_combatants
from rules.sheet.corrections import reveal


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


def start_fight(table: Table, scene: Scene, characters: Sequence[Character]) -> Table:
    require(not table.fight_round, "A fight is already under way.")
    require(not table.downtime, "Fights wait until the downtime ends.", "In downtime")
    require(len({one.id for one in characters}) >= 2, "A fight needs two or more combatants.")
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
        (replace(earlier.get(one.id, Combatant(slot=one.id)), left=False) for one in characters),
    )
    return settle_turn(roll_control(table, scene, (one.id for one in characters)), scene)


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
    """For one who is deleted, or leaves the campaign. The fight goes on."""
    others = tuple(combatant for combatant in table.combatants if combatant.slot != character_id)
    return settle_turn(replace(table, combatants=others), scene)


def end_turn(table: Table, scene: Scene, turn: str = "") -> Table:
    require_turn(table, turn)
    scene.tell(whose_turn(table), "Ends the turn.", to=Readers.ALL)
    return next_turn(table, scene)


def fresh_control_roll(table: Table, scene: Scene) -> Table:
    require_fight(table)
    require_no_test_owed(table)
    return next_turn(_new_round(table, scene, reorder=True), scene)


def end_fight(table: Table, scene: Scene) -> Table:
    require_fight(table)
    scene.announce(f"The fight ended in round {table.fight_round}.", Kind.FIGHT_ENDED)
    for combatant in table.combatants:
        character = table.characters[combatant.slot]
        summary = f"Dealt {combatant.dealt:,} damage and took {character.fight_damage:,}."
        table = table.with_characters(scene.tell(replace(character, fight_damage=0), summary))
    return replace(table, fight_round=0, fight_turn=0, attacks_made=0, combatants=())


def after_any_action(table: Table, scene: Scene) -> Table:
    """A drink or a fall can drop a combatant too, and an hour can wake one."""
    for combatant in table.order:
        was, now = scene.before.characters[combatant.slot], table.characters[combatant.slot]
        if was.awake != now.awake:
            scene.touched_fight = True
    return settle_turn(table, scene)


def settle_turn(table: Table, scene: Scene) -> Table:
    """Pass the turn on if its holder is gone or no longer awake, or if nobody holds it."""
    if not table.fight_round:
        return table
    if table.combatant(table.fight_turn) and table.characters[table.fight_turn].awake:
        return table
    return next_turn(table, scene)


def next_turn(table: Table, scene: Scene) -> Table:
    table = with_combatants(table, (replace(c, reactions_used=0) for c in table.combatants))
    table = replace(table, fight_turn=0, attacks_made=0)
    if not _awake(table):
        return table
    if all(combatant.had_turn for combatant in _awake(table)):
        table = _new_round(table, scene, reorder=table.control_roll == "each_round")
    up = next(combatant for combatant in _awake(table) if not combatant.had_turn)
    return replace(with_combatants(table, [replace(up, had_turn=True)]), fight_turn=up.slot)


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
    if reorder:
        able = (table.characters[combatant.slot] for combatant in table.order)
        table = roll_control(table, scene, (one.id for one in able if not one.dead))
    return replace(table, fight_round=table.fight_round + 1)
