"""The requests that need input, a situation, a budget or a check of their own."""

from dataclasses import replace
from functools import partial

from benchmarks import situations as when
from benchmarks.bestiary import BESTIARY
from benchmarks.chronicle import CHRONICLE
from benchmarks.client import PASSWORD
from benchmarks.evenings import EVENINGS
from benchmarks.moving import MOVING
from benchmarks.row import A_CARD, A_DIALOG, A_SHEET, Row
from benchmarks.seeding import CAMPAIGN, HERO, LONG_JOURNAL, STAT_BLOCK, USUAL, Size
from benchmarks.uses import Use

ACTION_BUDGET, API_ACTION_BUDGET = 5, 4  # in yardsticks, for a rule played on one sheet
SIX = (USUAL, LONG_JOURNAL)
ALONE = tuple(size._replace(party=1) for size in SIX)
FULL_PACK, CROWD = USUAL._replace(items=100), USUAL._replace(party=60)
BATTLE = USUAL._replace(fighters=20)

gms = partial(Row, who="gm")
post = partial(Row, method="POST")
tap = partial(post, htmx_page="sheet")
dialog = partial(Row, shows=A_DIALOG, htmx_page="sheet")
entrance = partial(Row, shows='type="password"', who="nobody", sizes={USUAL: None})
enters = partial(entrance, method="POST", shows="→home")

KENJI, KYOTO, FILE = {"name": "Kenji"}, {"name": "Kyoto"}, {"file": lambda world: world.file}
STRIKE = {"target": lambda world: world.npcs[0], "weapon": "Katana"}
A_FACE = {"character": lambda world: world.character_id, "face": 4}
NEW_ACCOUNT = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}
NEW_PASSWORD = dict.fromkeys(("new_password1", "new_password2"), "a short ride to Kyoto")

SHEET, BOARD = Row("Sheet", "sheet", A_SHEET), gms("Board", "board", A_CARD)
UNDO = tap("Undo", "undo", "Undone by", given=when.hurt)
API_UNDO = post("Undo", "api-undo", '"undone": ?true', given=when.hurt)
CSV = gms("Campaign's journal as CSV", "campaign-journal-csv", "Mochi")
IMPORT = tap("Import a character", "import-character", "→sheet", fields=FILE, given=when.exported)
NOTE = tap("Save a note of one's own", "note", "→notes", given=when.a_note_outlived_its_sheet)
NOTE = replace(NOTE, fields={"version": 1, "text": "The monk is innocent."})
DRINK, HOUR = Use("sheet", "drink", {"name": "Sake"}), Use("campaign", "advance", {"hours": 1})
SKIP, ATTACK = Use("campaign", "advance", {"hours": 720}, "gm"), Use("campaign", "attack", STRIKE)
GMS_ATTACK = replace(ATTACK, who="gm")


def held(name: str, row: Row, budget: int, *sizes: Size, **changes: object) -> Row:
    return replace(row, name=name, sizes=dict.fromkeys(sizes, budget), **changes)  # type: ignore[arg-type]


# Unless a skip reached the discharge, it did not do its work.
skip = partial(held, given=when.laid_low, shows="Discharged")
attack = partial(held, given=when.fight)

# fmt: off
HEADLINES = [
    held("Sheet", SHEET, 3, *SIX),
    held("Sheet, playing alone", SHEET, 3, *ALONE),
    held("Sheet with 100 items", SHEET, 10, FULL_PACK),
    held("Gear tab with 100 items", Row("", "sheet-gear", "Keepsake 99"), 10, FULL_PACK),
    held("Board of 6", BOARD, 3, *SIX),
    held("Board of 60", BOARD, 10, CROWD),
    held("A drink", DRINK.tap(), ACTION_BUDGET, *SIX),
    held("A drink, API", DRINK.call(), API_ACTION_BUDGET, *SIX),
    held("Undo", UNDO, ACTION_BUDGET, *SIX),
    held("Undo, API", API_UNDO, API_ACTION_BUDGET, *SIX),
    held("An hour passes for one", HOUR.tap("sheet"), ACTION_BUDGET, *ALONE),
    held("An hour passes for one, API", HOUR.call(), API_ACTION_BUDGET, *ALONE),
    skip("30-day skip for one", SKIP.tap("sheet"), 10, *ALONE),
    skip("30-day skip for one, API", SKIP.call(), 10, *ALONE),
    skip("30-day skip for six", SKIP.tap(), 20, *SIX),
    skip("30-day skip for six, API", SKIP.call(), 20, *SIX),
    attack("Attack in a fight of 20, from the board", GMS_ATTACK.tap(), 8, BATTLE),
    attack("Attack in a fight of 20, from a sheet", ATTACK.tap("sheet"), 8, BATTLE),
    attack("Attack in a fight of 20, API", GMS_ATTACK.call(), 8, BATTLE),
    held("10,000 entries as CSV", CSV, 400, LONG_JOURNAL, in_ms=True),
    held("Import with 10,000 entries", IMPORT, 340, LONG_JOURNAL, in_ms=True),
]

