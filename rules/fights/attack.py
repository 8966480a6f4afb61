"""An attack in a fight: Action against Reaction (Player book, pp. 63–67)."""

from dataclasses import dataclass

from rules.body.injury import blow, force_of, lose_health
from rules.core import rows
from rules.core.belongings import Item
from rules.core.character import Character
from rules.core.dice import Contest, Roll, Side
from rules.core.events import Kind, Readers
from rules.core.frozen import replace
from rules.core.limits import AMOUNT
from rules.core.needs import require_living
from rules.core.refusal import ForTheGM, Refused, require
from rules.core.scene import Scene
from rules.core.table import Combatant, Table
from rules.core.words import listing, total
from rules.fights.control import roll_control, with_combatants
from rules.fights.fight import next_turn, require_turn, turn_of, whose_turn
from rules.sheet.gear import throw, use_technique

ACTION = "Action"


@dataclass(frozen=True, kw_only=True)
class Strike:
    """An attack as it is declared. Its modifiers come on top of those that conditions give."""

    target: Character
    damage: int | None = None  # None is what STR and the arms give
    weapon: Item | None = None
    technique: Item | None = None
    aim: str = "chest"
    action_modifier: int = 0
    reaction_modifier: int = 0
    react: bool = True
    thrown: bool = False  # one of the weapon is used up
    by_player: bool = False  # and not by the GM

    def damage_by(self, attacker: Character) -> int:
        """STR, a weapon's Attack Points and a technique's bonus (Player book, pp. 140–152)."""
        points = sum(arm.attack_points for arm in self.arms)
        return self.damage or max(AMOUNT[0], attacker.effective["str"] + points)

    @property
    def arms(self) -> list[Item]:
        return [arm for arm in (self.weapon, self.technique) if arm]

    @property
    def blind(self) -> bool:
        """Whoever makes it may not know the target's numbers."""
        return self.by_player and self.target.npc


def action_modifiers(attacker: Character, target: Character) -> dict[str, int]:
    own = {e.name: e.own_actions for e in attacker.named_effects if e.own_actions}
    return own | {
        f"Target {e.name.lower()}": e.attackers for e in target.named_effects if e.attackers
    }


def reaction_modifiers(target: Character) -> dict[str, int]:
    given = {e.name: e.own_reactions for e in target.named_effects if e.own_reactions}
    return given | ({"On the sheet": target.reaction_modifier} if target.reaction_modifier else {})


def attacks_left(table: Table, character: Character) -> int:
    made = table.attacks_made if table.fight_turn == character.id else 0
    return max(0, character.effective["sta"] - made)


def reactions_left(character: Character, combatant: Combatant) -> int:
    return max(0, character.effective["def"] - combatant.reactions_used) if character.awake else 0


def require_attacker(table: Table) -> Character:
    attacker = whose_turn(table)
    require(
        attacks_left(table, attacker),
        f"{attacker.name} has no STA left for an attack. End the turn.",
        "No attacks left",
    )
    return attacker


def targets(table: Table, *, by_player: bool) -> list[Character]:
    """Whom the turn's holder can attack: the other side first, and the awake before the fallen."""
    attacker = table.up
    if not attacker:
        return []
    present = (table.characters[one.slot] for one in table.combatants if not one.left)
    able = (one for one in present if one is not attacker and not one.dead)
    return sorted(
        (one for one in able if one.npc or not by_player),
        key=lambda one: (one.enemy == attacker.enemy, not one.awake),
    )


def require_a_target(table: Table, *, by_player: bool) -> Character:
    """Returns the attacker."""
    attacker = require_attacker(table)
    found = targets(table, by_player=by_player)
    require(found, "There is nobody in the fight to attack.", "No target")
    return attacker


def require_fair_game(strike: Strike) -> None:
    if strike.by_player and not strike.target.npc:
        raise ForTheGM("Only the GM attacks a player's character.")


def will_react(strike: Strike, defender: Combatant) -> bool:
    return strike.react and strike.target.reacts and reactions_left(strike.target, defender) > 0


def exchange(attacker: Character, scene: Scene, strike: Strike) -> Contest:
    """Action against Reaction."""
    action, reaction = _bonuses(attacker, strike)
    return scene.dice.contest(
        Side(scene.question(attacker, 6, ACTION), action),
        Side(scene.question(strike.target, 6, "Reaction"), reaction),
    )


def _bonuses(attacker: Character, strike: Strike) -> tuple[int, int]:
    return (
        strike.action_modifier + sum(action_modifiers(attacker, strike.target).values()),
        strike.reaction_modifier + sum(reaction_modifiers(strike.target).values()),
    )


def _lands(attacker: Character, scene: Scene, strike: Strike, reacting: bool) -> bool:
    target, first_die = strike.target, len(scene.dice.rolls)
    if strike.blind:
        scene.dice.fall_silent(after=int(target.awake))
    hit, rolled = True, "No Reaction to beat"
    if reacting:
        roll, (action, reaction) = exchange(attacker, scene, strike), _bonuses(attacker, strike)
        hit, rolled = roll.won, f"Action {total(roll.first, action)}"
        rolled += f" against Reaction {total(roll.second, reaction)}{roll.aside}"
    elif strike.blind and target.awake:  # or its absence would say that the NPC's DEF is spent
        scene.roll(attacker, 6, ACTION)
    scene.title = f"{attacker.name} {'hits' if hit else 'misses'} {target.name}"
    kind = Kind.HIT if hit else Kind.MISSED
    force = force_of(target, strike.damage_by(attacker), strike.aim)
    result = f"a hit for {force:,}" if hit else "a miss"
    secret = attacker.npc or target.npc
    told = f"{_declared(strike)} {rolled}: {result}."
    scene.tell(attacker, told, kind, Readers.GM if secret else Readers.ALL)
    if secret:
        text, rolls = _as_players_see_it(attacker, strike, hit, scene.dice.rolls[first_die:])
        scene.tell_players(attacker, text, kind, rolls)
    scene.tell(target, f"{'Is hit by' if hit else 'Fends off'} {attacker.name}.")
    return hit


