"""The API's calls."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from sheets.access.seats import Seat, seat_at_campaign, seat_at_sheet
from sheets.access.sight import as_seen
from sheets.actions import waiting
from sheets.actions.catalog import find_action
from sheets.actions.demo import make_demo
from sheets.actions.own_notes import edit_own_note
from sheets.actions.perform import ready
from sheets.api import documents
from sheets.api.protocol import answer, answer_in_pieces, body_of
from sheets.errors import Invalid, NotFound
from sheets.files import importing
from sheets.files.campaign import importing as campaign_file
from sheets.forms.base import Form
from sheets.forms.dice import ReplyForm
from sheets.forms.encounters import StartEncounterForm
from sheets.forms.envelope import (
    JournalFilter,
    SearchForm,
    action_from_json,
    fields_in,
    read_key,
    tap_from_json,
)
from sheets.forms.fields import id_in
from sheets.forms.fight import AttackForm
from sheets.forms.sheet import PaperSheetOrNpcForm, RollUpForm
from sheets.forms.table import FoundForm
from sheets.forms.time import JourneyForm
from sheets.journal import reading, searching
from sheets.limits import CAMPAIGN_FILE_BYTES
from sheets.models import Character, Invite, Membership, Player
from sheets.operations import campaigns, creating, notes
from sheets.operations.encounters import prepared_at
from sheets.operations.sessions import sessions_of
from sheets.operations.tap import Tap
from sheets.operations.waiting import awaited_at
from sheets.storage import loading
from sheets.storage.shapes import MENU
from sheets.telling import chronicle, odds
from sheets.telling.forecast import forecast
from sheets.web.lanes import heavy, heavy_with_words
from sheets.web.links import invite_url
from sheets.web.policies import gm, keeper, member, reader, signed_in
from sheets.web.uploads import upload, upload_of


def _subject(seat: Seat) -> dict[str, Any]:
    """The character or campaign at which a seat is."""
    seat = seat.loaded()
    if seat.character_id:
        return documents.character(as_seen(seat, seat.character), seat.campaign_id)
    return documents.campaign(seat)


def _bare_tap(request: HttpRequest, action: str) -> Tap:
    """For a call that takes a key and nothing else."""
    tap = tap_from_json(body_of(request), action)
    with tap.rolling():
        Form(tap.data).values()
    return tap


def _creating_tap(request: HttpRequest, player: Player) -> Tap:
    """Access to the campaign is checked before the input, and again under the lock."""
    body = body_of(request)
    for campaign_id in id_in(body, "campaign"):
        creating.permit_creating(seat_at_campaign(player, campaign_id), npc=body.get("npc") is True)
    return tap_from_json(body, "create")


def _own_characters(player: Player) -> Iterator[dict[str, Any]]:
    own = Character.objects.filter(player=player.pk).order_by("pk").values_list("pk", "campaign")
    tables = dict(own)
    ids = list(tables)
    for some in (ids[start : start + 20] for start in range(0, len(ids), 20)):
        loaded = loading.load_characters("player", player.pk, some[0], some[-1])
        yield from (documents.character(loaded[key], tables[key]) for key in some if key in loaded)


@signed_in("GET", "POST")
def characters(request: HttpRequest, player: Player) -> HttpResponseBase:
    if request.method != "POST":
        return answer_in_pieces("characters", _own_characters(player))
    tap = _creating_tap(request, player)
    made = creating.create_character(player, tap, **PaperSheetOrNpcForm(tap.data).arguments())
    return answer(_subject(seat_at_sheet(player, made)), 201)


@signed_in("POST")
def roll_character(request: HttpRequest, player: Player) -> HttpResponse:
    tap = _creating_tap(request, player)
    made = creating.create_character(player, tap, **RollUpForm(tap.data).arguments())
    return answer(_subject(seat_at_sheet(player, made)), 201)


@signed_in("POST")
@upload
def import_character(request: HttpRequest, player: Player) -> HttpResponse:
    made = importing.import_character(player, Tap(), request.body)
    return answer(_subject(seat_at_sheet(player, made)), 201)


@signed_in("POST")
@upload_of(CAMPAIGN_FILE_BYTES)
def import_campaign(request: HttpRequest, player: Player) -> HttpResponse:
    tap = Tap(key=read_key(request.GET.get("key", "")), data={"file": request.read()})
    made = campaign_file.import_campaign(player, tap, tap.data["file"])
    return answer(_subject(seat_at_campaign(player, made)), 201)


@member("GET")
def read(request: HttpRequest, seat: Seat) -> HttpResponse:
    return answer(_subject(seat))


def _perform(seat: Seat, name: object, tap: Tap) -> HttpResponse:
    action = find_action(seat, name)
    return _told(seat, waiting.act(seat, action, replace(tap, action=action.name)))


def _told(seat: Seat, outcome: waiting.Outcome) -> HttpResponse:
    entry_id = outcome.entry_id
    if outcome.waiting:
        return answer({"waiting": documents.waiting(outcome.waiting, seat)}, 202)
    try:
        after: Seat | None = seat.afresh()
    except NotFound:  # it was deleted, or the caller has left
        after = None
    entry = reading.report(entry_id, seat.player.pk, after) if entry_id else None
    return answer(
        {
            "character" if seat.character_id else "campaign": _subject(after) if after else None,
            "entry": documents.entry(*reading.with_hourly_dice([entry])) if entry else None,
        }
    )


def _act(request: HttpRequest, seat: Seat) -> HttpResponse:
    body = body_of(request)
    name = body.pop("action", None)
    try:
        tap = action_from_json(body)
    except Invalid:
        ready(seat, find_action(seat, name))  # access is checked before input
        raise
    return _perform(seat, name, tap)


act_on_a_sheet = member("POST")(_act)
act_on_a_campaign = member("POST")(_act)


@signed_in("GET")
def dice_wanted(request: HttpRequest, player: Player) -> HttpResponse:
    seats = Membership.objects.filter(player=player.pk, campaign__awaits_dice=True)
    dice = []
    for campaign_id in seats.order_by("pk").values_list("campaign", flat=True):
        seat = seat_at_campaign(player, campaign_id)
        dice += [die for one in awaited_at(seat) for die in documents.waiting(one, seat)["dice"]]
    return answer({"dice": dice})


@signed_in("POST")
def give_a_die(request: HttpRequest, player: Player, waiting_id: int) -> HttpResponse:
    seat, _ = waiting.find(player, waiting_id)
    body = body_of(request)
    tap = Tap("reply", key=read_key(body.pop("key", "")), data=body)
    said = waiting.Reply(**ReplyForm(body).values())
    return _told(seat, waiting.reply(player, waiting_id, tap, said))


@keeper("POST")
@upload
def upload_portrait(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _perform(seat, "portrait", Tap(data={"file": request.body}))


@gm("POST")
@upload
def import_menu(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _perform(seat, "load_menu", Tap(data={**request.GET.dict(), "file": request.body}))


@member("GET")
def menu(request: HttpRequest, seat: Seat) -> HttpResponse:
    return answer(
        {
            "menu": [
                MENU.contents(one) for one in seat.loaded(everyone=False, with_menu=True).table.menu
            ]
        }
    )


@member("GET")
def read_notes(request: HttpRequest, seat: Seat) -> HttpResponse:
    found = notes.readable_notes(seat).items()
    return answer({kind: {"text": text, "version": version} for kind, (text, version) in found})


@signed_in("GET")
def own_notes(request: HttpRequest, player: Player) -> HttpResponseBase:
    return answer_in_pieces("notes", map(documents.own_note, notes.each_own_note(player)))


@signed_in("POST")
def edit_note(request: HttpRequest, player: Player, note_id: int) -> HttpResponse:
    tap = tap_from_json(body_of(request), "note")
    return answer(documents.own_note(edit_own_note(player, note_id, tap)))


@member("GET")
def journal(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _entries(reading.journal(seat, **JournalFilter.read(request.GET)))


@member("GET")
@heavy_with_words
def campaign_journal(request: HttpRequest, seat: Seat) -> HttpResponse:
    filters, query = JournalFilter.read(request.GET), SearchForm.read(request.GET)["q"]
    if not query:
        return _entries(reading.journal(seat, **filters))
    if filters["topic"] or filters["character"]:
        raise Invalid({"q": ["Search by words, or filter by topic and character, and not both."]})
    return _entries(searching.search(seat, query, filters["before"]))


def _entries(reports: list[reading.Report]) -> HttpResponse:
    return answer({"entries": [documents.entry(one) for one in reading.with_hourly_dice(reports)]})


@member("GET")
@heavy
def session_list(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    newest_first = (chronicle.chapter(seat, one) for one in reversed(sessions_of(seat)))
    return answer_in_pieces("sessions", map(documents.session, newest_first))


@signed_in("POST")
def undo(request: HttpRequest, player: Player, entry_id: int) -> HttpResponse:
    undone = waiting.undo(player, entry_id, _bare_tap(request, "undo"))
    return answer({"entry": documents.entry(*reading.with_hourly_dice([undone]))})


@reader("GET")
def sheet_odds(request: HttpRequest, seat: Seat) -> HttpResponse:
    seat = seat.loaded(with_menu=True)
    found = {
        "drinks": odds.drinks(seat),
        "dishes": odds.dishes(seat),
        "favorite_foods": odds.favorites(seat),
        "recovery": odds.ways_to_recover(seat),
    }
    return answer({key: documents.exact(figure) for key, figure in found.items()})


@gm("GET")
@heavy
def collapse_odds(request: HttpRequest, seat: Seat) -> HttpResponse:
    found = odds.forecast(seat.loaded())
    return answer(
        {"characters": [{"id": one.id, "by_hour": documents.exact(by)} for one, by in found]}
    )


@gm("GET")
@heavy
def journey_odds(request: HttpRequest, seat: Seat) -> HttpResponse:
    seat = seat.loaded()
    found = odds.travellers(seat, **JourneyForm(_asked(request), seat=seat).arguments())
    return answer({"characters": [documents.traveller(one) for one in found]})


@gm("GET")
@heavy
def encounter_odds(request: HttpRequest, seat: Seat) -> HttpResponse:
    seat = seat.loaded()
    return answer(
        forecast(seat, **StartEncounterForm(_asked(request), seat=seat).arguments())._asdict()
    )


@gm("GET")
def encounter_list(request: HttpRequest, seat: Seat) -> HttpResponse:
    return answer({"encounters": [documents.encounter(one) for one in prepared_at(seat)]})


def _asked(request: HttpRequest) -> dict[str, Any]:
    """An action's fields in a query, where ids can have commas between them."""
    asked = fields_in(request.GET)
    if isinstance(asked.get("characters"), str):
        asked["characters"] = asked["characters"].split(",")
    return asked


