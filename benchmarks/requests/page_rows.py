"""The pages, and the dialogs and taps that are not actions of the catalog."""

from dataclasses import replace
from functools import partial

from benchmarks.requests import situations as when
from benchmarks.requests.landmarks import (
    A_CARD,
    A_CHARACTER_FILE,
    A_DIALOG,
    A_JPEG,
    A_SHEET,
    an_entry,
)
from benchmarks.requests.row import Row
from benchmarks.requests.uses import ATTACK
from benchmarks.seeding.party import CAMPAIGN_NAME, HERO_NAME, STAT_BLOCK
from sheets.models import Campaign, Character, Invite, Player

gms = partial(Row, who="gm")
dialog = partial(Row, shows=A_DIALOG, htmx_page="sheet")
tap = partial(Row, method="POST", htmx_page="sheet")

SHEET = Row("Sheet", "sheet", A_SHEET)
BOARD = gms("Board", "board", A_CARD)
UNDO = tap("Undo", "undo", "Undone by", given=[when.just_hurt], changes=Character)

# fmt: off
LIVE_PAGES = [
    SHEET,
    replace(SHEET, name="Sheet, in a fight", shows='id="your-turn"', given=[when.fight]),
    Row("Sheet: health", "sheet-health", "Hospital"),
    Row("Sheet: gear", "sheet-gear", "Keepsake 9"),
    Row("Sheet: story", "sheet-story", "innkeeper"),
    Row("Sheet: party", "sheet-party", A_CARD),
    Row("Sheet: journal", "sheet-journal", an_entry("eat_favorite")),
    BOARD,
    replace(BOARD, name="Board, a player's view", who="player"),
    replace(BOARD, name="Board, in a fight", shows="Bandit", given=[when.fight]),
    gms("Campaign: journal", "campaign-journal", an_entry("eat_favorite")),
    gms("Campaign: journal, by a topic that has no entries", "campaign-journal", CAMPAIGN_NAME,
        fields={"topic": "fight"}),
    gms("Campaign: journal, by a character", "campaign-journal", an_entry("advance"),
        fields={"character": when.teammate}),
    gms("Campaign: menu", "menu", "Sake"),
    gms("Campaign: people", "people", "/join/"),
    gms("Campaign: settings", "settings", "House rules"),
]
LIVE_REFRESHES = [replace(row, htmx_page=row.route) for row in LIVE_PAGES]

OTHER_PAGES = [
    Row("Home", "home", HERO_NAME),
    Row("New character", "new-character", "/characters/roll/"),
    Row("Rules", "rules", "Our ruling"),
    Row("Printed sheet", "sheet-print", "Katana"),
    Row("Blank sheet", "blank-print", "HEA"),
    gms("Printed party", "party-print", HERO_NAME),
    Row("Character file", "export", A_CHARACTER_FILE),
    Row("Sheet's journal as CSV", "sheet-journal-csv", "Mochi"),
    gms("Campaign's journal as CSV", "campaign-journal-csv", "Mochi"),
    gms("Menu as CSV", "menu-csv", "Sake"),
    Row("Portrait", "portrait", A_JPEG, given=[when.has_a_portrait]),
    Row("Health check", "health", "ok", who="nobody"),
    Row("Manifest", "manifest", "start_url", who="nobody"),
]

DIALOGS = [
    dialog("All of a sheet's actions", "sheet-actions"),
    dialog("An item's actions", "item-actions", fields={"name": "Rope"}),
    dialog("Actions for several", "campaign-actions", who="gm", htmx_page="board"),
    dialog("Passing time in the cold, with the odds", "campaign-action", action="advance",
           shows="%", who="gm", htmx_page="board", given=[when.chilled]),
    dialog("An attack, with the odds", "campaign-action", action="attack", shows="%",
           fields=ATTACK.fields, given=ATTACK.given),
    dialog("An entry's dice and changes", "entry", given=[when.just_hurt]),
    dialog("Roll a character", "roll-character"),
    dialog("Type in a character", "write-character"),
    dialog("Import a character", "import-character"),
    dialog("Found a campaign", "found-campaign"),
]

makes_a_character = partial(tap, htmx_page="new-character", goes_to="sheet", changes=Character)
makes_a_campaign = partial(tap, htmx_page="home", goes_to="board", changes=Campaign)
TAPS = [
    UNDO,
    tap("Switch to real dice", "choose-dice", A_SHEET, fields={"own": True}, changes=Player),
    tap("Drink, up to the first real die", "sheet-action", 'name="_dice"', action="drink",
        fields={"name": "Sake"}, given=[when.own_dice]),
    makes_a_character("Roll a character", "roll-character", fields={"name": "Kenji"}),
    makes_a_character("Type in a character", "write-character",
                      fields={"name": "Kenji", **STAT_BLOCK}),
    makes_a_character("Import a character", "import-character",
                      fields={"file": when.character_file}),
    makes_a_campaign("Found a campaign", "found-campaign", fields={"name": "Kyoto"}),
    makes_a_campaign("Make the sample campaign", "demo"),
    tap("Make an invite", "invite", "/join/", who="gm", htmx_page="people", changes=Invite),
]
# fmt: on
