"""The dialog that brings a campaign in from its file."""

from functools import partial

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import reverse

from sheets.files.campaign import importing
from sheets.files.forms import CampaignFileForm
from sheets.limits import CAMPAIGN_FILE_BYTES
from sheets.models import Player
from sheets.operations.tap import Tap
from sheets.pages.making import making_dialog
from sheets.web.policies import signed_in
from sheets.web.uploads import upload_of

ABOUT = (
    "It becomes a new campaign, with you as its GM. "
    "You hold the players’ characters until each player joins by an invite and claims theirs."
)


@signed_in("GET", "POST")
@upload_of(CAMPAIGN_FILE_BYTES)
def import_campaign(request: HttpRequest, player: Player) -> HttpResponseBase:
    def create(tap: Tap, form: CampaignFileForm) -> str:
        made = form.bring_in(partial(importing.import_campaign, player, tap))
        return reverse("board", args=[made])

    title = "Import a campaign"
    return making_dialog(request, CampaignFileForm, create, title, button="Import", about=ABOUT)
