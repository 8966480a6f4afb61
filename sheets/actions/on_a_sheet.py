"""Every action on a character."""

from rules.body import alcohol, food, hospital, injury, recovery, water, weather
from rules.fights import aftermath, fight
from rules.sheet import (
    attribute_tests,
    corrections,
    effects,
    gear,
    plain_rolls,
    promotion,
    provisions,
    purse,
)
from rules.time import downtime
from sheets.access import who
from sheets.access.seats import Seat, permit
from sheets.actions import needs
from sheets.actions.action import AnyAction, Errand, FromSheet, OnSheet, in_place
from sheets.actions.belts import a_belt_within_reach
from sheets.files.forms import PortraitForm
from sheets.forms import lists, play, sheet, table, time
from sheets.forms.aftermath import LootForm
from sheets.forms.dice import RollForm
from sheets.forms.fields import id_in
from sheets.forms.lists import EffectForm, FavoriteForm, ItemForm
from sheets.forms.notes import NoteForm
from sheets.forms.npcs import CopiesForm, KeepCreatureForm
from sheets.forms.promotion import PromotionForm
from sheets.operations import claims, moving, notes, npcs, portraits


def _a_gm_who_holds_it(seat: Seat) -> None:
    who.gm(seat)
    permit(seat.owns, "Only the GM who holds this character says who plays it.")


