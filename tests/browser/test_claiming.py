"""A newcomer claims a character, and the GM answers from the home page."""

from playwright.sync_api import expect

from tests.browser.test_accessibility import faults


def test_a_claimed_sheet_comes_alive_when_the_gm_approves(table, guest):
    gm, newcomer = table.gm, guest()
    goro = table.add("Goro")
    gm.do(goro, "played_by", name=newcomer.name.title())

    newcomer.open(f"/join/{table.code}/")
    newcomer.page.locator("main button").click()
    expect(newcomer.button("Claim Goro")).to_be_visible()
    assert faults(newcomer.page) == []
    newcomer.tap("Claim Goro")
    newcomer.settle()
    expect(newcomer.page.locator("main")).to_contain_text("You have claimed Goro.")

    gm.open("/rules/")  # away from the table
    newcomer.run(table.id, "story", text="Thunder")
    gm.open("/")
    expect(gm.page.locator(".doors")).to_contain_text("New")
    assert faults(gm.page) == []
    gm.page.get_by_role("link", name="Goro has been claimed").click()
    gm.settle()
    assert faults(gm.page) == []
    gm.tap("Approve the claim on Goro")

    expect(newcomer.button("Hurt")).to_be_visible()
    expect(newcomer.page.locator("main")).not_to_contain_text("You have claimed")
    assert newcomer.loads == 0