@member("GET")
def attack_odds(request: HttpRequest, seat: Seat) -> HttpResponse:
    seat = ready(seat, find_action(seat, "attack"))
    strike = AttackForm(request.GET.dict(), seat=seat).arguments()["strike"]
    return answer(documents.exact(odds.aim(seat, strike)))


@signed_in("GET", "POST")
def campaign_list(request: HttpRequest, player: Player) -> HttpResponse:
    if request.method != "POST":
        seats = Membership.objects.filter(player=player.pk, campaign__solo=False).order_by("pk")
        rows = seats.values_list("campaign", "campaign__name", "is_gm")
        return answer(
            {"campaigns": [dict(zip(("id", "name", "gm"), row, strict=True)) for row in rows]}
        )
    tap = tap_from_json(body_of(request), "found")
    made = campaigns.found(player, tap, **FoundForm(tap.data).values())
    return answer(_subject(seat_at_campaign(player, made)), 201)


@signed_in("POST")
@heavy
def demo(request: HttpRequest, player: Player) -> HttpResponse:
    made = make_demo(player, _bare_tap(request, "demo"))
    return answer(_subject(seat_at_campaign(player, made)), 201)


@gm("GET", "POST")
def invites(request: HttpRequest, seat: Seat) -> HttpResponse:
    def document(invite: Invite) -> dict[str, str]:
        url, expires = invite_url(request, invite.code), invite.expires_at.isoformat()
        return {"code": invite.code, "url": url, "expires": expires}

    if request.method == "POST":
        return answer(document(campaigns.invite(seat, _bare_tap(request, "invite"))), 201)
    live = Invite.objects.filter(campaign=seat.campaign_id).live().order_by("pk")
    return answer({"invites": [document(one) for one in live]})


@signed_in("POST")
def accept_invite(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    return answer(_subject(seat_at_campaign(player, campaigns.accept(player, code))))