def _declared(strike: Strike) -> str:
    using = f" with {listing(arm.name for arm in strike.arms)}" if strike.arms else ""
    return f"Attacks {strike.target.name}{using}."


def _as_players_see_it(
    attacker: Character, strike: Strike, hit: bool, rolls: list[Roll]
) -> tuple[str, list[Roll]]:
    """The outcome, and a player's own first die. An NPC's die, or a tie, would tell more."""
    result = "A hit" if hit else "A miss"
    if hit and not attacker.npc:
        doubled = "" if strike.target.awake else ", then doubled"
        result += f" for {strike.damage_by(attacker):,} before armor{doubled}"
    own = rolls[1:2] if not strike.target.npc else rolls[:1] if strike.by_player else []
    return f"{_declared(strike)} {result}.", own


def attack(table: Table, scene: Scene, strike: Strike, turn: str = "", times: int = 1) -> Table:
    """Several go one by one, until they run out, the turn ends or the target is down."""
    require_turn(table, turn)
    require_fair_game(strike)
    attacker, turn, since = require_attacker(table), turn_of(table), len(scene.events)
    table, made = _one_attack(table, scene, strike), 1
    while made < times and turn_of(table) == turn and (again := _once_more(table, strike)):
        table, made = _one_attack(table, scene, again), made + 1
    if made > 1:
        told = (one for one in scene.events[since:] if one.readers is not Readers.PLAYERS)
        hits = sum(one.kind is Kind.HIT for one in told)
        scene.title = f"{attacker.name} hits {strike.target.name} with {hits} of {made} attacks"
    return table


def _once_more(table: Table, strike: Strike) -> Strike | None:
    """The same strike as things now stand, if it can be made."""
    attacker, target = table.characters[table.fight_turn], table.characters[strike.target.id]
    weapon = strike.weapon and rows.named(attacker.items, strike.weapon.name)
    affordable = sum(arm.ki_cost for arm in strike.arms if arm.kind == "technique") <= attacker.ki
    if target.awake and affordable and bool(weapon) == bool(strike.weapon):
        return replace(strike, target=target, weapon=weapon)
    return None


def last_strike(table: Table, *, by_player: bool) -> Strike | None:
    """What the turn's holder last did, if they can do it again."""
    attacker, last = table.up, table.combatant(table.fight_turn)
    in_reach = {one.id: one for one in targets(table, by_player=by_player)}
    if not (attacker and last and last.target in in_reach):
        return None
    weapon, technique = (rows.named(attacker.items, name) for name in (last.weapon, last.technique))
    if (bool(weapon), bool(technique)) != (bool(last.weapon), bool(last.technique)):
        return None
    strike = Strike(
        target=in_reach[last.target],
        damage=last.damage or None,
        weapon=weapon,
        technique=technique,
        aim=last.aim,
        thrown=last.thrown,
    )
    return _once_more(table, strike)


def best_weapon(character: Character) -> Item | None:
    weapons = (item for item in character.items if item.kind == "weapon")
    return max(weapons, key=lambda weapon: weapon.attack_points, default=None)


def _remembering(striker: Combatant, strike: Strike) -> Combatant:
    names = {arm.kind: arm.name for arm in strike.arms}
    return replace(
        striker,
        target=strike.target.id,
        weapon=names.get("weapon", ""),
        technique=names.get("technique", ""),
        thrown=strike.thrown,
        aim=strike.aim,
        damage=strike.damage or 0,
    )


def _one_attack(table: Table, scene: Scene, strike: Strike) -> Table:
    attacker, target = table.characters[table.fight_turn], strike.target
    striker, defender = table.combatant(attacker.id), table.combatant(target.id)
    if not (striker and defender):
        raise Refused(f"{target.name} is not in the fight.")
    require(target.id != attacker.id, "Choose a target other than the attacker.")
    require_living(target)
    techniques = [arm for arm in strike.arms if arm.kind == "technique"]
    require(len(techniques) <= 1, "An attack takes one technique.")
    if strike.thrown:
        if not (strike.weapon and strike.weapon.kind == "weapon"):
            raise Refused("Choose the weapon that is thrown.")
        attacker = throw(attacker, scene, strike.weapon)
    for technique in techniques:
        attacker = use_technique(attacker, scene, technique)

    reacting = will_react(strike, defender)
    hit = _lands(attacker, scene, strike, reacting)
    if hit:
        amount = blow(target, scene, strike.damage_by(attacker), strike.aim)
        target = lose_health(target, scene, amount, attack=True)
    table = with_combatants(
        replace(table.with_characters(attacker, target), attacks_made=table.attacks_made + 1),
        [
            replace(
                _remembering(striker, strike), dealt=striker.dealt + strike.target.hea - target.hea
            ),
            replace(defender, reactions_used=defender.reactions_used + reacting),
        ],
    )
    if not hit and table.attacks_made == 1:
        why = "A missed first attack ends the turn, and a new Control Roll sets the place."
        scene.tell(attacker, why, to=Readers.ALL)
        return next_turn(roll_control(table, scene, [attacker.id]), scene)
    return table if attacks_left(table, attacker) else next_turn(table, scene)
