"""One real use of each action in the catalog."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from benchmarks.client import Fields
from benchmarks.requests import situations as when
from benchmarks.requests.row import Situation
from benchmarks.requests.situations import gm_did, hero_did, party_did
from benchmarks.seeding.party import STAT_BLOCK
from sheets.models import Campaign, Character, Entry, Invite, Membership, Note, Portrait


@dataclass(frozen=True)
class Use:
    fields: Fields = field(default_factory=dict)
    given: Sequence[Situation] = ()
    who: Literal["player", "gm"] | None = None  # else the player on a sheet, and the GM at a table
    changes: Any = Entry
    goes_to: str = ""
    # For what writes only to the campaign's row, as taking the lock does too.
    page_shows: str = ""
    api_shows: str = ""
    upload_route: str = ""  # JSON carries no file, so the API has a call of its own for it


ATTACK = Use({"target": when.a_bandit, "weapon": "Katana"}, [when.fight])
IN_A_FIGHT = Use(given=[when.fight])
IN_DOWNTIME = [party_did("admit", 12), gm_did("grant_downtime", hours=168)]

# An action for several at once is used as it is on one sheet, by the whole party.
ON_A_SHEET = {
    "damage": Use({"amount": 12}),
    "fortitude_test": Use(given=[hero_did("damage", amount=200)]),
    "heal": Use({"amount": 12}),
    "rest": Use(),
    "admit": Use(),
    "leave_hospital": Use(given=[hero_did("admit")]),
    "treat": Use(given=[when.chilled], who="gm"),
    "drink": Use({"name": "Sake"}),
    "eat": Use({"name": "Soba"}),
    "eat_favorite": Use({"name": "Mochi"}),
    "add_favorite": Use({"name": "Dango", "number": 3, "price": 1}),
    "edit_favorite": Use({"name": "Mochi", "price": 3}),
    "remove_favorite": Use({"name": "Mochi"}),
    "enter_water": Use({"fast": True, "deep": True}),
    "leave_water": Use(given=[party_did("enter_water", fast=True)]),
    "shelter": Use({"sheltered": True}, who="gm"),
    "spend_downtime": Use({"hours": 168}, IN_DOWNTIME),
    "gain": Use({"amount": 20, "reason": "A reward"}),
    "spend": Use({"amount": 20, "reason": "The ferry"}),
    "give_money": Use({"to": when.teammate, "amount": 20}),
    "add_item": Use({"name": "Lantern", "weight": "0.5"}),
    "edit_item": Use({"name": "Rope", "quantity": 3}),
    "drop_item": Use({"name": "Rope"}),
    "wear": Use({"name": "Breastplate", "worn": False}),
    "use_item": Use({"name": "Rice cake"}),
    "buy": Use({"name": "Onigiri", "quantity": 2}),
    "give_item": Use({"name": "Rope", "to": when.teammate}),
    "attribute_test": Use({"attribute": "str"}),
    "add_effect": Use({"name": "Poison", "change_sta": -1, "hours": 6}),
    "edit_effect": Use({"name": "Blessing", "hours": 6}),
    "end_effect": Use({"name": "Blessing"}),
    "edit": Use({"hansatsu": 80}),
    "set_timer": Use({"timer": "knockout", "hours": 3}, who="gm"),
    "leave_fight": IN_A_FIGHT,
    "reveal": Use(given=[when.at_a_bandits_sheet], who="gm"),
    "archive": Use({"archived": True}),
    "note": Use({"kind": "shared", "version": 1, "text": "The door is paid for."}, changes=Note),
    "portrait": Use({"file": when.photo}, changes=Portrait, upload_route="api-portrait-upload"),
    "remove_portrait": Use(given=[when.has_a_portrait], changes=Portrait),
    "copy": Use({"count": 5}, [when.at_a_bandits_sheet], who="gm"),
    "move": Use(changes=Character),
    "hand_over": Use({"member": when.teammates_player}, who="gm"),
    "delete": Use(changes=Character, goes_to="home"),
}

ON_A_CAMPAIGN = {
    "advance": Use({"hours": 8}),
    "advance_to_next": Use(),
    "weather": Use({"weather": "cold"}),
    "safe": Use({"safe": False}),
    "market": Use({"market": False}),
    "grant_downtime": Use({"hours": 168}),
    "end_downtime": Use(given=IN_DOWNTIME),
    "house_rules": Use({"rest_wait": 8}),
    "add_to_menu": Use({"name": "Eel", "hea": 9, "price": 6}),
    "edit_menu_item": Use({"name": "Soba", "price": 3}),
    "remove_from_menu": Use({"name": "Soba"}),
    "load_menu": Use({"file": when.menu_file}, upload_route="api-menu-import"),
    "start_fight": Use({"characters": when.fighters}, [when.bandits]),
    "join_fight": Use(
        {"characters": lambda world: [when.a_bandit(world)]}, [when.fight, when.a_bandit_fled]
    ),
    "attack": ATTACK,
    "end_turn": IN_A_FIGHT,
    "control_roll": IN_A_FIGHT,
    "end_fight": IN_A_FIGHT,
    "add_npcs": Use({"name": "Bandit", "count": 5, **STAT_BLOCK}),
    "let_in": Use({"character": when.the_one_waiting}, [when.someone_waits_to_join]),
    "note": Use({"kind": "gm", "version": 0, "text": "The monk is a spy."}, changes=Note),
    "rename": Use({"name": "Kyoto"}, changes=Campaign, page_shows="Kyoto", api_shows="Kyoto"),
    "set_gm": Use({"member": when.teammates_player, "gm": True}, changes=Membership),
    "remove_member": Use({"member": when.teammates_player}, changes=Membership),
    "revoke_invite": Use({"code": lambda world: world.code}, changes=Invite),
    "leave": Use(who="player", changes=Membership, goes_to="home"),
    "archive": Use(
        {"archived": True}, changes=Campaign, page_shows="is archived", api_shows='"archived": true'
    ),
    "delete": Use(changes=Membership, goes_to="home"),
}
