"""A page's POST as a tap, and the dialog that asks for real dice one at a time."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from rules.core.dice import Roll
from sheets.errors import DieWanted, Invalid, StaleDice
from sheets.forms.base import WHOLE_FORM
from sheets.forms.envelope import fields_in, read_key
from sheets.operations.tap import Tap, questions_hash
from sheets.pages.replies import dialog


def tap_from_page(request: HttpRequest, action: str, *, own_dice: bool = False) -> Tap:
    data = fields_in(request.POST)
    data |= {name: file.read() for name, file in request.FILES.dict().items()}  # type: ignore[union-attr]
    data.pop("csrfmiddlewaretoken", None)
    key = read_key(data.pop("key", ""))
    typed, asked, rest = (str(data.pop(name, "")) for name in ("_dice", "_asked", "_rest"))
    try:
        faces = [int(face) for face in typed.split()]
    except ValueError:
        raise Invalid({"dice": ["Dice are whole numbers."]}) from None
    typing = own_dice or faces or asked
    return Tap(action, data, key, faces, app_rolls=bool(rest or not typing), asked=asked)


def carry_out(
    request: HttpRequest,
    tap: Tap,
    do: Callable[[Tap], HttpResponseBase],
    show_form: Callable[[BaseForm], HttpResponse] | None = None,
    notice: str = "",
) -> HttpResponseBase:
    """Do the tap, or answer with what it still needs: a corrected field, or the next die."""
    try:
        return do(tap)
    except Invalid as invalid:
        if not (show_form and invalid.form and WHOLE_FORM in tap.data):
            raise
        response = show_form(invalid.form)
        response.status_code = invalid.status
        return response
    except StaleDice as stale:
        afresh = replace(tap, faces=(), asked="", app_rolls=False)
        return carry_out(request, afresh, do, show_form, stale.message)
    except DieWanted as wanted:
        return _ask_for_a_die(request, tap, wanted, notice)


def _ask_for_a_die(request: HttpRequest, tap: Tap, wanted: DieWanted, notice: str) -> HttpResponse:
    answered = [roll.question for roll in wanted.so_far]
    typed = _answers(wanted.so_far)
    return dialog(
        request,
        "die",
        question=wanted.question,
        so_far=wanted.so_far,
        notice=notice,
        fields=[
            (name, one)
            for name, value in tap.data.items()
            for one in (value if isinstance(value, list) else [value])
        ],
        faces=typed["_dice"],
        asked=questions_hash([*answered, wanted.question]),
        the_rest=typed | {"_rest": "1"},
        one_back=_answers(wanted.so_far[:-1]),
    )


def _answers(rolls: Sequence[Roll]) -> dict[str, str]:
    return {
        "_dice": " ".join(str(roll.face) for roll in rolls),
        "_asked": questions_hash(roll.question for roll in rolls),
    }
