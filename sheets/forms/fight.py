"""The forms of a fight."""

from typing import Any

from django import forms

from rules.core import limits
from rules.fights import attack
from rules.fights.fight import turn_of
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


class TurnForm(Form):
    """Says which turn it means, so that a late tap does not spend the next combatant's."""

    turn = LineField(label="Turn", required=False, widget=forms.HiddenInput)

    def prepare(self) -> None:
        self.initial["turn"] = turn_of(self.seat.table)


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
        attacker = table.up
        known = [one for one in table.characters.values() if seat.is_gm or not one.hidden]
        target = OneOfField(known, "Target", widget=forms.RadioSelect)
        in_reach = attack.targets(table, by_player=not seat.is_gm)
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

    def arguments(self) -> dict[str, Any]:
        values = self.values()
        turn = values.pop("turn")
        return {"strike": attack.Strike(**values, by_player=not self.seat.is_gm), "turn": turn}
