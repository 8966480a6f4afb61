"""The forms of a fight."""

from typing import Any

from django import forms

from rules.core import limits
from rules.core.character import Character
from rules.core.refusal import require
from rules.core.table import Table
from rules.fights import attack
from rules.fights.fight import whose_turn
from sheets.access.seats import Seat, permit
from sheets.forms.base import Form, Section
from sheets.forms.fields import LineField, NamedRowField, OneOfField, SeveralField, switch
from sheets.forms.numbers import WholeField
from sheets.forms.play import aim_field


class CombatantsForm(Form):
    def prepare(self) -> None:
        table = self.seat.table
        who = self.fields["characters"] = SeveralField(table.characters.values(), "Who fights")
        able = [
            one
            for one in table.characters.values()
            if one.on_the_clock and not (one.stay or table.combatant(one.id))
        ]
        who.widget.choices = [
            (one.id, f"{one.name} (hidden)" if one.hidden else one.name) for one in able
        ]
        who.help_text = "Joining a fight reveals a hidden NPC. Patients in hospital cannot join."
        if not (self.is_bound or table.fight_round):
            who.initial = [one.id for one in able if one.awake and not one.hidden]


def turn_of(table: Table) -> str:
    return f"{table.fight_round} {table.fight_turn}"


class TurnForm(Form):
    """Says which turn it means, so that a late tap does not spend the next combatant's."""

    turn = LineField(label="Turn", required=False, widget=forms.HiddenInput)

    def prepare(self) -> None:
        self.initial["turn"] = turn_of(self.seat.table)

    def values(self) -> dict[str, Any]:
        require(self.data.get("turn") in ("", turn_of(self.seat.table)), "That turn has passed.")
        return {name: value for name, value in super().values().items() if name != "turn"}


class AttackForm(TurnForm):
    damage = WholeField(limits.AMOUNT, label="Damage", required=False)
    aim = aim_field()
    action_modifier = WholeField(
        limits.MODIFIER, label="Extra on Action", initial=0, required=False
    )
    reaction_modifier = WholeField(
        limits.MODIFIER, label="Extra on Reaction", initial=0, required=False
    )
    react = switch("The target reacts, if it can", True)
    sections = (
        Section(
            ("damage", "aim", "action_modifier", "reaction_modifier", "react"),
            legend="Change the damage, aim or modifiers",
            folded=True,
        ),
    )

    def prepare(self) -> None:
        super().prepare()
        seat, table = self.seat, self.seat.table
        attacker = table.characters.get(table.fight_turn)
        known = [one for one in table.characters.values() if seat.is_gm or not one.hidden]
        target = OneOfField(known, "Target", widget=forms.RadioSelect)
        in_reach = targets(seat)
        target.widget.choices = [
            (one.id, one.name if one.awake else f"{one.name} (down)") for one in in_reach
        ]
        if in_reach and not self.is_bound:
            target.initial = in_reach[0].id

        arms = [i for i in attacker.items if i.kind in ("weapon", "technique")] if attacker else []
        options = [
            (one.name, f"{one.name} ({one.ki_cost} Ki)" if one.ki_cost else one.name)
            for one in arms
        ]
        widget = (
            forms.RadioSelect(choices=[*options, ("", "Unarmed")]) if arms else forms.HiddenInput
        )
        weapon = NamedRowField(arms, "weapon or technique", required=False, widget=widget)
        if not self.is_bound:
            weapon.initial = next((one.name for one in arms if one.kind == "weapon"), "")
        self.fields = {"target": target, "weapon": weapon, **self.fields}
        self.fields["damage"].widget.attrs["placeholder"] = "As offered"
        if not seat.is_gm:  # an NPC reacts as its own sheet says
            self.reserve_for_gm("react", "reaction_modifier")

    def strike(self, values: dict[str, Any]) -> attack.Strike:
        offered = attack.offered_damage(whose_turn(self.seat.table), values["weapon"])
        values["damage"] = values["damage"] or offered
        return attack.Strike(**values)

    def arguments(self) -> dict[str, Any]:
        values = self.values()
        permit(self.seat.is_gm or values["target"].npc, "Only the GM attacks a player's character.")
        return {"strike": self.strike(values)}


def targets(seat: Seat) -> list[Character]:
    """Whom this member can attack: the other side first, and the awake before the fallen."""
    table = seat.table
    attacker = table.characters.get(table.fight_turn)
    if not attacker:
        return []
    others = (
        one for one in table.characters.values() if table.combatant(one.id) and one is not attacker
    )
    able = [one for one in others if not one.dead and (seat.is_gm or one.npc)]
    return sorted(able, key=lambda one: (_enemy(one) == _enemy(attacker), not one.awake))


def require_a_target(seat: Seat) -> Character:
    """Returns the attacker."""
    attacker = attack.require_attacker(seat.table)
    require(targets(seat), "There is nobody in the fight to attack.", "No target")
    return attacker


def _enemy(character: Character) -> bool:
    return character.npc and not character.ally
