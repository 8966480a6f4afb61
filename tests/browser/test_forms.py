"""A form saves the numbers that its writer chose and saw."""

import pytest
from playwright.sync_api import expect


def row(player, name):
    return player.page.locator(".rows li", has_text=name)


def add_an_effect(player, name):
    player.tap("Add an effect")
    player.page.locator("[name=name]").press_sequentially(name)


def test_typing_past_a_presets_name_fills_in_nothing(alone):
    add_an_effect(alone, "Smoke inhalation")
    expect(alone.page.locator("[name=change_ste]")).to_have_value("0")
    alone.press(alone.dialog.locator(".submit .primary").click)
    expect(row(alone, "Smoke inhalation")).not_to_contain_text("STE")


def test_a_chosen_suggestion_fills_the_form_in_plain_sight(alone):
    alone.tap("Add an effect")
    alone.dialog.get_by_label("Fill in from a list").select_option("Smoke")
    expect(alone.page.locator("[name=name]")).to_have_value("Smoke")
    expect(alone.page.locator("[name=change_ste]")).to_be_visible()
    expect(alone.page.locator("[name=change_ste]")).to_have_value("1")
    expect(alone.dialog.locator(".filled")).to_contain_text("STE 1")


def test_a_preset_brings_its_own_numbers_whatever_the_form_holds(alone):
    alone.tap("Add an effect")
    numbers = alone.button("Stunned", exact=False).locator("small").inner_text()
    alone.dialog.get_by_label("Fill in from a list").select_option("Frightened")
    alone.fill(hours=3)
    alone.tap("Stunned", exact=False)
    expect(row(alone, "Stunned").locator("small")).to_have_text(f"{numbers}, for 3 hours")


def test_a_favorite_takes_a_chosen_dishs_numbers_and_keeps_them_when_renamed(alone):
    alone.open(f"/characters/{alone.sheet}/health/")
    alone.tap("Add a favorite food")
    alone.dialog.get_by_label("Fill in from a list").select_option("Sushi")
    alone.tap("Add it")
    alone.press(row(alone, "Sushi").locator("[hx-get*=edit]").click)
    name = alone.page.locator("[name=new_name]")
    name.clear()
    name.press_sequentially("Udon with eel")
    alone.press(lambda: name.press("Enter"))
    expect(row(alone, "Udon with eel")).to_contain_text("1D6 + 10 HEA · 5 Hansatsu")


def test_a_typed_number_replaces_the_one_that_was_there(alone):
    alone.open(f"/characters/{alone.sheet}/story/")
    alone.tap("Edit the sheet")
    alone.dialog.get_by_text("Experience, fame and scars").click()
    for name, clicks, keys in (("fame", 1, []), ("infamy", 2, ["Home"]), ("hansatsu", 1, [])):
        field = alone.page.locator(f"[name={name}]")
        for _ in range(clicks):
            field.click()
        for key in [*keys, "7", "0"]:
            alone.page.keyboard.press(key)
        expect(field).to_have_value("70")


def test_storys_edit_opens_on_the_story(alone):
    alone.resize(390, 600)
    alone.open(f"/characters/{alone.sheet}/story/")
    alone.tap("Edit the sheet")
    expect(alone.page.locator("[name=group]")).to_be_focused()
    expect(alone.page.locator("[name=belt]")).to_be_in_viewport(ratio=1)


def test_real_dice_take_number_keys_and_a_face_can_be_taken_back(alone):
    keys, so_far = alone.page.keyboard, alone.dialog.locator(".die")
    alone.use_own_dice()
    alone.drink("Sake")
    place = alone.button("4").bounding_box()
    alone.press(lambda: keys.press("4"))
    assert alone.button("4").bounding_box() == pytest.approx(place, abs=1)
    alone.tap("Take back the 4")
    expect(so_far).to_have_count(0)
    for key in ("1", "2", "Backspace", "1"):
        alone.press(lambda key=key: keys.press(key))
    expect(so_far).to_have_text(["1", "1"])
    alone.press(lambda: keys.press("3"))
    expect(alone.badges).to_contain_text("Tipsy 3 h")


def test_a_large_die_waits_for_a_second_digit(table):
    gm, keys = table.gm, table.gm.page.keyboard
    table.add("Benkei")
    gm.open("/account/")
    gm.press(gm.button("I roll my own dice").click)
    gm.open(f"/campaigns/{table.id}/")
    gm.tap("Fight", "Roll for control")
    for _ in range(2):
        keys.press("1")
        keys.press("7")  # which a D12 cannot show
        gm.press(lambda: keys.press("2"))
    keys.press("1")
    gm.press(lambda: keys.press("Enter"))
    expect(gm.dialog.locator(".die")).to_have_text(["12", "12", "1"])


def test_the_two_dice_of_a_fortitude_test_are_told_apart_and_so_is_a_tie(alone):
    context = alone.dialog.locator(".context")
    alone.use_own_dice()
    alone.hurt(200)
    alone.tap("Fortitude Test")
    expect(context).to_have_count(0)
    alone.tap(3)
    expect(context).to_be_visible()
    alone.tap(3)
    expect(context).to_contain_text("after a tie")


def test_an_hourly_die_says_its_hour(alone):
    alone.use_own_dice()
    alone.tap("Cold", "+1 hour")
    expect(alone.dialog.locator(".context")).to_contain_text("Day 1, 09:00")