LIVE_PAGES = [
    SHEET,
    Row("Sheet, in a fight", "sheet", 'id="your-turn"', given=when.fight),
    Row("Sheet: health", "sheet-health", "Hospital"),
    Row("Sheet: gear", "sheet-gear", "Keepsake 9"),
    Row("Sheet: story", "sheet-story", "innkeeper"),
    Row("Sheet: party", "sheet-party", A_CARD),
    Row("Sheet: journal", "sheet-journal", "Mochi"),
    BOARD,
    Row("Board, a player's view", "board", A_CARD),
    gms("Board, in a fight", "board", "Bandit", given=when.fight),
    gms("Campaign: journal", "campaign-journal", "Mochi"),
    gms("Campaign: journal, by an empty topic", "campaign-journal", CAMPAIGN,
        fields={"topic": "fight"}),
    gms("Campaign: journal, by a character", "campaign-journal", "8 hours pass",
        fields={"character": lambda world: world.party[1]}),
    gms("Campaign: menu", "menu", "Sake"),
    gms("Campaign: people", "people", "/join/"),
    gms("Campaign: settings", "settings", "House rules"),
]

OTHER_PAGES = [
    Row("Home", "home", HERO),
    Row("New character", "new-character", "/characters/roll/"),
    Row("One's own notes", "notes", "innkeeper"),
    Row("Rules", "rules", "Our ruling"),
    Row("Printed sheet", "sheet-print", "Katana"),
    Row("Blank sheet", "blank-print", "HEA"),
    gms("Printed party", "party-print", HERO),
    Row("Character file", "export", '"nvs-character"'),
    Row("Sheet's journal as CSV", "sheet-journal-csv", "Mochi"),
    CSV,
    gms("Menu as CSV", "menu-csv", "Sake"),
    Row("Portrait", "portrait", "JFIF", given=when.has_a_portrait),
    Row("Health check", "health", "ok", who="nobody"),
    Row("Service worker", "worker", "caches"),
    Row("What is kept for no signal", "kept", "/characters/"),
    Row("Manifest", "manifest", "start_url", who="nobody"),
]

DIALOGS = [
    dialog("An item's actions", "item-actions", fields={"name": "Rope"}),
    replace(SKIP.dialog(), name="Time in the cold, with the odds", shows="%", given=when.chilled),
    dialog("An attack, with the odds", "campaign-action", action="attack", shows="%",
           fields=STRIKE, given=when.fight),
    dialog("An encounter's forecast", "encounter-forecast", who="gm", htmx_page="board", shows="%",
           fields={"name": "Ambush"}, given=when.planned, sizes={USUAL: 3_000}, in_ms=True),
    dialog("A note of one's own", "note", given=when.a_note_outlived_its_sheet),
    dialog("An entry's dice and changes", "entry", given=when.hurt),
]

TAPS = [
    UNDO,
    tap("Switch to real dice", "choose-dice", A_SHEET, fields={"own": True}),
    replace(DRINK.tap(), name="Drink, up to the first real die", shows='name="_dice"',
            given=when.own_dice, saves=False),
    tap("Give the last die of a called test", "waiting", A_SHEET, fields=A_FACE,
        given=when.asked_for_a_die),
    tap("Roll a character", "roll-character", "→sheet", fields=KENJI),
    tap("Type in a character", "write-character", "→sheet", fields=KENJI | STAT_BLOCK),
    IMPORT,
    NOTE,
    tap("Found a campaign", "found-campaign", "→board", fields=KYOTO),
    tap("Make the sample campaign", "demo", "→board"),
    tap("Make an invite", "invite", "/join/", who="gm", htmx_page="people"),
]

