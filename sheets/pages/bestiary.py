"""The bestiary's page, and its dialogs."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.urls import reverse

from rules.core.limits import NAME_LENGTH
from rules.core.words import count, folded
from sheets.errors import NotFound
from sheets.files.bestiary.forms import (
    BestiaryFileForm,
    CreatureForm,
    EditCreatureForm,
    ImportForm,
    PasteForm,
)
from sheets.forms.base import Form
from sheets.forms.pickers import as_people_sort
from sheets.models import Player
from sheets.operations import bestiary
from sheets.operations.tap import Tap
from sheets.pages.presenting.creatures import differences
from sheets.pages.replies import form_dialog, go, page
from sheets.pages.tapping import carry_out, tap_from_page
from sheets.web.downloads import picture
from sheets.web.policies import signed_in
from sheets.web.uploads import upload

TO_A_PAGE = 24


@signed_in("GET")
def creatures(request: HttpRequest, player: Player) -> HttpResponse:
    names, wanted = bestiary.names_by_id(player), request.GET.get("q", "")[:NAME_LENGTH].strip()
    found = [key for key, name in names.items() if folded(wanted) in folded(name)]
    found.sort(key=lambda key: as_people_sort(names[key]))
    shown = Paginator(found, TO_A_PAGE).get_page(request.GET.get("page"))
    return page(
        request,
        "bestiary/creatures.html",
        creatures=sorted(bestiary.listed(player, shown), key=lambda one: found.index(one.id)),
        shown=shown,
        kept=len(names),
        wanted=wanted,
        news=list(messages.get_messages(request)),
    )


def _back(request: HttpRequest, player: Player, news: str, name: str) -> HttpResponse:
    """To the page on which that name stands, or stood."""
    place = as_people_sort(name)
    before = sum(as_people_sort(other) < place for other in bestiary.creature_names(player))
    messages.info(request, news)
    query = f"?page={before // TO_A_PAGE + 1}" if before >= TO_A_PAGE else ""
    return go(request, reverse("bestiary") + query)


def _dialog(
    request: HttpRequest,
    blank: Callable[[], Form],
    save: Callable[[Tap], HttpResponse],
    title: str,
    template: str = "form",
    **context: Any,
) -> HttpResponseBase:
    def show(form: BaseForm) -> HttpResponse:
        return form_dialog(request, form, title, template, **context)

    if request.method != "POST":
        return show(blank())
    return carry_out(request, tap_from_page(request, "bestiary"), save, show)


def _write(
    request: HttpRequest, player: Player, known: bestiary.Listed | None, title: str
) -> HttpResponseBase:
    form_class = EditCreatureForm if known else CreatureForm

    def save(tap: Tap) -> HttpResponse:
        form = form_class(tap.data, known)
        form.save(player, tap)
        name = form.cleaned_data["name"]
        return _back(request, player, f"{name} is saved.", name)

    return _dialog(request, lambda: form_class(None, known), save, title, "bestiary/creature")


@signed_in("GET", "POST")
@upload
def add(request: HttpRequest, player: Player) -> HttpResponseBase:
    return _write(request, player, None, "A new creature")


@signed_in("GET", "POST")
@upload
def edit(request: HttpRequest, player: Player, creature_id: int) -> HttpResponseBase:
    known = bestiary.own_creature(player, creature_id)
    return _write(request, player, known, known.creature.npc.name)


@signed_in("GET", "POST")
def delete(request: HttpRequest, player: Player, creature_id: int) -> HttpResponseBase:
    # A repeated tap finds it gone, and is still answered as the first was.
    name = bestiary.names_by_id(player).get(creature_id, "")
    if not name and request.method != "POST":
        raise NotFound("That creature is not in your bestiary.")

    def save(tap: Tap) -> HttpResponse:
        bestiary.delete_creature(player, tap, creature_id)
        return _back(request, player, f"{name or 'The creature'} is deleted.", name)

    about = "This cannot be undone. Copies of it in your campaigns stay as they are."
    return _dialog(request, Form, save, f"Delete {name}", about=about, grave=True)


def _import(
    request: HttpRequest, player: Player, form_class: type[ImportForm], title: str
) -> HttpResponseBase:
    def save(tap: Tap) -> HttpResponse:
        names = [new.npc.name for _, new in form_class(tap.data).save(player, tap).changes]
        news = f"{names[0]} is" if len(names) == 1 else f"{count(len(names), 'creature')} are"
        return _back(request, player, f"{news} saved.", min(names, key=as_people_sort))

    return _dialog(request, form_class, save, title, "bestiary/import", differences=differences)


@signed_in("GET", "POST")
@upload
def paste(request: HttpRequest, player: Player) -> HttpResponseBase:
    return _import(request, player, PasteForm, "Paste stat blocks")


@signed_in("GET", "POST")
@upload
def import_file(request: HttpRequest, player: Player) -> HttpResponseBase:
    return _import(request, player, BestiaryFileForm, "Import creatures")


@signed_in("GET")
def portrait(request: HttpRequest, player: Player, creature_id: int) -> HttpResponse:
    jpeg = bestiary.read_portrait(player, creature_id)
    return picture(request, jpeg, "This creature has no portrait.")
