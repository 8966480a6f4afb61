"""A real use of each action in the catalog, found by trying input in stock situations."""

import copy
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from benchmarks.checkpoint import Checkpoint
from benchmarks.client import Fields, send_in_process
from benchmarks.filling import fillings
from benchmarks.report import expect
from benchmarks.row import A_CARD, A_DIALOG, A_SHEET, THE_RESULT, Row, Who
from benchmarks.seeding import World
from benchmarks.situations import STOCK
from rules.core.refusal import Refused
from sheets.access.seats import Seat, seat_at_campaign, seat_at_sheet
from sheets.actions import catalog
from sheets.actions.action import Errand
from sheets.actions.perform import ready
from sheets.errors import Failure
from sheets.forms.base import WHOLE_FORM
from sheets.models import Player

CATALOGS: dict[str, Any] = {"sheet": catalog.ON_A_SHEET, "campaign": catalog.ON_A_CAMPAIGN}
# JSON carries no file, so the API has a call of its own for each.
UPLOADS = {"portrait": "api-portrait-upload", "load_menu": "api-menu-import"}
# The fields by which a button tells its dialog what it is about.
CHOSEN_BEFOREHAND = ("name", "member", "kind")
JOURNAL = {"Entry", "Line"}


@dataclass(frozen=True)
class Use:
    subject: str  # "sheet" or "campaign", as the routes call it
    name: str
    fields: Fields = field(default_factory=dict)
    who: Who = "player"

    @property
    def action(self) -> Any:
        return CATALOGS[self.subject][self.name]

    @property
    def plays_a_rule(self) -> bool:
        return not isinstance(self.action, Errand)

    def tap(self, page: str = "") -> Row:
        page = page or ("sheet" if self.subject == "sheet" else "board")
        shows = THE_RESULT if self.plays_a_rule else f"{A_SHEET}|{A_CARD}|→home"
        route = f"{self.subject}-action"
        fields = dict(self.fields)
        for row, creature in enumerate(fields.pop("creatures", ())):  # as its dialog has them
            fields |= {WHOLE_FORM: 1, f"creatures-{row}-name": creature["name"]}
        return Row(self.name, route, shows, "POST", page, self.who, self.name, fields)

    def dialog(self) -> Row:
        fields = {key: self.fields[key] for key in CHOSEN_BEFOREHAND if key in self.fields}
        return replace(self.tap(), method="GET", fields=fields, shows=A_DIALOG)

    def call(self) -> Row:
        route = UPLOADS.get(self.name, f"api-{self.subject}-actions")
        shows = f'"action": ?"{self.name}"' if self.plays_a_rule else '"entry":'
        fields = {"action": self.name, **self.fields}
        return Row(self.name, route, shows, "POST", who=self.who, fields=fields)

    def seat(self, world: World) -> Seat:
        account = Player.objects.get(pk=getattr(world, self.who).id)
        if self.subject == "sheet":
            return ready(seat_at_sheet(account, world.character_id), self.action)
        return ready(seat_at_campaign(account, world.campaign_id), self.action)

    def fillings(self, world: World, seat: Seat) -> Iterator[Fields]:
        known = {
            "code": world.code,
            "creatures": [{"name": "Bandit"}],
            "gear": None,
            "formula": "2D6",
            "entry": world.entry_id,
            "url": "",
        }
        return fillings(partial(self.action.form, seat=seat), **known)


EVERY_ACTION = [Use(subject, name) for subject, names in CATALOGS.items() for name in names]


def find_uses(seeded: World, wanted: Iterable[Use]) -> Iterator[tuple[Use, World, Checkpoint]]:
    """Each is yielded while the site is in its situation, to which the checkpoint goes back."""
    waiting = list(wanted)
    with Checkpoint() as as_seeded:
        for situation in STOCK.values():
            if not waiting:
                return
            situation(world := copy.copy(seeded))
            with Checkpoint(as_seeded) as scene:
                for action in list(waiting):
                    if use := _accepted(action, world, scene):
                        waiting.remove(action)
                        yield use, world, scene
            as_seeded.restore()
    names = ", ".join(f"{one.name} (on a {one.subject})" for one in waiting)
    expect(not waiting, f"No situation in benchmarks/situations.py suits {names}.")


def _accepted(action: Use, world: World, scene: Checkpoint) -> Use | None:
    """A use that changes something is better than one that is only written in the journal."""
    doers: list[Who] = ["player", "gm"] if action.subject == "sheet" else ["gm", "player"]
    only_told = None
    for who in doers:
        try:
            seat = replace(action, who=who).seat(world)
            if action.action.refusal(seat):  # its button is off
                continue
            for fields in action.fillings(world, seat):
                use = replace(action, who=who, fields=fields)
                reply = send_in_process(use.call().request(world))
                changed = scene.restore() if reply.status < 400 else set()
                if changed and not use.call().fault_in(reply):
                    if changed - JOURNAL:
                        return use
                    only_told = only_told or use
        except (Failure, Refused):  # the form is not open to them
            continue
    return only_told
