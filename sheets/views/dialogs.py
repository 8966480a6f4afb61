"""The dialogs that show more than their form: mostly, the odds."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest

from rules import attack
from rules.effects import PRESETS
from rules.odds import LONGEST_FORECAST
from rules.refusal import require
from sheets import figures
from sheets.access import Seat
from sheets.actions.action import Action
from sheets.errors import Invalid
from sheets.forms.fight import AttackForm
from sheets.forms.play import HoursForm

Extras = dict[str, Any]
FORECAST_HOURS = (1, 4, 8, 24, LONGEST_FORECAST)


def _free(request: HttpRequest, seat: Seat) -> bool:
    return seat.trusted and request.GET.get("free") == "true"


def _drink(request: HttpRequest, seat: Seat, form: Any) -> Extras:
    free = _free(request, seat)
    return {"free": free, "options": figures.drinks(seat, free=free)}


def _eat(request: HttpRequest, seat: Seat, form: Any) -> Extras:
    free = _free(request, seat)
    return {
        "free": free,
        "favorites": figures.favorites(seat, free=free),
        "dishes": figures.dishes(seat, free=free),
    }


def _admit(request: HttpRequest, seat: Seat, form: Any) -> Extras:
    return {"ways": figures.ways_to_recover(seat.afresh().loaded(with_menu=True))}


def _advance(request: HttpRequest, seat: Seat, form: Any) -> Extras:
    if seat.table.weather == "mild":
        return {"hours": (), "forecast": []}
    typed = HoursForm({"hours": request.GET.get("hours", "")})
    wanted = min(typed.values()["hours"], LONGEST_FORECAST) if typed.is_valid() else 1
    hours = sorted({*FORECAST_HOURS, wanted})
    return {"hours": hours, "forecast": figures.forecast(seat, LONGEST_FORECAST)}


def _attack(request: HttpRequest, seat: Seat, form: Any) -> Extras:
    attacker = attack.require_attacker(seat.table)
    require(form.fields["target"].widget.choices, "There is nobody left to attack.")
    chosen = form.data if form.is_bound else request.GET.dict()
    if "target" not in chosen:
        chosen = {name: form[name].initial for name in ("target", "weapon")}
    try:
        aim = figures.aim(seat, AttackForm(chosen, seat=seat).arguments()["strike"])
    except Invalid:
        aim = None
    return {"attacker": attacker, "aim": aim}


def _nothing(request: HttpRequest, seat: Seat, form: Any) -> Extras:
    return {}


Special = Callable[[HttpRequest, Seat, Any], Extras]
ON_A_SHEET: dict[str, Special] = {
    "drink": _drink,
    "eat": _eat,
    "admit": _admit,
    "damage": _nothing,
    "spend": _nothing,
    "add_item": _nothing,
    "note": _nothing,
    "add_effect": lambda request, seat, form: {"presets": PRESETS},
}
ON_A_CAMPAIGN: dict[str, Special] = {"advance": _advance, "attack": _attack, "note": _nothing}


def special(request: HttpRequest, seat: Seat, action: Action, form: Any) -> tuple[str, Extras]:
    """The dialog's template, and what that needs beside the form."""
    gather = (ON_A_SHEET if seat.character_id else ON_A_CAMPAIGN).get(action.name)
    return (action.name, gather(request, seat, form)) if gather else ("form", {})
