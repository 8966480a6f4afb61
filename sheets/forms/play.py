"""The forms of actions that play a rule on a character."""

from collections.abc import Iterable
from typing import Any

from django import forms

from rules.body import timers
from rules.body.market import can_buy
from rules.core import limits
from rules.core.belongings import BODY_PARTS
from rules.core.menu import tolerance_text
from rules.core.words import LABELS
from rules.sheet import purse
from rules.sheet.gear import wares
from sheets.forms.base import Form, PricedForm, Section
from sheets.forms.fields import LineField, NamedRowField, OneOfField, WordField, switch
from sheets.forms.numbers import WholeField
from sheets.forms.pickers import character_choices, purse_field, who_field
from sheets.limits import SHORT_TEXT
from sheets.models.parts import choices


def aim_field() -> WordField:
    return WordField(label="Aimed at", choices=choices(BODY_PARTS), initial=BODY_PARTS[0])


def teammate_field(form: Form) -> OneOfField:
    seat = form.seat
    party = (one for one in seat.table.characters.values() if one.on_the_clock and not one.npc)
    field = OneOfField(
        (one for one in party if one.id != seat.character_id), "To", widget=forms.RadioSelect
    )
    field.widget.choices = character_choices(seat, purse.recipients(seat.table, seat.character))
    return field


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


class OrderForm(PricedForm):
    """Something to eat or drink, by name. The rule takes it as `argument`."""

    kind = argument = ""
    trusted_fields = ("free",)

    def among(self) -> list[Any]:
        return [item for item in self.seat.table.menu if item.kind == self.kind]

    def prepare(self) -> None:
        self.fields["name"] = NamedRowField(self.among(), self.kind, widget=priced(self.among()))
        self.fields["free"] = switch("Free: found, or a gift")
        self.note_prices({one.name: one.price for one in self.among()})

    @property
    def subject(self) -> str:
        return self.wanted("name")

    def charged(self, values: dict[str, Any]) -> list[str]:
        return [] if values.get("free") else [values["name"].name]

    def arguments(self) -> dict[str, Any]:
        values = self.values()
        return {self.argument: values.pop("name"), **values}


class DrinkForm(OrderForm):
    kind, argument = "drink", "cup"


class DishForm(OrderForm):
    kind = argument = "dish"


class RoundForm(OrderForm):
    """An order for several, which one of them can pay for."""

    def prepare(self) -> None:
        super().prepare()
        payer = purse_field(self.seat, "Who pays", "Each their own")
        who = who_field(self.seat, ticked=not self.is_bound)
        self.fields = {"characters": who, **self.fields, "payer": payer}
        self.order_fields(["characters", "days", "name", "payer"])


class DrinksForm(RoundForm, DrinkForm):
    pass


class MealForm(RoundForm, DishForm):
    pass


class StockUpForm(MealForm):
    days = WholeField(limits.JOURNEY_DAYS, label="Days of food, with what is in the pack")

    def prepare(self) -> None:
        super().prepare()
        self.fields["characters"] = who_field(self.seat)


class FavoriteOrderForm(OrderForm):
    kind, argument = "favorite food", "food"

    def among(self) -> list[Any]:
        return list(self.seat.character.favorite_foods)


class BuyForm(PricedForm):
    def prepare(self) -> None:
        goods = wares(self.seat.character, self.seat.table)
        offered = priced(one for one in goods if can_buy(self.seat.character, one))
        self.fields["name"] = NamedRowField(goods, "food or drink", widget=offered)
        self.fields["quantity"] = WholeField(limits.ITEM["quantity"], label="How many", initial=1)
        self.note_prices({one.name: one.price for one in goods})

    def charged(self, values: dict[str, Any]) -> list[str]:
        return [values["name"].name]

    def arguments(self) -> dict[str, Any]:
        values = self.values()
        return {"goods": values["name"], "quantity": values["quantity"]}


class AdmitForm(PricedForm):
    def prepare(self) -> None:
        self.note_prices({"A day in hospital": self.seat.table.hospital_fee})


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


class AttributeTestForm(Form):
    trusted_fields = ("modifier",)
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

    def arguments(self) -> dict[str, Any]:
        return self.values() | {"by_gm": self.seat.is_gm}


class TimerForm(Form):
    timer = WordField(
        label="Timer",
        choices=[(key, timer.name) for key, timer in timers.BY_KEY.items()],
        initial="knockout",
    )
    hours = WholeField(limits.TIMER, label="Hours left", help_text="0 ends it now.")
    sections = (Section(("timer", "hours")),)

    def prepare(self) -> None:
        one = self.seat.character
        running = {countdown.timer for countdown in timers.running(one)}
        if not one.in_coma:
            running.add(timers.KNOCKOUT)
        offered = [(key, timer.name) for key, timer in timers.BY_KEY.items() if timer in running]
        self.fields["timer"].widget.choices = offered
