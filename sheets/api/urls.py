from django.urls import URLPattern, path

from sheets.api import bestiary, views
from sheets.api.protocol import with_token
from sheets.web import downloads
from sheets.web.bestiary import as_csv
from sheets.web.policies import View

SHEET, CAMPAIGN = "characters/<id:character_id>", "campaigns/<id:campaign_id>"


def call(route: str, view: View, name: str, **fixed: object) -> URLPattern:
    return path(route, with_token(view), fixed, name=f"api-{name}")


urlpatterns = [
    call(f"{SHEET}/actions", views.act_on_a_sheet, "sheet-actions"),
    call(f"{CAMPAIGN}/actions", views.act_on_a_campaign, "campaign-actions"),
    call("characters", views.characters, "characters"),
    call("characters/roll", views.roll_character, "roll"),
    call("characters/import", views.import_character, "import"),
    call(SHEET, views.read, "sheet"),
    call(f"{SHEET}/journal", views.journal, "sheet-journal"),
    call(f"{SHEET}/journal.csv", downloads.journal, "sheet-journal-csv"),
    call(f"{SHEET}/export", downloads.character, "export", private=True),
    call(f"{SHEET}/notes", views.read_notes, "sheet-notes"),
    call(f"{SHEET}/odds", views.sheet_odds, "sheet-odds"),
    call(f"{SHEET}/portrait", downloads.portrait, "portrait"),
    call(f"{SHEET}/portrait/upload", views.upload_portrait, "portrait-upload"),
    call("campaigns", views.campaign_list, "campaigns"),
    call("campaigns/demo", views.demo, "demo"),
    call("campaigns/import", views.import_campaign, "import-campaign"),
    call(CAMPAIGN, views.read, "campaign"),
    call(f"{CAMPAIGN}/export", downloads.campaign, "export-campaign"),
    call(f"{CAMPAIGN}/journal", views.campaign_journal, "campaign-journal"),
    call(f"{CAMPAIGN}/sessions", views.session_list, "sessions"),
    call(f"{CAMPAIGN}/chronicle.md", downloads.chronicle, "chronicle-md"),
    call(f"{CAMPAIGN}/journal.csv", downloads.journal, "campaign-journal-csv"),
    call(f"{CAMPAIGN}/notes", views.read_notes, "campaign-notes"),
    call(f"{CAMPAIGN}/menu", views.menu, "menu"),
    call(f"{CAMPAIGN}/menu.csv", downloads.menu, "menu-csv"),
    call(f"{CAMPAIGN}/menu/import", views.import_menu, "menu-import"),
    call(f"{CAMPAIGN}/odds/collapse", views.collapse_odds, "collapse-odds"),
    call(f"{CAMPAIGN}/odds/journey", views.journey_odds, "journey-odds"),
    call(f"{CAMPAIGN}/odds/encounter", views.encounter_odds, "encounter-odds"),
    call(f"{CAMPAIGN}/encounters", views.encounter_list, "encounters"),
    call(f"{CAMPAIGN}/odds/attack", views.attack_odds, "attack-odds"),
    call(f"{CAMPAIGN}/invites", views.invites, "invites"),
    call("bestiary", bestiary.creatures, "bestiary"),
    call("bestiary.csv", as_csv, "bestiary-csv"),
    call("bestiary/import", bestiary.import_creatures, "bestiary-import"),
    call("bestiary/delete", bestiary.delete, "bestiary-delete"),
    call("waiting", views.dice_wanted, "dice-wanted"),
    call("waiting/<id:waiting_id>", views.give_a_die, "waiting"),
    call("notes", views.own_notes, "notes"),
    call("notes/<id:note_id>", views.edit_note, "note"),
    call("invites/<code:code>/accept", views.accept_invite, "accept"),
    call("journal/<id:entry_id>/undo", views.undo, "undo"),
]
