"""Which buttons a member gets, and why one cannot be used. The rules themselves are asked."""

import json
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from django.urls import reverse
from markupsafe import Markup

from rules.core.belongings import Item
from rules.core.refusal import Refused
from sheets.access.seats import Seat
from sheets.actions.action import AnyAction
from sheets.actions.catalog import ON_A_CAMPAIGN, ON_A_SHEET
from sheets.journal.topics import TOPICS

# Under the thumb: each action, and its shortest name.
BAR = {"damage": "Hurt", "eat": "Eat", "drink": "Drink", "rest": "Rest", "admit": "Hospital"}


class Button(NamedTuple):
    action: str
    label: str
    refusal: Refused | None
    asks: bool  # opens a dialog; otherwise one tap does it
    url: str = ""
    values: dict[str, Any] | None = None


def sending(verb: str, draw: Callable[..., Markup]) -> Callable[..., Markup]:
    """A template's `opens` or `taps`. As macros they took a tenth of a page's time."""

    def button(
        address: str,
        text: object,
        values: Mapping[str, Any] | None = None,
        style: str = "",
        symbol: str = "",
        refusal: Refused | None = None,
        label: str = "",
        pressed: bool | None = None,
    ) -> Markup:
        why, brief = (refusal.message, refusal.brief) if refusal else ("", "")
        sent = json.dumps(values) if values else ""
        return draw(verb, address, text, sent, style, symbol, why, brief, label, pressed)

    return button


def why_not(seat: Seat, name: str, **arguments: Any) -> Refused | None:
    """For an action on the seat's character or, if there is none of that name, on its campaign."""
    actions = ON_A_SHEET if seat.character_id and name in ON_A_SHEET else ON_A_CAMPAIGN
    return actions[name].refusal(seat, **arguments)


def why_not_at_the_table(seat: Seat, name: str) -> Refused | None:
    return ON_A_CAMPAIGN[name].refusal(seat)


def may(seat: Seat, name: str) -> bool:
    """Whether to show a sheet's button that has no room to say why it is off."""
    return ON_A_SHEET[name].is_for(seat) and not why_not(seat, name)


def may_play(seat: Seat) -> bool:
    """Whether the sheet is this member's to change, and in play: whoever is can be hurt."""
    return may(seat, "damage")


def action_bar(seat: Seat) -> list[Button]:
    if not seat.keeps_sheet or not seat.character.on_the_clock:
        return []
    return [
        Button(name, label, why_not(seat, name), ON_A_SHEET[name].asks)
        for name, label in BAR.items()
    ]


def _button(seat: Seat, action: AnyAction) -> Button:
    if seat.character_id:
        url = reverse("sheet-action", args=[seat.character_id, action.name])
    else:
        url = reverse("campaign-action", args=[seat.campaign_id, action.name])
    return Button(action.name, action.title, action.refusal(seat), action.asks, url)


def _by_topic(seat: Seat, actions: list[AnyAction]) -> dict[str, list[Button]]:
    groups: dict[str, list[Button]] = {}
    for action in actions:
        groups.setdefault(TOPICS[action.topic], []).append(_button(seat, action))
    return groups


def sheet_actions(seat: Seat) -> dict[str, list[Button]]:
    """All that this member can do on the sheet, by topic."""
    listed = [one for one in ON_A_SHEET.values() if one.listed(seat) and one.is_for(seat)]
    groups, archive = _by_topic(seat, listed), ON_A_SHEET["archive"]
    if archive.is_for(seat):
        archived = not seat.character.archived
        switch = _button(seat, archive)._replace(
            label="Archive" if archived else "Bring back into play",
            refusal=archive.refusal(seat, archived=archived),
            asks=False,
            values={"archived": archived},
        )
        groups.setdefault(TOPICS[archive.topic], []).append(switch)
    return groups


def item_actions(seat: Seat, item: Item) -> dict[str, list[Button]]:
    offered = {
        "edit_item": ("Edit", seat.trusted, True),
        "give_item": ("Hand to a teammate", not seat.solo and item.kind != "technique", True),
        "drop_item": ("Forget" if item.kind == "technique" else "Drop", True, item.quantity > 1),
    }
    found = [
        _button(seat, ON_A_SHEET[name])._replace(label=label, asks=asks, values={"name": item.name})
        for name, (label, applies, asks) in offered.items()
        if applies
    ]
    return {"": found}


def party_actions(seat: Seat) -> dict[str, list[Button]]:
    return _by_topic(
        seat, [one for one in ON_A_CAMPAIGN.values() if one.several and one.listed(seat)]
    )
