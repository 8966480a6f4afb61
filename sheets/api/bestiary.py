"""The API's calls on the caller's bestiary."""

from django.http import HttpRequest, HttpResponse

from rules.core.limits import NAME_LENGTH
from sheets.api.documents import Json
from sheets.api.protocol import answer, body_of
from sheets.files.bestiary.forms import BestiaryFileForm
from sheets.forms.base import asking
from sheets.forms.creature import SELDOM
from sheets.forms.envelope import read_key, tap_from_json
from sheets.forms.fields import LineField
from sheets.forms.pickers import as_people_sort
from sheets.models import Player
from sheets.operations import bestiary
from sheets.operations.tap import Tap
from sheets.storage.creatures import Creature, as_stored
from sheets.web.lanes import heavy
from sheets.web.policies import signed_in
from sheets.web.uploads import upload

NameForm = asking(name=LineField(label="Name", max_length=NAME_LENGTH))


def _document(creature: Creature) -> Json:
    stored = as_stored(creature)
    return {
        **{key: stored["character"][key] for key in ("name", "hea_max", "hansatsu", *SELDOM)},
        "ki": creature.npc.ki_max,
        "base": creature.npc.base,
        "items": [item | {"weight": item["weight"] / 10} for item in stored["items"]],
        "reward": stored["reward"],
        "notes": creature.notes,
    }


@signed_in("GET")
@heavy
def creatures(request: HttpRequest, player: Player) -> HttpResponse:
    found = [_document(one.creature) for one in bestiary.listed(player)]
    return answer({"creatures": sorted(found, key=lambda one: as_people_sort(one["name"]))})


@signed_in("POST")
@upload
def import_creatures(request: HttpRequest, player: Player) -> HttpResponse:
    data = {"file": request.body, "encoding": request.GET.get("encoding", "")}
    form = BestiaryFileForm(data)
    plan = form.save(player, Tap("import_creatures", data, read_key(request.GET.get("key", ""))))
    assert form.read
    return answer(
        {
            "creatures": [_document(change.new) for change in plan.changes],
            "replaced": [new.npc.name for old, new in plan.changes if old and old != new],
            "unread": form.read.unread.lines(),
            "passed_over": form.read.passed_over.lines(),
        }
    )


@signed_in("POST")
def delete(request: HttpRequest, player: Player) -> HttpResponse:
    tap = tap_from_json(body_of(request), "delete_creature")
    with tap.rolling():
        name = NameForm(tap.data).values()["name"]
    bestiary.delete_creature(player, tap, name)
    return answer({"deleted": name})
