"""Filling the bestiary on a phone."""

from playwright.sync_api import expect

from tests.browser.test_accessibility import faults
from tests.sheets.bestiary_samples import YOKAI


def test_a_pasted_creature_takes_three_taps_and_can_be_edited_and_deleted(guest):
    gm, taps = guest(), []
    gm.page.expose_function("countTap", lambda: taps.append(1))
    gm.page.add_init_script("addEventListener('pointerdown', () => countTap(), true)")
    gm.open("/bestiary/")
    gm.tap("Paste stat blocks", exact=False)
    gm.page.keyboard.insert_text(YOKAI + "Rat 5/1/1/1\n" * 12)
    gm.tap("See what was read")
    expect(gm.dialog).to_contain_text("Reward: 60 experience, 15 Ki")
    expect(gm.dialog.get_by_text("Could not be read")).to_be_in_viewport()
    assert gm.api("bestiary")["creatures"] == []
    assert faults(gm.page, "#dialog") == []
    gm.tap("Save 1 creature")
    card = gm.page.locator("main .card")
    expect(card).to_contain_text("85 HEA")
    assert len(taps) == 3

    gm.settle()
    assert faults(gm.page) == []
    gm.tap("Edit Lantern Eel")
    gm.fill(weapons="Bite 6")
    gm.tap("Save the creature")
    expect(card).to_contain_text("Bite 6")
    gm.settle()
    gm.tap("Edit Lantern Eel", "Delete", "Delete Lantern Eel")
    expect(gm.page.locator("main")).to_contain_text("Lantern Eel is deleted.")
    expect(card).to_have_count(0)
