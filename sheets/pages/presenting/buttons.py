"""Which buttons a member gets, and why one cannot be used. The rules themselves are asked."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.urls import reverse

from rules.body import market
from rules.core import needs
from rules.core.belongings import Item
from rules.core.character import Character
from rules.core.refusal import Refused
from rules.core.scene import Scene
from rules.fights import fight
from rules.fights.attack import require_a_target
from rules.odds.chance import refusal_of
from rules.time import clock
from sheets.access.seats import Seat, require_open
from sheets.actions.action import AnyAction, OnSheet, Play
from sheets.actions.catalog import ON_A_CAMPAIGN, ON_A_SHEET
from sheets.errors import Forbidden
from sheets.forms.base import Form
from sheets.journal.topics import TOPICS


class Button(NamedTuple):
    action: str
    label: str
    refusal: Refused | None
    asks: bool  # opens a dialog; otherwise one tap does it
    url: str = ""
    values: dict[str, Any] | None = None


def why_not(seat: Seat, name: str, **arguments: Any) -> Refused | None:
    """Run the action's rule as far as its first die."""
    action = (ON_A_SHEET if seat.character_id and name in ON_A_SHEET else ON_A_CAMPAIGN)[name]
    assert isinstance(action, Play)
    return _refusal(seat, lambda scene: action.play(seat, scene, arguments))


def _refusal(seat: Seat, rule: Callable[[Scene], object]) -> Refused | None:
    def attempt(scene: Scene) -> None:
        require_open(seat)
        rule(scene)

    return refusal_of(seat.table, attempt)


def lacking(seat: Seat, need: Callable[[Character], None]) -> Refused | None:
    return _refusal(seat, lambda scene: need(seat.character))


def clock_refusal(seat: Seat) -> Refused | None:
    return _refusal(seat, lambda scene: clock.require_free_clock(seat.table))


def turn_refusal(seat: Seat) -> Refused | None:
    return _refusal(seat, lambda scene: fight.whose_turn(seat.table))


def attack_refusal(seat: Seat) -> Refused | None:
    return _refusal(seat, lambda scene: require_a_target(seat.table, by_player=not seat.is_gm))


def action_bar(seat: Seat) -> list[Button]:
    if not seat.keeps_sheet or not seat.character.on_the_clock:
        return []
    no_appetite = lacking(seat, market.require_appetite)
    return [
        Button("damage", "Hurt", lacking(seat, needs.require_living), asks=True),
        Button("eat", "Eat", no_appetite, asks=True),
        Button("drink", "Drink", no_appetite, asks=True),
        Button("rest", "Rest", why_not(seat, "rest"), asks=False),
        Button("admit", "Hospital", why_not(seat, "admit"), asks=True),
    ]


def allowed(seat: Seat, action: AnyAction) -> bool:
    try:
        action.who(seat)
    except Forbidden:
        return False
    return True


def sheet_actions(seat: Seat) -> dict[str, list[Button]]:
    """All that this member can do on the sheet, by topic."""
    groups: dict[str, list[Button]] = {}
    for name, action in ON_A_SHEET.items():
        if not (action.listed(seat) and allowed(seat, action)):
            continue
        refusal = None
        if isinstance(action, Play) and action.form is Form:
            refusal = why_not(seat, name)
        elif isinstance(action, Play):
            refusal = lacking(seat, action.needs)
        url = reverse("sheet-action", args=[seat.character_id, name])
        groups.setdefault(_topic(action), []).append(
            Button(name, action.title, refusal, action.asks, url)
        )
    archived = seat.character.archived
    groups.setdefault(TOPICS["party"], []).append(
        Button(
            "archive",
            "Bring back into play" if archived else "Archive",
            why_not(seat, "archive", archived=not archived),
            asks=False,
            url=reverse("sheet-action", args=[seat.character_id, "archive"]),
            values={"archived": not archived},
        )
    )
    return groups


def item_actions(seat: Seat, item: Item) -> dict[str, list[Button]]:
    offered = {
        "edit_item": ("Edit", seat.trusted, True),
        "give_item": ("Hand to a teammate", not seat.solo and item.kind != "technique", True),
        "drop_item": ("Forget" if item.kind == "technique" else "Drop", True, item.quantity > 1),
    }
    found = []
    for name, (label, applies, asks) in offered.items():
        if applies:
            url = reverse("sheet-action", args=[seat.character_id, name])
            found.append(Button(name, label, None, asks, url, {"name": item.name}))
    return {"": found}


def party_actions(seat: Seat) -> dict[str, list[Button]]:
    groups: dict[str, list[Button]] = {}
    for name, action in ON_A_SHEET.items():
        if isinstance(action, OnSheet) and action.together:
            url = reverse("campaign-action", args=[seat.campaign_id, name])
            groups.setdefault(_topic(action), []).append(
                Button(name, action.title, None, True, url)
            )
    return groups


def _topic(action: AnyAction) -> str:
    return TOPICS[action.topic]
