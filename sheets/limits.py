"""Limits that keep one account from crowding out the others. The game's own are in `rules`."""

from datetime import timedelta

MB = 1024 * 1024
BODY_BYTES = 1 * MB
UPLOAD_BYTES = 10 * MB
SPREADSHEET_BYTES = 1 * MB
SPREADSHEET_ROWS = 20_000  # with the empty ones
SPREADSHEET_COLUMNS = 256
JSON_CONTAINERS = 500_000
JSON_VALUES = 2_000_000

# Each is what its decoder can read in about 130 MB.
PORTRAIT_PIXELS = {
    "JPEG": 210_000_000,
    "PNG": 25_000_000,
    "GIF": 25_000_000,
    "animated PNG": 8_000_000,
    "WebP": 8_000_000,
}
PORTRAIT_SIDE = 65_500
# A progressive JPEG is held whole, at 1.5 to 4 samples a pixel, and gone over once for each scan.
PROGRESSIVE_SAMPLES = 60_000_000
PROGRESSIVE_SCANS = 32

CHARACTERS_PER_ACCOUNT = 1_000
CHARACTERS_PER_CAMPAIGN = 500
# The board loads every sheet whole, and a skip counts down every effect.
ITEMS_PER_CAMPAIGN = 6_000
EFFECTS_PER_CAMPAIGN = 1_000
CAMPAIGNS_PER_ACCOUNT = 250
MEMBERS_PER_CAMPAIGN = 100
INVITES_PER_CAMPAIGN = 20
TOKENS_PER_ACCOUNT = 50
SOCKETS_PER_ACCOUNT = 100
NPCS_AT_ONCE = 20
ENCOUNTERS_PER_CAMPAIGN = 100
KINDS_PER_ENCOUNTER = 12
CREATURES_PER_ENCOUNTER = 60
ENCOUNTER_NOTES = 4_000

SHORT_TEXT = 200
ABILITIES_TEXT = 2_000
NOTE_TEXT = 20_000
KEY_LENGTH = 64
HISTORY_ENTRIES = 20_000
LARGEST_ID = 10**15

WAITING_PER_CAMPAIGN = 12
WAITING_LIFE = timedelta(hours=12)  # since its last die
INVITE_LIFE = timedelta(days=7)
