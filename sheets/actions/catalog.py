"""Finding an action by its name."""

from typing import TYPE_CHECKING

from sheets.access import who
from sheets.access.seats import Seat
from sheets.actions import on_a_campaign, on_a_sheet
from sheets.actions.action import AnyAction
from sheets.errors import Invalid

ON_A_SHEET = {action.name: action for action in on_a_sheet.ACTIONS}
ON_A_CAMPAIGN = {action.name: action for action in on_a_campaign.ACTIONS}


def find_action(seat: Seat, name: object) -> AnyAction:
    actions = ON_A_SHEET if seat.character_id else ON_A_CAMPAIGN
    if not isinstance(name, str) or name not in actions:
        if seat.character_id:
            who.keeper(seat)  # access is checked before input
        raise Invalid({"action": [f"Name an action, one of: {', '.join(sorted(actions))}."]})
    return actions[name]


def action_behind(name: str) -> AnyAction | None:
    """The action that wrote a journal entry, if it is one of these."""
    return ON_A_CAMPAIGN.get(name) or ON_A_SHEET.get(name)


def part_of(name: str) -> str:
    return action.part if (action := action_behind(name)) else ""


if TYPE_CHECKING:
    from rules.body import recovery
    from rules.time import clock
    from sheets.actions.action import Errand, FromSheet, OnSheet, OnTable

    # mypy has to reject a rule of the wrong kind, or it reports these ignores as unused.
    OnSheet("", "", clock.advance)  # type: ignore[arg-type]
    OnTable("", "", recovery.rest)  # type: ignore[arg-type]
    FromSheet("", "", clock.advance)  # type: ignore[arg-type]
    Errand("", "", recovery.rest)  # type: ignore[arg-type]
