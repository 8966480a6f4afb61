"""The dialog that brings a campaign in from its file."""

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.urls import reverse

from sheets.errors import Invalid
from sheets.files.campaign import importing
from sheets.files.forms import CampaignFileForm
from sheets.limits import CAMPAIGN_FILE_BYTES
from sheets.models import Player
from sheets.operations.tap import Tap
from sheets.pages.replies import form_dialog, go
from sheets.pages.tapping import carry_out, tap_from_page
from sheets.web.policies import signed_in
from sheets.web.uploads import upload_of

ABOUT = (
    "It becomes a new campaign, with you as its GM. "
    "You hold the players’ characters until each player joins by an invite and claims theirs."
)


@signed_in("GET", "POST")
@upload_of(CAMPAIGN_FILE_BYTES)
def import_campaign(request: HttpRequest, player: Player) -> HttpResponseBase:
    def show(form: BaseForm) -> HttpResponse:
        return form_dialog(request, form, "Import a campaign", button="Import", about=ABOUT)

    def bring_in(tap: Tap) -> HttpResponse:
        form = CampaignFileForm(tap.data)
        raw = form.values()["file"]
        try:
            made = importing.import_campaign(player, tap, raw)
        except Invalid as invalid:
            form.add_error("file", invalid.message)
            raise Invalid.from_form(form) from None
        return go(request, reverse("board", args=[made]))

    if request.method != "POST":
        return show(CampaignFileForm())
    return carry_out(request, tap_from_page(request, "import"), bring_in, show)
