"""The forms of a fight."""

from typing import Any

from django import forms

from rules.core import limits
from rules.core.belongings import Item
from rules.fights import attack
from rules.fights.fight import able_to_join, turn_of
from sheets.forms.base import Form, PricedForm, Section
from sheets.forms.fields import LineField, NamedRowField, OneOfField, SeveralField, switch
from sheets.forms.numbers import WholeField
from sheets.forms.pickers import character_choices, party_first
from sheets.forms.play import aim_field


class CombatantsForm(Form):
    def prepare(self) -> None:
        table = self.seat.table
        who = self.fields["characters"] = SeveralField(table.characters.values(), "Who fights")
        able = party_first(able_to_join(table))
        who.widget.choices = character_choices(self.seat, able, lambda one: "hidden" * one.hidden)
        who.help_text = "Joining a fight reveals a hidden NPC. Patients in hospital cannot join."
        if not (self.is_bound or table.fight_round):
            who.initial = [one.id for one in able if one.awake and not one.hidden]


class TurnForm(Form):
    """Says which turn it means, so that a late tap does not spend the next combatant's."""

    turn = LineField(label="Turn", required=False, widget=forms.HiddenInput)

    def prepare(self) -> None:
        self.initial["turn"] = turn_of(self.seat.table)


class AttackForm(TurnForm, PricedForm):
    trusted_fields = ("damage", "action_modifier")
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
        target.widget.choices = character_choices(
            seat, in_reach, lambda one: "down" * (not one.awake)
        )
        if in_reach and not self.is_bound:
            target.initial = in_reach[0].id

        items, ki = (attacker.items, attacker.ki) if attacker else ((), 0)
        weapons = [one for one in items if one.kind == "weapon"]
        techniques = [one for one in items if one.kind == "technique"]
        # The API takes a technique in either field.
        weapon = _arm_field([*weapons, *techniques], "weapon", weapons, "Unarmed")
        usable = [one for one in techniques if one.ki_cost <= ki]
        technique = _arm_field(techniques, "technique", usable, "No technique")
        if not self.is_bound:
            weapon.initial, technique.initial = (weapons[0].name if weapons else ""), ""
        self.fields = {"target": target, "weapon": weapon, "technique": technique, **self.fields}
        self.note_prices({one.name: one.ki_cost for one in techniques})
        self.fields["damage"].widget.attrs["placeholder"] = "As offered"
        if not seat.is_gm:  # an NPC reacts as its own sheet says
            self.reserve_for_gm("react", "reaction_modifier")

    def charged(self, values: dict[str, Any]) -> list[str]:
        return [values["technique"].name] if values["technique"] else []

    def arguments(self) -> dict[str, Any]:
        values = self.values()
        turn = values.pop("turn")
        return {"strike": attack.Strike(**values, by_player=not self.seat.is_gm), "turn": turn}


def _arm_field(among: list[Item], what: str, offered: list[Item], neither: str) -> NamedRowField:
    options = [
        (one.name, f"{one.name} ({one.ki_cost:,} Ki)" if one.ki_cost else one.name)
        for one in offered
    ]
    widget = forms.RadioSelect(choices=[*options, ("", neither)]) if offered else forms.HiddenInput
    return NamedRowField(among, what, required=False, widget=widget)
