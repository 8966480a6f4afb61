"""The forms of a fight."""

from typing import Any

from django import forms

from rules.core import limits, rows
from rules.core.belongings import Item
from rules.core.character import Character
from rules.core.table import Combatant
from rules.core.words import count
from rules.fights import attack
from rules.fights.fight import able_to_join, turn_of
from sheets.access.seats import Seat
from sheets.forms.base import Form, PricedForm, Section
from sheets.forms.fields import LineField, NamedRowField, OneOfField, SeveralField, switch
from sheets.forms.numbers import WholeField
from sheets.forms.pickers import character_choices, party_first
from sheets.forms.play import aim_field


def combatant_names(seat: Seat) -> dict[int, str]:
    """Namesakes are told apart alike wherever the fight is shown."""
    return dict(character_choices(seat, seat.table.took_part))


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

    def pinned(self) -> dict[str, Any]:
        return super().pinned() | {"turn": turn_of(self.seat.table)}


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
    thrown = switch("It is thrown, and used up")
    times = WholeField(limits.ATTACKS_AT_ONCE, initial=1, required=False, widget=forms.HiddenInput)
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
        names = combatant_names(seat)
        target.widget.choices = [(one.id, names[one.id] + self.state_of(one)) for one in in_reach]

        items, ki = (attacker.items, attacker.ki) if attacker else ((), 0)
        weapons = [one for one in items if one.kind == "weapon"]
        techniques = [one for one in items if one.kind == "technique"]
        # The API takes a technique in either field.
        weapon = _arm_field([*weapons, *techniques], "weapon", weapons, "Unarmed")
        usable = [one for one in techniques if one.ki_cost <= ki]
        technique = _arm_field(techniques, "technique", usable, "No technique")
        thrown = self.fields.pop("thrown")
        thrown.widget = thrown.widget if weapons else forms.HiddenInput()
        chosen = {"target": target, "weapon": weapon, "thrown": thrown, "technique": technique}
        self.fields = chosen | self.fields
        if attacker and not self.is_bound:
            self.preselect(attacker, in_reach)
        self.note_prices({one.name: one.ki_cost for one in techniques})
        self.fields["damage"].widget.attrs["placeholder"] = "As offered"
        if not seat.is_gm:  # an NPC reacts as its own sheet says
            self.reserve_for_gm("react", "reaction_modifier")

    @property
    def subject(self) -> str:
        return f"by {self.seat.table.up.name}" if self.seat.table.up else ""

    def state_of(self, one: Character) -> str:
        facts = ["down"] * (not one.awake)
        if self.seat.is_gm and (place := self.seat.table.combatant(one.id)):
            reactions = count(attack.reactions_left(one, place), "Reaction")
            facts = [f"{one.hea:,} HEA", *(facts or [reactions])]
        return f" ({', '.join(facts)})" if facts else ""

    def preselect(self, attacker: Character, in_reach: list[Character]) -> None:
        """As last time, where that still makes sense, and never a friend."""
        last = self.seat.table.combatant(attacker.id) or Combatant()
        foes = [one for one in in_reach if one.enemy != attacker.enemy]
        same = [one for one in foes if one.id == last.target and one.awake]
        self.fields["target"].initial = next((one.id for one in same + foes), None)
        kept, best = rows.named(attacker.items, last.weapon), attack.best_weapon(attacker)
        unarmed = last.target and not last.weapon
        weapon = None if unarmed else kept or best
        self.fields["weapon"].initial = weapon.name if weapon else ""
        self.fields["thrown"].initial = bool(kept) and last.thrown
        self.fields["technique"].initial = ""

    def charged(self, values: dict[str, Any]) -> list[str]:
        return [values["technique"].name] if values["technique"] else []

    def arguments(self) -> dict[str, Any]:
        values = self.values()
        when = {name: values.pop(name) for name in ("turn", "times")}
        return {"strike": attack.Strike(**values, by_player=not self.seat.is_gm), **when}


def _arm_field(among: list[Item], what: str, offered: list[Item], neither: str) -> NamedRowField:
    options = [
        (one.name, f"{one.name} ({one.ki_cost:,} Ki)" if one.ki_cost else one.name)
        for one in offered
    ]
    widget = forms.RadioSelect(choices=[*options, ("", neither)]) if offered else forms.HiddenInput
    return NamedRowField(among, what, required=False, widget=widget)
