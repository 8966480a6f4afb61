"""The dialog that brings a campaign in from its file."""

from django.http import HttpRequest
from django.http.response import HttpResponseBase

from sheets.files.forms import CampaignFileForm
from sheets.models import Player
from sheets.pages.replies import form_dialog
from sheets.web.policies import signed_in


@signed_in("GET")
def import_campaign(request: HttpRequest, player: Player) -> HttpResponseBase:
    return form_dialog(request, CampaignFileForm(), "Import a campaign", button="Import")
