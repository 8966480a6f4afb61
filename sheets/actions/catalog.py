"""Finding an action by its name."""

from sheets.access.seats import Seat
from sheets.actions import on_a_campaign, on_a_sheet
from sheets.actions.action import Action
from sheets.errors import Invalid

ON_A_SHEET = {action.name: action for action in on_a_sheet.ACTIONS}
ON_A_CAMPAIGN = {action.name: action for action in on_a_campaign.ACTIONS}


def find_action(seat: Seat, name: object) -> Action:
    actions = ON_A_SHEET if seat.character_id else ON_A_CAMPAIGN
    if not isinstance(name, str) or name not in actions:
        raise Invalid({"action": [f"Name an action, one of: {', '.join(sorted(actions))}."]})
    return actions[name]
