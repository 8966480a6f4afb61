"""The forms of rewards and loot."""

from collections.abc import Sequence
from typing import Any

from django import forms

from rules.core import limits
from rules.core.character import Character
from rules.core.words import folded
from rules.fights import aftermath
from rules.fights.aftermath import Loot
from sheets.forms.base import Form, Section
from sheets.forms.fields import LineField, OneOfField, records_in, switch
from sheets.forms.numbers import WholeField
from sheets.forms.pickers import character_choices, purse_field, who_field
from sheets.limits import SHORT_TEXT

MOST_PILES = 500
MOST_PILES_SHOWN = 40


class LootField(forms.Field):
    widget = forms.HiddenInput

    def __init__(self, everyone: Sequence[Character]) -> None:
        super().__init__(label="Gear", required=False)
        self.everyone = everyone

    def clean(self, value: Any) -> list[Loot]:
        someone = OneOfField(self.everyone, "Who")
        rows = records_in(value, {"from": someone, "name": LineField(), "to": someone}, MOST_PILES)
        return [Loot(row["from"].id, row["name"], row["to"].id) for row in rows]


class LootForm(Form):
    """The API lists the `gear`. A dialog has a choice for each kind of thing that they have."""

    def fallen(self) -> list[Character]:
        return [self.seat.character]

    def sharers(self) -> list[Character]:
        return [one for one in self.seat.table.party if not one.npc]

    def prepare(self) -> None:
        coin = aftermath.coin_of(self.fallen())
        self.fields["coin"] = switch(f"Share out {coin:,} Hansatsu", not self.is_bound)
        self.piles: dict[str, list[tuple[int, str, int]]] = {}
        if self.is_bound and not self.whole:
            self.fields["gear"] = LootField(list(self.seat.table.characters.values()))
        else:
            self.offer_gear()
            if not coin:
                del self.fields["coin"]
        who = self.fields["characters"] = who_field(self.seat)
        who.label, who.required, who.initial = "Who shares", False, [o.id for o in self.sharers()]

    def offer_gear(self) -> None:
        for one in self.fallen():
            for item in (item for item in one.items if item.kind != "technique"):
                pile = self.piles.setdefault(f"loot {folded(item.name)}", [])
                pile.append((one.id, item.name, item.quantity))
        self.piles = dict(list(self.piles.items())[:MOST_PILES_SHOWN])
        takers = [one for one in self.seat.table.party if not one.dying]
        choices = [("", "Leave it"), *character_choices(self.seat, takers)]
        for number, (key, pile) in enumerate(self.piles.items()):
            label = f"{sum(quantity for _, _, quantity in pile):,} × {pile[0][1]}"
            widget = forms.Select({"id": f"loot-{number}"})
            self.fields[key] = OneOfField(takers, label, required=False, widget=widget)
            self.fields[key].widget.choices = choices

    @property
    def sections(self) -> tuple[Section, ...]:  # type: ignore[override]
        return (
            Section(("experience", "ki")),
            Section(tuple(self.piles), legend="Their gear goes to"),
            Section(("characters",), "stack", "Change who shares", folded=True),
        )

    def arguments(self) -> dict[str, Any]:
        values = self.values()
        takers = {key: values.pop(key) for key in self.piles}
        chosen = [
            Loot(owner, name, to.id)
            for key, to in takers.items()
            for owner, name, _ in self.piles[key] * bool(to)
        ]
        return {"gear": chosen, **values}


class AftermathForm(LootForm):
    experience = WholeField(limits.TALLY, label="Experience for each", initial=0, required=False)
    ki = WholeField(limits.CHARACTER["ki"], label="Ki for each", initial=0, required=False)

    def fallen(self) -> list[Character]:
        return aftermath.beaten(self.seat.table)

    def sharers(self) -> list[Character]:
        return aftermath.victors(self.seat.table)

    def prepare(self) -> None:
        super().prepare()
        table = self.seat.table
        if aftermath.enemies(table) or self.is_bound:
            self.fields["clear"] = switch("Archive the enemies", not self.is_bound)
        self.fields["characters"] = self.fields.pop("characters")  # last
        if not self.is_bound:
            self.fields["characters"].initial = [one.id for one in self.sharers() if not one.dead]
            if not self.fields["characters"].initial:
                self.initial["coin"] = False
                return
            self.initial["experience"] = sum(one.reward_experience for one in self.fallen())
            self.initial["ki"] = sum(one.reward_ki for one in self.fallen())


class ShareOutForm(Form):
    amount = WholeField((1, limits.TALLY[1]), label="Hansatsu in all")
    reason = LineField(label="Reason", max_length=SHORT_TEXT, required=False, initial="")

    def prepare(self) -> None:
        self.fields["giver"] = purse_field(self.seat, "Out of whose purse", "Nobody's: it is found")
        self.fields["characters"] = who_field(self.seat)
