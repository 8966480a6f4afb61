"""The dialog in which a character or a campaign is made, or brought in from a file."""

from collections.abc import Callable
from typing import TypeVar

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from sheets.forms.base import Form
from sheets.operations.tap import Tap
from sheets.pages.replies import form_dialog, go
from sheets.pages.tapping import carry_out, tap_from_page

F = TypeVar("F", bound=Form)


def making_dialog(
    request: HttpRequest,
    form_class: type[F],
    create: Callable[[Tap, F], str],
    title: str,
    own_dice: bool = False,
    **words: str,
) -> HttpResponseBase:
    """It then goes to the address that `create` gives."""

    def show(form: BaseForm) -> HttpResponse:
        return form_dialog(request, form, title, **words)

    if request.method != "POST":
        return show(form_class(initial=request.GET.dict()))
    tap = tap_from_page(request, "create", own_dice=own_dice)
    return carry_out(request, tap, lambda tap: go(request, create(tap, form_class(tap.data))), show)
