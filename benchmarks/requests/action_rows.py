"""Each action of the catalog three ways: its dialog, its tap and its API call."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from benchmarks.report import expect
from benchmarks.requests import budgets, uses
from benchmarks.requests.landmarks import A_CARD, A_DIALOG, A_SHEET, the_result
from benchmarks.requests.row import Row
from benchmarks.requests.situations import everyone
from benchmarks.requests.uses import Use
from benchmarks.seeding.world import LARGE, LONG_JOURNAL, USUAL
from sheets.actions import catalog
from sheets.actions.action import Action, Play

# The fields by which a button tells its dialog what it is about.
CHOSEN_BEFOREHAND = ("name", "member", "kind")


@dataclass(frozen=True)
class Place:
    """Where actions are done: on a sheet, or at a campaign's table."""

    subject: str  # as the routes call it
    page: str
    page_shows: str
    api_shows: str
    usual_doer: Literal["player", "gm"]
    actions: Mapping[str, Action]

    def tap(self, name: str, use: Use) -> Row:
        played = isinstance(self.actions[name], Play)
        return Row(
            name,
            f"{self.subject}-action",
            the_result(name) if played else use.page_shows or self.page_shows,
            "POST",
            self.page,
            who=use.who or self.usual_doer,
            action=name,
            fields=use.fields,
            given=use.given,
            goes_to=use.goes_to,
            changes=use.changes,
        )

    def dialog(self, name: str, use: Use) -> Row:
        fields = {key: use.fields[key] for key in CHOSEN_BEFOREHAND if key in use.fields}
        opened = replace(self.tap(name, use), method="GET", fields=fields, shows=A_DIALOG)
        return replace(opened, goes_to="", changes=None)

    def call(self, name: str, use: Use) -> Row:
        played = isinstance(self.actions[name], Play)
        return replace(
            self.tap(name, use),
            route=use.upload_route or f"api-{self.subject}-actions",
            shows=f'"action": "{name}"' if played else use.api_shows or self.api_shows,
            fields={"action": name, **use.fields},
            goes_to="",
        )


SHEET = Place("sheet", "sheet", A_SHEET, '{"character":', "player", catalog.ON_A_SHEET)
TABLE = Place("campaign", "board", A_CARD, '{"campaign":', "gm", catalog.ON_A_CAMPAIGN)


def _uses_at(place: Place) -> dict[str, Use]:
    for_several = {
        name: replace(use, fields={"characters": everyone, **use.fields})
        for name, use in uses.ON_A_SHEET.items()
        if getattr(SHEET.actions.get(name), "together", False)
    }
    known = uses.ON_A_SHEET if place is SHEET else uses.ON_A_CAMPAIGN | for_several
    astray = sorted(known.keys() ^ place.actions.keys())
    expect(not astray, f"uses.py and the catalog differ on these {place.subject} actions: {astray}")
    return known


def _with_budget(place: Place, row: Row, budget: int) -> Row:
    """The budgets are for playing a rule on one sheet, however long its journal is."""
    if place is not SHEET or not isinstance(place.actions[row.action], Play):
        return row
    held_at = (USUAL, LONG_JOURNAL)
    return replace(row, sizes=(*held_at, LARGE), budgets=dict.fromkeys(held_at, budget))


def action_sections() -> dict[str, list[Row]]:
    sections = {}
    for place in (SHEET, TABLE):
        used, where = _uses_at(place).items(), f"on a {place.subject}"
        sections[f"Dialogs of actions {where}"] = [place.dialog(*one) for one in used]
        sections[f"Taps {where}, with the {place.page} in reply"] = [
            _with_budget(place, place.tap(*one), budgets.ACTION) for one in used
        ]
        sections[f"API actions {where}"] = [
            _with_budget(place, place.call(*one), budgets.API_ACTION) for one in used
        ]
    return sections
