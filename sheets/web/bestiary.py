"""The bestiary's download, which the pages and the API share."""

from django.http import HttpRequest
from django.http.response import HttpResponseBase

from sheets.files.bestiary.table import write_bestiary
from sheets.models import Player
from sheets.operations.bestiary import listed
from sheets.web.downloads import CSV, download
from sheets.web.lanes import heavy
from sheets.web.policies import signed_in


@signed_in("GET")
@heavy
def as_csv(request: HttpRequest, player: Player) -> HttpResponseBase:
    return download(write_bestiary(one.creature for one in listed(player)), CSV, "bestiary.csv")
