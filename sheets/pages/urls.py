from django.urls import include, path

from sheets.pages import acting, bestiary, board, home, notes, paper, sheet, story
from sheets.web import downloads
from sheets.web.bestiary import as_csv

on_a_sheet = [
    path("", sheet.now, name="sheet"),
    path("do/<code:name>/", acting.on_a_sheet, name="sheet-action"),
    path("do/", sheet.all_actions, name="sheet-actions"),
    path("health/", sheet.health, name="sheet-health"),
    path("gear/", sheet.gear, name="sheet-gear"),
    path("gear/item/", sheet.actions_for_an_item, name="item-actions"),
    path("story/", sheet.story, name="sheet-story"),
    path("party/", sheet.party, name="sheet-party"),
    path("journal/", sheet.journal, name="sheet-journal"),
    path("journal.csv", downloads.journal, name="sheet-journal-csv"),
    path("export.json", downloads.character, {"private": False}, name="export"),
    path("portrait.jpg", downloads.portrait, name="portrait"),
    path("print/", paper.sheet, name="sheet-print"),
]
on_a_campaign = [
    path("", board.board, name="board"),
    path("do/<code:name>/", acting.on_a_campaign, name="campaign-action"),
    path("do/", board.all_actions, name="campaign-actions"),
    path("journal/", story.journal, name="campaign-journal"),
    path("journal.csv", downloads.journal, name="campaign-journal-csv"),
    path("table/", board.table_view, name="table-view"),
    path("forecast/", board.encounter_forecast, name="encounter-forecast"),
    path("story/", story.story, name="campaign-story"),
    path("search/", story.search, name="search"),
    path("chronicle/", story.whole_chronicle, name="chronicle"),
    path("chronicle.md", downloads.chronicle, name="chronicle-md"),
    path("menu/", board.menu, name="menu"),
    path("menu.csv", downloads.menu, name="menu-csv"),
    path("people/", board.people, name="people"),
    path("invite/", board.invite, name="invite"),
    path("settings/", board.settings, name="settings"),
    path("print/", paper.party, name="party-print"),
]
in_the_bestiary = [
    path("", bestiary.creatures, name="bestiary"),
    path("new/", bestiary.add, name="bestiary-add"),
    path("paste/", bestiary.paste, name="bestiary-paste"),
    path("import/", bestiary.import_file, name="bestiary-import"),
    path("<id:creature_id>/", bestiary.edit, name="creature"),
    path("<id:creature_id>/delete/", bestiary.delete, name="creature-delete"),
    path("<id:creature_id>/portrait.jpg", bestiary.portrait, name="creature-portrait"),
]
urlpatterns = [
    path("characters/<id:character_id>/", include(on_a_sheet)),
    path("campaigns/<id:campaign_id>/", include(on_a_campaign)),
    path("bestiary/", include(in_the_bestiary)),
    path("bestiary.csv", as_csv, name="bestiary-csv"),
    path("", home.home, name="home"),
    path("characters/new/", home.new_character, name="new-character"),
    path("characters/roll/", home.roll_character, name="roll-character"),
    path("characters/write/", home.write_character, name="write-character"),
    path("characters/import/", home.import_character, name="import-character"),
    path("characters/blank/", paper.blank, name="blank-print"),
    path("campaigns/new/", home.found_campaign, name="found-campaign"),
    path("campaigns/demo/", home.demo, name="demo"),
    path("journal/<id:entry_id>/", acting.entry_details, name="entry"),
    path("journal/<id:entry_id>/undo/", acting.undo, name="undo"),
    path("notes/", notes.all_notes, name="notes"),
    path("notes/<id:note_id>/", notes.edit, name="note"),
    path("waiting/<id:waiting_id>/", acting.give_a_die, name="waiting"),
    path("dice/", acting.choose_dice, name="choose-dice"),
    path("rules/", home.rules, name="rules"),
]
