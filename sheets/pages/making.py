"""Making a character or a campaign, or bringing one in from a file."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.urls import reverse

from sheets.access.seats import require_open, seat_at_campaign
from sheets.actions.demo import make_demo
from sheets.files import importing
from sheets.files.campaign import importing as importing_campaigns
from sheets.files.forms import CampaignFileForm, CharacterFileForm
from sheets.forms.base import Form
from sheets.forms.fields import id_in
from sheets.forms.pickers import by_name
from sheets.forms.sheet import PaperSheetForm, RollUpForm, WhereForm
from sheets.forms.table import FoundForm
from sheets.limits import CAMPAIGN_FILE_BYTES
from sheets.models import Character, Player
from sheets.operations import campaigns, creating
from sheets.operations.tap import Tap
from sheets.pages.presenting.claims import held_for_others
from sheets.pages.replies import form_dialog, go, page
from sheets.pages.tapping import carry_out, tap_from_page
from sheets.web.lanes import heavy
from sheets.web.policies import signed_in
from sheets.web.uploads import upload, upload_of

F = TypeVar("F", bound=Form)


def _making_dialog(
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


@signed_in("GET")
def new_character(request: HttpRequest, player: Player) -> HttpResponse:
    campaign_id = WhereForm({"campaign": request.GET.get("campaign")}).values()["campaign"]
    seat = seat_at_campaign(player, campaign_id) if campaign_id else None
    if seat:
        require_open(seat)
    others = Character.objects.filter(player=player.pk, archived=False, dead=False, dying=False)
    others = others.exclude(campaign=campaign_id).order_by("pk") if seat else others.none()
    held = [one for one in held_for_others(seat.loaded()) if not one.seat.owns] if seat else []
    return page(request, "new_character.html", seat=seat, others=by_name(others), held=held)


def _sheet(character_id: int) -> str:
    return reverse("sheet", args=[character_id])


def _create_character(player: Player, tap: Tap, form: Form) -> str:
    return _sheet(creating.create_character(player, tap, **form.arguments()))


@signed_in("GET", "POST")
def roll_character(request: HttpRequest, player: Player) -> HttpResponseBase:
    tables = id_in(request.POST, "campaign")
    own_dice = player.rolls_own_dice and all(
        seat_at_campaign(player, one).trusted for one in tables
    )
    create, words = (
        partial(_create_character, player),
        {"button": "Roll", "rules_anchor": "the-character"},
    )
    return _making_dialog(request, RollUpForm, create, "Roll a character", own_dice, **words)


@signed_in("GET", "POST")
def write_character(request: HttpRequest, player: Player) -> HttpResponseBase:
    create = partial(_create_character, player)
    return _making_dialog(
        request, PaperSheetForm, create, "Type in a paper sheet", button="Save the sheet"
    )


@signed_in("GET", "POST")
@upload
def import_character(request: HttpRequest, player: Player) -> HttpResponseBase:
    def create(tap: Tap, form: CharacterFileForm) -> str:
        return _sheet(form.bring_in(partial(importing.import_character, player, tap)))

    about = "It becomes a new character, who plays alone until you move them to a campaign."
    return _making_dialog(
        request, CharacterFileForm, create, "Import a character", button="Import", about=about
    )


@signed_in("GET", "POST")
def found_campaign(request: HttpRequest, player: Player) -> HttpResponseBase:
    def create(tap: Tap, form: Form) -> str:
        return reverse("board", args=[campaigns.found(player, tap, **form.values())])

    return _making_dialog(request, FoundForm, create, "Found a campaign", button="Found it")


@signed_in("POST")
@heavy
def demo(request: HttpRequest, player: Player) -> HttpResponse:
    return go(request, reverse("board", args=[make_demo(player, tap_from_page(request, "demo"))]))


@signed_in("GET", "POST")
@upload_of(CAMPAIGN_FILE_BYTES)
def import_campaign(request: HttpRequest, player: Player) -> HttpResponseBase:
    def create(tap: Tap, form: CampaignFileForm) -> str:
        made = form.bring_in(partial(importing_campaigns.import_campaign, player, tap))
        return reverse("board", args=[made])

    about = (
        "It becomes a new campaign, with you as its GM. "
        "You hold the players’ characters until each player joins by an invite and claims theirs."
    )
    return _making_dialog(
        request, CampaignFileForm, create, "Import a campaign", button="Import", about=about
    )
