"""The forms of actions that play a rule on a character."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django import forms

from rules.body import timers
from rules.core import limits, rows
from rules.core.belongings import BODY_PARTS
from rules.core.menu import tolerance_text
from rules.core.words import LABELS
from rules.sheet import purse
from sheets.forms.base import Form, Section
from sheets.forms.fields import LineField, NamedRowField, OneOfField, WordField, switch
from sheets.forms.numbers import WholeField
from sheets.limits import SHORT_TEXT
from sheets.models.parts import choices

SOME_HOURS = (1, limits.LONGEST_SKIP)


def aim_field() -> WordField:
    return WordField(label="Aimed at", choices=choices(BODY_PARTS), initial=BODY_PARTS[0])


def teammate_field(form: Form) -> OneOfField:
    others = (
        one
        for one in form.seat.table.characters.values()
        if one.id != form.seat.character_id and one.on_the_clock and not one.npc
    )
    return OneOfField(others, "To", widget=forms.RadioSelect)


def priced(goods: Iterable[Any]) -> forms.Select:
    def label(one: Any) -> str:
        sides = getattr(one, "tolerance_sides", 0)
        facts = [f"{one.hea} HEA"] if getattr(one, "hea", 0) else []
        facts += [tolerance_text(sides, one.tolerance_bonus)] if sides else []
        facts.append(f"{one.price:,} Hansatsu" if one.on_sale else "not on sale")
        return f"{one.name} ({', '.join(facts)})"

    return forms.Select(choices=[(one.name, label(one)) for one in goods])


class AmountForm(Form):
    amount = WholeField(limits.AMOUNT, label="Amount")


class DamageForm(Form):
    amount = WholeField(limits.AMOUNT, label="Damage")
    aim = aim_field()
    attack = switch("From an attack", True, help_text="Not weather or a fall. Armor counts.")
    sections = (Section(("amount", "aim")),)


class OrderForm(Form):
    """Something to eat or drink, by name. The rule takes it as `argument`."""

    kind = argument = ""
    trusted_fields = ("free",)

    def among(self) -> list[Any]:
        return [item for item in self.seat.table.menu if item.kind == self.kind]

    def prepare(self) -> None:
        self.fields["name"] = NamedRowField(self.among(), self.kind, widget=priced(self.among()))
        self.fields["free"] = switch("Free: a gift, or carried along")

    def arguments(self) -> dict[str, Any]:
        values = self.values()
        return {self.argument: values.pop("name"), **values}


class DrinkForm(OrderForm):
    kind, argument = "drink", "cup"


class DishForm(OrderForm):
    kind = argument = "dish"


class FavoriteOrderForm(OrderForm):
    kind, argument = "favorite food", "food"

    def among(self) -> list[Any]:
        return list(self.seat.character.favorite_foods)


class BuyForm(Form):
    def prepare(self) -> None:
        menu = self.seat.table.menu
        goods: list[Any] = [
            replace(food, name=f"{food.name[:69]} (favorite)")
            if rows.named(menu, food.name)
            else food
            for food in self.seat.character.favorite_foods
        ]
        goods += menu
        self.fields["name"] = NamedRowField(goods, "food or drink", widget=priced(goods))
        self.fields["quantity"] = WholeField(limits.ITEM["quantity"], label="How many", initial=1)

    def arguments(self) -> dict[str, Any]:
        values = self.values()
        return {"goods": values["name"], "quantity": values["quantity"]}


class WaterForm(Form):
    fast = switch("Fast water", help_text="MOV −(1D4 + 2).")
    deep = switch("Deep water", help_text="MOV −1D4. Another 1D4 comes off AWA and goes onto STE.")


class ShelterForm(Form):
    sheltered = switch("Sheltered from the weather", None)

    def prepare(self) -> None:
        if not self.is_bound:
            self.initial["sheltered"] = True


class ArchiveForm(Form):
    archived = switch("Archived", True, widget=forms.HiddenInput)


class HoursForm(Form):
    hours = WholeField(SOME_HOURS, label="Hours", help_text="24 to a day, and 168 to a week.")


class DowntimeForm(HoursForm):
    haven = switch("In a safe place, with a market", help_text="So that players can rest and eat.")

    def prepare(self) -> None:
        if not self.is_bound:
            self.initial["haven"] = True


class AttributeTestForm(Form):
    attribute = WordField(label="Attribute", choices=[(k, LABELS[k]) for k in limits.ATTRIBUTES])
    modifier = WholeField(limits.MODIFIER, label="Modifier", initial=0, required=False)
    sections = (Section(("attribute", "modifier")),)


class ResourceForm(Form):
    resource = WordField(
        label="What",
        choices=[(key, name.capitalize()) for key, name in purse.RESOURCES.items()],
        initial="hansatsu",
    )
    amount = WholeField((1, limits.TALLY[1]), label="Amount")
    reason = LineField(label="Reason", max_length=SHORT_TEXT, required=False, initial="")
    sections = (Section(("resource", "amount")),)


class GiveMoneyForm(Form):
    def prepare(self) -> None:
        self.fields["to"] = teammate_field(self)
        self.fields["amount"] = WholeField((1, limits.TALLY[1]), label="Hansatsu")


class TimerForm(Form):
    timer = WordField(
        label="Timer",
        choices=[(key, timer.name) for key, timer in timers.BY_KEY.items()],
        initial="knockout",
    )
    hours = WholeField(limits.TIMER, label="Hours left", help_text="0 ends it now.")
    sections = (Section(("timer", "hours")),)
