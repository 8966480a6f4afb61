"""Every action on a campaign."""

from collections.abc import Callable, Mapping
from typing import Any

from rules.body import market, menu_import, weather
from rules.core.character import Character
from rules.core.scene import CharacterRule
from rules.fights import aftermath, attack, fight
from rules.sheet import attribute_tests, corrections, plain_rolls, provisions, purse
from rules.time import camp, clock, downtime, recovering, resuming
from rules.time.sessions import add_to_the_story
from sheets import models
from sheets.access import who
from sheets.access.seats import Seat
from sheets.actions import needs, on_a_sheet
from sheets.actions.action import (
    FIGHT_BEGINS,
    FIGHT_ENDS,
    GOES_ON,
    JOURNEY,
    AnyAction,
    Errand,
    ForSeveral,
    OnSheet,
    OnTable,
)
from sheets.files.forms import MenuFileForm
from sheets.forms import lists, play, table, time
from sheets.forms.aftermath import AftermathForm, ShareOutForm
from sheets.forms.dice import CalledTestForm, TableRollForm
from sheets.forms.encounters import PickEncounterForm, PlanForm, StartEncounterForm
from sheets.forms.fields import id_in
from sheets.forms.fight import AttackForm, CombatantsForm, TurnForm
from sheets.forms.notes import NoteForm
from sheets.forms.npcs import StatBlockForm, some_npcs
from sheets.forms.sessions import (
    EditSessionForm,
    EditStoryForm,
    EndSessionForm,
    MarkSessionForm,
    StartSessionForm,
    StoryForm,
)
from sheets.forms.webhook import AddressForm, TopicsForm
from sheets.operations import campaigns, encounters, moving, notes, npcs, sessions, webhooks


def _where_the_character_waits(data: Mapping[str, Any]) -> list[int]:
    waiting = models.Character.objects.filter(pk__in=id_in(data, "character"))
    return list(waiting.values_list("campaign", flat=True))


def _for_npcs(
    name: str, title: str, rule: CharacterRule, which: Callable[[Character], bool]
) -> ForSeveral:
    def any_such(seat: Seat) -> bool:
        return any(
            one.npc and not one.archived and which(one) for one in seat.table.characters.values()
        )

    return ForSeveral(
        name,
        title,
        rule,
        some_npcs(which),
        who.gm,
        everyone=True,
        several=True,
        listed=any_such,
        needs=needs.an_npc_who(rule),
    )


