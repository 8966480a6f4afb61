"""The dialogs that show more than their form: mostly, the odds."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest

from rules.core.belongings import FOODS
from rules.core.refusal import Refused
from rules.fights.attack import attacks_left, require_a_target
from rules.odds.forecast import LONGEST_FORECAST
from rules.sheet.effects import PRESETS
from sheets.access.seats import Seat
from sheets.errors import Invalid
from sheets.forms.base import WHOLE_FORM
from sheets.forms.envelope import fields_in
from sheets.forms.fight import AttackForm
from sheets.forms.time import HoursForm
from sheets.telling import odds

Extras = dict[str, Any]
FORECAST_HOURS = (1, 4, 8, 24, LONGEST_FORECAST)


def _free(request: HttpRequest, seat: Seat) -> bool:
    return seat.trusted and (request.POST or request.GET).get("free") == "true"


def _drink(request: HttpRequest, seat: Seat, form: Any) -> Extras:
    free = _free(request, seat)
    carried = odds.from_the_pack(seat, ["drink"])
    return {"free": free, "carried": carried, "options": odds.drinks(seat, free=free)}


def _eat(request: HttpRequest, seat: Seat, form: Any) -> Extras:
    free = _free(request, seat)
    return {
        "free": free,
        "carried": odds.from_the_pack(seat, FOODS),
        "favorites": odds.favorites(seat, free=free),
        "dishes": odds.dishes(seat, free=free),
    }


def _admit(request: HttpRequest, seat: Seat, form: Any) -> Extras:
    return {"ways": odds.ways_to_recover(seat)}


def _advance(request: HttpRequest, seat: Seat, form: Any) -> Extras:
    if seat.table.weather == "mild":
        return {"hours": (), "forecast": []}
    typed = HoursForm({"hours": request.GET.get("hours", "")})
    wanted = min(typed.values()["hours"], LONGEST_FORECAST) if typed.is_valid() else 1
    hours = sorted({*FORECAST_HOURS, wanted})
    return {"hours": hours, "forecast": odds.forecast(seat)}


def _as_it_stands(request: HttpRequest, form: Any) -> Any:
    """A form with what its dialog now holds, for the odds that follow it."""
    if form.is_bound:
        return form
    shown = {name: form[name].initial for name in form.fields if form[name].initial is not None}
    return type(form)(
        fields_in(request.GET) if WHOLE_FORM in request.GET else shown, seat=form.seat
    )


def _journey(request: HttpRequest, seat: Seat, form: Any) -> Extras:
    try:
        plan = _as_it_stands(request, form).arguments()
        return {"travellers": odds.travellers(seat, **plan), "plan": plan, "problem": ""}
    except Invalid:
        return {"problem": "Check the form to see the odds."}
    except Refused as refusal:
        return {"problem": refusal.message}


def _recover(request: HttpRequest, seat: Seat, form: Any) -> Extras:
    plan = _as_it_stands(request, form)
    if not plan.is_valid():
        return {"patients": []}
    chosen, hours = plan.cleaned_data["characters"], plan.cleaned_data["hours"]
    ways = ((one, odds.ways_to_get_well(seat.table, one, hours)) for one in chosen)
    return {"patients": [(one, options) for one, options in ways if options]}


def _attack(request: HttpRequest, seat: Seat, form: Any) -> Extras:
    attacker = require_a_target(seat.table, by_player=not seat.is_gm)
    chosen = form.data if form.is_bound else request.GET.dict()
    if "target" not in chosen:
        chosen = {name: form[name].initial for name in ("target", "weapon", "technique")}
    try:
        aim = odds.aim(seat, AttackForm(chosen, seat=seat).arguments()["strike"])
    except (Invalid, Refused):
        aim = None
    left = attacks_left(seat.table, attacker)
    return {"attacker": attacker, "aim": aim, "left": left, "chosen": bool(chosen.get("target"))}


Gather = Callable[[HttpRequest, Seat, Any], Extras]
EXTRAS: dict[str, Gather] = {
    "sheet/drink": _drink,
    "sheet/eat": _eat,
    "sheet/admit": _admit,
    "sheet/add_effect": lambda request, seat, form: {"presets": PRESETS},
    "campaign/advance": _advance,
    "campaign/journey": _journey,
    "campaign/recover": _recover,
    "campaign/attack": _attack,
}


def extras(request: HttpRequest, seat: Seat, dialog: str, form: Any) -> Extras:
    return EXTRAS[dialog](request, seat, form) if dialog in EXTRAS else {}