# fmt: off
ACTIONS: tuple[AnyAction, ...] = (
    OnSheet("damage", "Hurt", injury.damage, play.DamageForm,
            topic="health", together=True, button="Take the damage", rules_anchor="injury",
            dialog="sheet/damage", worth_telling=True),
    OnSheet("fortitude_test", "Fortitude Test", injury.fortitude_test, topic="health",
            listed=in_place),
    OnSheet("heal", "Heal", recovery.heal, play.AmountForm, who.trusted_keeper,
            topic="health", together=True, rules_anchor="regaining-health",
            about="For anything but food, rest and hospital: a salve, a spell, the GM's mercy."),
    OnSheet("rest", "Rest", recovery.rest,
            topic="health", together=True, rules_anchor="regaining-health"),
    OnSheet("admit", "Hospital", hospital.admit, play.AdmitForm,
            topic="health", rules_anchor="hospital", menu=True, dialog="sheet/admit",
            needs=needs.as_it_stands(hospital.admit)),
    OnSheet("leave_hospital", "Leave hospital", hospital.leave_hospital, topic="health",
            about="Leaving early gives no healing and no refund.", button="Leave now", grave=True,
            listed=lambda seat: seat.character.stay),
    OnSheet("treat", "A doctor treats", weather.treat, who=who.gm, topic="health", together=True,
            listed=lambda seat: seat.character.collapse or seat.character.weather_loss),

    OnSheet("drink", "Drink", alcohol.drink, play.DrinkForm,
            topic="food", menu=True, rules_anchor="drinks",
            dialog="sheet/drink", purpose="A cup of {it}", needs=needs.appetite,
            worth_telling=True),
    OnSheet("eat", "Eat", food.eat, play.DishForm,
            topic="food", menu=True, rules_anchor="regaining-health",
            dialog="sheet/eat", needs=needs.appetite, worth_telling=True),
    OnSheet("eat_from_pack", "Food from the pack", provisions.eat_from_pack,
            topic="food", together=True, menu=True, listed=in_place),
    OnSheet("drink_from_pack", "Drink from the pack", provisions.drink_from_pack,
            topic="food", together=True, menu=True, listed=in_place),
    OnSheet("eat_favorite", "Eat a favorite", food.eat_favorite, play.FavoriteOrderForm,
            topic="food", dialog="sheet/eat", menu=True, listed=in_place),
    OnSheet("add_favorite", "A new favorite food", food.keep_favorite, FavoriteForm,
            who.trusted_keeper, topic="food", menu=True, button="Add it"),
    OnSheet("edit_favorite", "Edit a favorite food", food.keep_favorite, lists.EditFavoriteForm,
            who.trusted_keeper, topic="food", menu=True, button="Save", listed=in_place),
    OnSheet("remove_favorite", "Remove a favorite food", food.drop_favorite, lists.PickFavoriteForm,
            who.trusted_keeper, topic="food", listed=in_place),

    OnSheet("enter_water", "Into the water", water.enter_water, play.WaterForm,
            topic="world", together=True, rules_anchor="water", button="Enter the water",
            about="Tick neither for calm water.", needs=needs.as_it_stands(water.enter_water)),
    OnSheet("leave_water", "Out of the water", water.leave_water, topic="world", together=True,
            listed=lambda seat: seat.character.water),
    OnSheet("shelter", "Shelter", weather.shelter, play.ShelterForm, who.gm,
            topic="world", together=True, button="Save", rules_anchor="heat-and-cold"),
    OnSheet("spend_downtime", "Downtime", downtime.spend_downtime, time.SpendDowntimeForm,
            topic="world", button="Spend the hours", rules_anchor="downtime",
            dialog="sheet/spend_downtime", needs=needs.hours_to_spend,
            listed=lambda seat: seat.character.downtime_hours),

    FromSheet("recover", "Recover", downtime.recover, time.WayForm, topic="health", everyone=False,
              rules_anchor="recovering", needs=needs.hours_to_heal_in, listed=in_place),

    OnSheet("gain", "Gain", purse.gain, play.ResourceForm, who.trusted_keeper,
            topic="goods", together=True),
    OnSheet("spend", "Spend", purse.spend, play.ResourceForm, topic="goods", together=True,
            dialog="sheet/spend", needs=needs.something_to_spend),
    FromSheet("give_money", "Hand over money", purse.give_money, play.GiveMoneyForm, topic="goods",
              needs=needs.money_and_a_teammate, listed=lambda seat: not seat.solo),
    OnSheet("add_item", "Add to the sheet", gear.add_item, ItemForm, who.trusted_keeper,
            topic="goods", button="Add it", dialog="sheet/add_item", rules_anchor="gear",
            menu=True, everyone=True, listed=in_place),
    OnSheet("edit_item", "Edit an item", gear.edit_item, lists.EditItemForm, who.trusted_keeper,
            topic="goods", button="Save", listed=in_place),
    OnSheet("drop_item", "Drop", gear.drop_item, lists.DropItemForm, topic="goods",
            heading="Drop {it}", button="Drop", listed=in_place),
    OnSheet("wear", "What is worn", gear.wear, lists.WearForm, topic="goods", listed=in_place),
    OnSheet("use_item", "Use", gear.use_item, lists.UseItemForm, topic="goods", menu=True,
            worth_telling=True, listed=in_place),
    OnSheet("buy", "Buy to carry", gear.buy, play.BuyForm, topic="goods", menu=True,
            about="What is in the pack can be eaten or drunk where there is no market.",
            needs=needs.something_to_buy),
    FromSheet("loot", "Take money and gear", aftermath.loot, LootForm, who.gm, topic="goods",
              button="Take it", needs=needs.a_body,
              listed=lambda seat: seat.character.dead and not seat.solo),
    FromSheet("give_item", "Hand over an item", gear.give_item, lists.GiveItemForm, topic="goods",
              heading="Hand over {it}", button="Hand it over", needs=needs.a_teammate,
              listed=in_place),

    OnSheet("attribute_test", "Attribute test", attribute_tests.roll_attribute,
            play.AttributeTestForm, topic="sheet", button="Roll 1D6", rules_anchor="rolling",
            needs=needs.awake, worth_telling=True),
    OnSheet("roll", "Roll", plain_rolls.roll, RollForm, topic="sheet", dialog="roll",
            needs=needs.active),
    OnSheet("add_effect", "A new effect", effects.add_effect, EffectForm, who.trusted_keeper,
            topic="sheet", together=True, button="Add it", rules_anchor="effects",
            dialog="sheet/add_effect"),
    OnSheet("edit_effect", "Change an effect", effects.edit_effect, lists.EditEffectForm,
            who.trusted_keeper, topic="sheet", button="Save", listed=in_place),
    OnSheet("end_effect", "An effect ends", effects.end_effect, lists.PickEffectForm,
            who.trusted_keeper, topic="sheet", listed=in_place),
    FromSheet("promote", "Promote", promotion.promote, PromotionForm, who.trusted_keeper,
              topic="sheet", everyone=False, menu=True, dialog="sheet/promote",
              rules_anchor="belts", needs=a_belt_within_reach),
    OnSheet("edit", "Edit the sheet", corrections.edit, sheet.EditForm, who.editor,
            topic="sheet", button="Save", rules_anchor="corrections", needs=needs.active),
    OnSheet("set_timer", "Set a timer", corrections.set_timer, play.TimerForm, who.gm,
            topic="sheet", rules_anchor="corrections",
            about="End or re-time what is running, or knock the character out for some hours."),

    FromSheet("leave_fight", "Out of the fight", fight.leave_fight, topic="fight",
              heading="{who} leaves the fight", button="Leave it", grave=True, everyone=False,
              about="Coming back takes the GM, and a new Control Roll.",
              listed=lambda seat: seat.table.combatant(seat.character.id)),
    OnSheet("reveal", "Revealed", corrections.reveal, who=who.gm,
            listed=lambda seat: seat.character.hidden),
    OnSheet("hide", "Hide again", corrections.hide, who=who.gm,
            listed=lambda seat: seat.npc and not seat.character.hidden),
    OnSheet("archive", "Archive", corrections.set_archived, play.ArchiveForm, who.trusted_keeper,
            listed=in_place),

    Errand("note", "Notes", notes.write_note, NoteForm, who.reader, button="Save", dialog="note",
           when_archived=True, listed=in_place),
    Errand("portrait", "Portrait", portraits.set_portrait, PortraitForm, button="Upload",
           about="It is turned upright and resized. Where and when it was taken is removed."),
    Errand("remove_portrait", "Remove the portrait", portraits.remove_portrait, grave=True,
           about="This cannot be undone.", listed=in_place),
    Errand("copy", "More of these", npcs.copy_npc, CopiesForm, who.gm,
           everyone=True, button="Add them", unseen=True, listed=lambda seat: seat.npc),
    Errand("keep_in_bestiary", "Save to the bestiary", npcs.keep_in_bestiary, KeepCreatureForm,
           who.gm, button="Save", unseen=True, on_the_account=True, when_archived=True,
           listed=lambda seat: seat.npc,
           about="It is kept whole and rested, with its gear, portrait, reward and your notes. "
                 "Effects, favorite foods, experience and fame stay behind."),
    Errand("move", "Change table", moving.move, table.MoveForm, who.player,
           when_archived=True, also_locks=lambda data: id_in(data, "campaign"),
           needs=needs.another_table,
           about="The journal goes along. Nothing from before the move can be undone."),
    Errand("hand_over", "Hand the character over", moving.hand_over, table.NewPlayerForm, who.gm,
           heading="Hand {who} over", button="Hand over for good", needs=needs.another_member,
           abandons=True,
           about="{who} becomes the chosen player's. It cannot be undone, and nor can anything "
                 "of {who}'s from before it.",
           listed=lambda seat: not (seat.solo or seat.npc)),
    Errand("played_by", "Who plays them", claims.name_the_player, table.PlayedByForm,
           _a_gm_who_holds_it, button="Save",
           about="For a player who has no phone, or has yet to join. You keep the sheet and roll "
                 "its dice, until a member claims it and you approve.",
           listed=lambda seat: seat.character.played_by or not seat.solo),
    Errand("claim", "Claim", claims.claim, who=who.member,
           needs=lambda seat, _: claims.require_claimable(seat), listed=in_place),
    Errand("withdraw_claim", "Take a claim back", claims.withdraw, who=who.member,
           needs=lambda seat, _: claims.require_own_claim(seat), listed=in_place),
    Errand("answer_claim", "Answer a claim", claims.answer, table.AnswerClaimForm, who.gm,
           abandons=True, listed=in_place),
    Errand("delete", "Delete this character", moving.delete_character, who=who.owner,
           when_archived=True, grave=True, heading="Delete {who}", button="Delete for good",
           farewell="{who} is deleted.", abandons=True,
           about="The sheet and its portrait are gone for good. Whoever wrote notes on it keeps "
                 "them, under Your notes."),
)
# fmt: on