# fmt: off
ACTIONS: tuple[AnyAction, ...] = (
    OnTable("advance", "Pass time", clock.advance, time.HoursForm, who.gm,
            topic="world", dialog="campaign/advance", rules_anchor="time",
            needs=needs.a_free_clock),
    OnTable("advance_to_next", "Pass time", clock.advance_to_next, who=who.gm, topic="world"),
    OnTable("camp", "Camp", camp.camp, time.CampForm, who.gm,
            topic="world", menu=True, button="Make camp", rules_anchor="camp-and-journey",
            needs=needs.a_party_and_a_free_clock),
    OnTable("journey", "Journey", camp.journey, time.JourneyForm, who.gm,
            topic="world", part=JOURNEY, menu=True, button="Set out", dialog="campaign/journey",
            rules_anchor="camp-and-journey", needs=needs.a_party_and_a_free_clock),
    OnTable("recover", "Recover", recovering.recover, time.RecoverForm, who.gm,
            topic="health", button="Let the hours pass", dialog="campaign/recover",
            rules_anchor="recovering", needs=needs.a_party_to_heal),
    OnTable("resume", "Continue", resuming.resume, who=who.gm, topic="world", menu=True,
            part=GOES_ON),
    OnTable("weather", "Weather", weather.set_weather, table.setting("weather"), who.gm,
            topic="world"),
    OnTable("safe", "A safe place", weather.set_safe, table.setting("safe"), who.gm,
            topic="world"),
    OnTable("market", "The market", market.set_market, table.setting("market"), who.gm,
            topic="world"),
    OnTable("grant_downtime", "Grant downtime", downtime.grant_downtime, time.DowntimeForm, who.gm,
            topic="world", dialog="campaign/grant_downtime", rules_anchor="downtime",
            needs=needs.room_for_downtime,
            about="The clock jumps, and each player spends these hours between games."),
    OnTable("end_downtime", "The downtime ends", downtime.end_downtime, time.EndDowntimeForm,
            who.gm, topic="world", heading="End the downtime", button="End it",
            about="All unspent hours play out now.", dialog="campaign/end_downtime",
            needs=needs.a_downtime_to_end),
    OnTable("house_rules", "House rules", corrections.set_house_rules, table.HouseRulesForm,
            who.gm, button="Save", rules_anchor="house-rules"),

    OnTable("drink", "Drink", provisions.round_of_drinks, play.DrinksForm, who.gm,
            topic="food", several=True, menu=True, dialog="campaign/drink", rules_anchor="drinks",
            purpose="A round of {it}", needs=needs.someone_hungry, worth_telling=True),
    OnTable("eat", "Eat", provisions.shared_meal, play.MealForm, who.gm,
            topic="food", several=True, menu=True, dialog="campaign/eat",
            rules_anchor="regaining-health", needs=needs.someone_hungry, worth_telling=True),
    OnTable("stock_up", "Stock up", provisions.stock_up, play.StockUpForm, who.gm,
            topic="food", several=True, menu=True, rules_anchor="camp-and-journey",
            needs=needs.a_party_to_feed),
    OnTable("add_to_menu", "Add to the menu", market.put_on_menu, lists.MenuItemForm, who.gm,
            menu=True),
    OnTable("edit_menu_item", "Change the menu", market.put_on_menu, lists.EditMenuItemForm,
            who.gm, menu=True, button="Save"),
    OnTable("remove_from_menu", "Off the menu", market.take_off_menu, lists.PickMenuItemForm,
            who.gm, menu=True),
    OnTable("load_menu", "Import a menu", menu_import.load_menu, MenuFileForm, who.gm,
            menu=True, dialog="campaign/load_menu"),

    # For several keeps this order, and a round of drinks and damage are wanted most.
    *(action.for_the_party(table.for_several(action.form))
      for action in on_a_sheet.ACTIONS if isinstance(action, OnSheet) and action.together),

    OnTable("attribute_test", "Call for a test", attribute_tests.call_for_a_test, CalledTestForm,
            who.gm, topic="sheet", dialog="campaign/attribute_test", rules_anchor="rolling",
            purpose="A test", needs=needs.someone_awake, worth_telling=True),
    OnTable("roll", "Roll", plain_rolls.roll_for_the_table, TableRollForm, who.gm,
            topic="sheet", dialog="roll", everyone=False),

    OnTable("start_fight", "A fight", fight.start_fight, CombatantsForm, who.gm,
            topic="fight", part=FIGHT_BEGINS, button="Roll for control", rules_anchor="fights",
            needs=needs.two_to_fight),
    OnTable("join_fight", "Into the fight", fight.join_fight, CombatantsForm, who.gm,
            topic="fight", button="Roll for control", needs=needs.one_to_join),
    OnTable("attack", "Attack", attack.attack, AttackForm, who.turn_holder,
            topic="fight", button="Roll the attack", dialog="campaign/attack",
            rules_anchor="fights", two_sided=True, purpose="An attack {it}",
            needs=needs.a_target),
    OnTable("end_turn", "End of turn", fight.end_turn, TurnForm, who.turn_holder,
            topic="fight", everyone=False, needs=needs.a_turn),
    OnTable("control_roll", "A fresh Control Roll", fight.fresh_control_roll, who=who.gm,
            topic="fight"),
    OnTable("end_fight", "The fight ends", aftermath.end_fight, AftermathForm, who.gm,
            topic="fight", part=FIGHT_ENDS, heading="End the fight", dialog="campaign/end_fight",
            rules_anchor="after-a-fight", needs=needs.a_fight),
    OnTable("share_out", "Share out money", purse.share_out, ShareOutForm, who.gm,
            topic="goods", several=True, button="Share it", needs=needs.a_party),

    OnTable("story", "Add to the story", add_to_the_story, StoryForm, who.member,
            topic="story", everyone=False, worth_telling=True, button="Add it"),
    Errand("edit_story", "Correct the story", sessions.rewrite_story, EditStoryForm, who.member,
           button="Save", unseen=True),
    Errand("start_session", "Start a session", sessions.start, StartSessionForm, who.gm,
           everyone=True, rolls=True, unseen=True, button="Start it",
           about="The last session's recap shows here and on each phone, until play begins."),
    Errand("end_session", "End the session", sessions.end, EndSessionForm, who.gm, everyone=True,
           button="End it", unseen=True, needs=lambda seat, _: sessions.require_under_way(seat)),
    Errand("mark_session", "A session's start or end", sessions.mark, MarkSessionForm, who.gm,
           button="Put it right"),
    Errand("edit_session", "Change the session", sessions.edit, EditSessionForm, who.gm,
           button="Save", about="To move its start or end, open ⋯ on an entry in the journal."),

    Errand("plan_encounter", "Plan an encounter", encounters.plan, PlanForm, who.gm,
           button="Save", dialog="campaign/plan_encounter", unseen=True),
    Errand("start_encounter", "Start an encounter", encounters.start, StartEncounterForm, who.gm,
           everyone=True, rolls=True, heading="Start {it}", button="Roll for control",
           part=FIGHT_BEGINS,
           purpose="A fight", needs=needs.a_party_to_fight, unseen=True),
    Errand("delete_encounter", "Delete an encounter", encounters.delete, PickEncounterForm, who.gm,
           grave=True, heading="Delete {it}", button="Delete for good", unseen=True,
           about="Its notes go with it. Its creatures stay in the bestiary."),
    _for_npcs("reveal", "Reveal NPCs", corrections.reveal, lambda one: one.hidden),
    _for_npcs("hide", "Hide NPCs", corrections.hide, lambda one: not one.hidden),
    _for_npcs("archive_npcs", "Archive NPCs", corrections.put_away, lambda one: True),

    Errand("add_npcs", "Add NPCs", npcs.add_npcs, StatBlockForm, who.gm,
           everyone=True, button="Add", dialog="campaign/add_npcs", unseen=True),
    Errand("let_in", "Let a character in", moving.let_in, table.LetInForm, who.gm,
           also_locks=_where_the_character_waits),
    Errand("note", "Notes", notes.write_campaign_note, NoteForm, who.member, button="Save",
           dialog="note", unseen=True),
    Errand("webhook", "Send news to Discord", webhooks.set_address, AddressForm, who.gm,
           when_archived=True, unseen=True, button="Connect",
           about="In Discord, open the channel's settings, then Integrations and Webhooks. Make "
                 "one and copy its URL. Only what every player may read is sent."),
    Errand("webhook_topics", "What goes to Discord", webhooks.choose_topics, TopicsForm, who.gm,
           unseen=True, button="Save", needs=lambda seat, _: webhooks.require_a_webhook(seat)),
    Errand("try_webhook", "Send a trial message", webhooks.send_a_trial, who=who.gm,
           unseen=True, needs=lambda seat, _: webhooks.require_a_webhook(seat)),
    Errand("rename", "Rename the campaign", campaigns.rename, table.RenameForm, who.gm),
    Errand("set_gm", "Change a member's role", campaigns.set_gm, table.RoleForm, who.gm,
           when_archived=True, heading="Make {it}", grave=True,
           about="A GM sees every NPC and the GM's notes, and can change anything at the table."),
    Errand("remove_member", "Remove this member", campaigns.remove_member, table.MemberForm, who.gm,
           when_archived=True, grave=True, heading="Remove {it}",
           about="Their characters go with them. Every invite link is revoked, so that none "
                 "lets them back in."),
    Errand("revoke_invite", "Revoke an invite", campaigns.revoke_invite, table.InviteCodeForm,
           who.gm, when_archived=True, unseen=True),
    Errand("leave", "Leave this campaign", campaigns.leave, who=who.member,
           when_archived=True, grave=True, heading="Leave {who}", button="Leave",
           farewell="You have left {who}.", needs=needs.another_gm,
           about="Your characters go with you, journals and all, and play alone."),
    Errand("archive", "Archive the campaign", campaigns.set_archived, play.ArchiveForm, who.gm,
           when_archived=True),
    Errand("delete", "Delete this campaign", campaigns.delete_campaign, who=who.gm,
           when_archived=True, grave=True, heading="Delete {who}", button="Delete for good",
           farewell="{who} is deleted.", abandons=True,
           about="Its NPCs and menu are gone for good. Players keep their characters, with their "
                 "journals, and everyone keeps the notes that they wrote."),
)
# fmt: on
