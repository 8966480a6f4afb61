"""The API's calls, other than actions."""

from functools import partial

from benchmarks.requests import situations as when
from benchmarks.requests.landmarks import A_CHARACTER_FILE, A_JPEG
from benchmarks.requests.page_rows import gms
from benchmarks.requests.row import Row
from benchmarks.requests.uses import ATTACK
from benchmarks.seeding.party import CAMPAIGN_NAME, HERO_NAME, STAT_BLOCK
from sheets.models import Campaign, Character, Invite, Membership

post = partial(Row, method="POST")
creates = partial(post, shows="Kenji", changes=Character)
API_UNDO = post("Undo", "api-undo", '"undone": true', given=[when.just_hurt], changes=Character)

# fmt: off
CALLS = [
    Row("List characters", "api-characters", HERO_NAME),
    creates("Create a character", "api-characters", fields={"name": "Kenji", **STAT_BLOCK}),
    creates("Roll a character", "api-roll", fields={"name": "Kenji"}),
    creates("Import a character", "api-import", shows=HERO_NAME,
            fields={"file": when.character_file}),
    Row("Read a character", "api-sheet", "Katana"),
    Row("A character's journal", "api-sheet-journal", "Mochi"),
    Row("A character's journal as CSV", "api-sheet-journal-csv", "Mochi"),
    Row("Export a character", "api-export", A_CHARACTER_FILE),
    Row("A character's notes", "api-sheet-notes", "innkeeper"),
    Row("Odds of drink and recovery", "api-sheet-odds", "10/13"),
    Row("Portrait", "api-portrait", A_JPEG, given=[when.has_a_portrait]),
    Row("List campaigns", "api-campaigns", CAMPAIGN_NAME),
    post("Found a campaign", "api-campaigns", "Kyoto", fields={"name": "Kyoto"}, changes=Campaign),
    post("Make the sample campaign", "api-demo", '"coma"', changes=Campaign),
    gms("Read a campaign", "api-campaign", HERO_NAME),
    gms("A campaign's journal", "api-campaign-journal", "Mochi"),
    gms("A campaign's journal as CSV", "api-campaign-journal-csv", "Mochi"),
    gms("A campaign's notes", "api-campaign-notes", '"gm"'),
    gms("Menu", "api-menu", "Sake"),
    gms("Menu as CSV", "api-menu-csv", "Sake"),
    gms("Odds of collapse", "api-collapse-odds", "/", given=[when.chilled]),
    gms("Odds of an attack", "api-attack-odds", "/", fields=ATTACK.fields, given=ATTACK.given),
    gms("List invites", "api-invites", "/join/"),
    post("Make an invite", "api-invites", "/join/", who="gm", changes=Invite),
    post("Accept an invite", "api-accept", CAMPAIGN_NAME, who="stranger", changes=Membership),
    API_UNDO,
]
# fmt: on