CALLS = [
    Row("List characters", "api-characters", HERO),
    post("Create a character", "api-characters", "Kenji", fields=KENJI | STAT_BLOCK),
    post("Roll a character", "api-roll", "Kenji", fields=KENJI),
    replace(IMPORT, route="api-import", shows=HERO),
    Row("Read a character", "api-sheet", "Katana"),
    Row("A character's journal", "api-sheet-journal", "Mochi"),
    Row("A character's journal as CSV", "api-sheet-journal-csv", "Mochi"),
    Row("Export a character", "api-export", '"nvs-character"'),
    Row("A character's notes", "api-sheet-notes", "innkeeper"),
    Row("Odds of drink and recovery", "api-sheet-odds", "10/13"),
    Row("Portrait", "api-portrait", "JFIF", given=when.has_a_portrait),
    post("Found a campaign", "api-campaigns", "Kyoto", fields=KYOTO),
    post("Make the sample campaign", "api-demo", '"coma"'),
    gms("A campaign's journal", "api-campaign-journal", "Mochi"),
    gms("A campaign's journal as CSV", "api-campaign-journal-csv", "Mochi"),
    gms("A campaign's notes", "api-campaign-notes", '"gm"'),
    gms("Menu", "api-menu", "Sake"),
    gms("Menu as CSV", "api-menu-csv", "Sake"),
    gms("Odds of collapse", "api-collapse-odds", "/", given=when.chilled),
    gms("Odds of an attack", "api-attack-odds", "/", fields=STRIKE, given=when.fight),
    gms("List invites", "api-invites", "/join/"),
    post("Make an invite", "api-invites", "/join/", who="gm"),
    post("Accept an invite", "api-accept", CAMPAIGN, who="stranger", given=when.a_stranger),
    Row("The dice wanted of one", "api-dice-wanted", '"sides"', given=when.asked_for_a_die),
    post("Give the last die of a called test", "api-waiting", "attribute_test", fields=A_FACE,
         given=when.asked_for_a_die),
    Row("One's own notes", "api-notes", "innkeeper"),
    replace(NOTE, route="api-note", shows="innocent"),
    API_UNDO,
]

ACCOUNTS = [
    entrance("Sign-in page", "login"),
    enters("Sign in", "login", fields={"username": "gm", "password": PASSWORD}),
    post("Sign out", "logout", "→login"),
    entrance("Sign-up page", "signup"),
    enters("Sign up", "signup", fields=NEW_ACCOUNT),
    entrance("Invite's page", "join", shows=CAMPAIGN),
    enters("Sign up by an invite", "join", fields=NEW_ACCOUNT, shows="→new-character"),
    post("Accept an invite", "join", "→new-character", who="stranger", given=when.a_stranger),
    entrance("New GM's page", "link", given=when.sign_up_link),
    enters("Sign up as a new GM", "link", fields=NEW_ACCOUNT, given=when.sign_up_link),
    entrance("Password reset page", "link", given=when.reset_link),
    enters("Reset a password", "link", fields=NEW_PASSWORD, given=when.reset_link),
    Row("Account page", "account", "API tokens"),
    tap("Change the password", "change-password", "→account", sizes={USUAL: None},
        fields={"old_password": PASSWORD, **NEW_PASSWORD}),
    tap("Make a token", "new-token", "nvs_", fields={"name": "A bot"}),
    tap("Revoke a token", "revoke-token", "→account", htmx_page="account"),
    Row("Export the account", "export-account", "account.json"),
    tap("Delete the account", "delete-account", "→login", fields={"password": PASSWORD}),
    gms("Admin's page", "admin", "player"),
    tap("Invite a new GM", "invite-gm", "/link/", who="gm"),
    tap("Make a reset link", "reset-link", "/link/", who="gm"),
    tap("Disable an account", "change-account", "→admin", who="gm", fields={"active": False}),
]
# fmt: on

SECTIONS = {
    "Headline budgets": HEADLINES,
    "Many steps in one tap": EVENINGS,
    "Sessions and search": CHRONICLE,
    "Moving a campaign": MOVING,
    "Live pages": LIVE_PAGES,
    "Live refreshes": [replace(row, htmx_page=row.route) for row in LIVE_PAGES],
    "Other pages and files": OTHER_PAGES,
    "Other dialogs": DIALOGS,
    "Other taps": TAPS,
    "Other API calls": CALLS,
    "Bestiary": BESTIARY,
    "Accounts": ACCOUNTS,
}
