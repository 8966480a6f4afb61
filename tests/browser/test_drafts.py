"""What is typed in a dialog is never lost, and never put over something newer."""

from playwright.sync_api import expect

from tests.server import PASSWORD

TEXT = "Goro owes us\na boat."


def write_a_note(player):
    player.open(f"/characters/{player.sheet}/story/")
    return open_the_note(player)


def open_the_note(player):
    player.press(player.page.locator("[hx-get$='/note/']").first.click)
    return player.dialog.locator("textarea")


def kept(player):
    return player.page.evaluate("Object.keys(localStorage).filter((key) => /^draft/.test(key))")


def sign_in(player, name):
    player.page.goto("/accounts/login/")
    player.fill(username=name, password=PASSWORD)
    with player.page.expect_navigation():
        player.page.keyboard.press("Enter")


def test_a_draft_survives_every_way_out_and_goes_once_it_is_saved(alone):
    page = alone.page
    note = write_a_note(alone)
    note.fill(TEXT)
    for leave in (
        lambda: page.keyboard.press("Escape"),
        alone.button("Close").click,
        page.reload,
        lambda: (page.go_back(), page.go_forward()),
    ):
        leave()
        expect(open_the_note(alone)).to_have_value(TEXT)
        expect(alone.dialog).to_contain_text("Your unsaved draft is back.")
    alone.press(alone.dialog.locator(".primary").click)
    expect(page.locator(".note")).to_have_text(TEXT)
    assert kept(alone) == []


def test_a_draft_can_be_discarded(alone):
    alone.do(alone.sheet, "note", kind="shared", text="Saved.")
    note = write_a_note(alone)
    note.fill(TEXT)
    alone.page.keyboard.press("Escape")
    open_the_note(alone)
    alone.button("Discard").click()
    expect(note).to_have_value("Saved.")
    assert kept(alone) == []


def test_a_draft_outlasts_a_sign_out_for_that_account_alone(table):
    ann, story = table.ann, f"/characters/{table.akira}/story/"
    # With a real socket, the page would go to sign in at a moment of its own.
    ann.page.route_web_socket("**/live/**", lambda socket: socket.send("revision 0"))
    write_a_note(ann).fill(TEXT)
    other_tab = ann.page.context.new_page()
    other_tab.goto("/account/")
    other_tab.get_by_role("button", name="Sign out").click()
    other_tab.wait_for_url("**/login/**")
    other_tab.close()
    for name, text in ((table.gm.name, ""), (ann.name, TEXT)):
        ann.page.goto("about:blank")
        ann.page.context.clear_cookies()
        sign_in(ann, name)
        ann.open(story)
        expect(open_the_note(ann)).to_have_value(text)


def test_a_draft_outlasts_a_save_that_finds_the_login_expired(alone):
    alone.page.route_web_socket("**/live/**", lambda socket: socket.send("revision 0"))
    write_a_note(alone).fill(TEXT)
    alone.page.route("**/story/", lambda route: route.abort())  # so that the tap finds out first
    alone.page.context.clear_cookies(name="sessionid")
    alone.dialog.locator(".primary").click()
    expect(alone.page.get_by_role("alert").first).to_contain_text("your last tap was not saved")
    assert len(kept(alone)) == 1


def test_an_older_draft_is_shown_beside_a_newer_note_and_not_put_over_it(alone):
    note = write_a_note(alone)
    note.fill(TEXT)
    alone.do(alone.sheet, "note", kind="shared", text="Newer.")
    alone.press(alone.dialog.locator(".primary").click)
    expect(alone.dialog).to_contain_text("changed elsewhere")
    for _ in range(2):
        alone.page.keyboard.press("Escape")
        expect(open_the_note(alone)).to_have_value("Newer.")
        expect(alone.dialog.locator(".stale .written")).to_have_text(TEXT)
    alone.button("Use my draft").click()
    alone.press(alone.dialog.locator(".primary").click)
    expect(alone.page.locator("main .note")).to_have_text(TEXT)


def test_a_draft_of_the_sheet_brings_back_only_what_has_not_changed_since(alone):
    alone.tap("More", "Edit the sheet")
    alone.fill(name="Akiko", hea=100)
    alone.page.keyboard.press("Escape")
    alone.do(alone.sheet, "damage", amount=30)
    alone.drink("Matcha")
    before = alone.api(f"characters/{alone.sheet}")
    alone.tap("More", "Edit the sheet")
    expect(alone.dialog.locator(".stale .written")).to_have_text("100")
    alone.tap("Save")
    after = alone.api(f"characters/{alone.sheet}")
    assert (after["name"], after["hea"], after["hansatsu"]) == ("Akiko", before["hea"], 45)


def test_a_draft_lasts_through_real_dice_until_the_last_one(alone):
    alone.use_own_dice()
    for last_die in (False, True):
        alone.tap("More", "Attribute test")
        if not last_die:
            alone.fill(modifier=2)
        expect(alone.page.locator("[name=modifier]")).to_have_value("2")
        alone.tap("Roll 1D6", *[4] * last_die)
        alone.page.keyboard.press("Escape")
    assert kept(alone) == []


def test_no_password_or_token_is_kept(alone):
    alone.open("/account/")
    alone.tap("Change password")
    alone.fill(old_password=PASSWORD)
    alone.page.keyboard.press("Escape")
    alone.tap("New token")
    alone.fill(name="A bot")
    assert len(kept(alone)) == 1
    alone.tap("Make it")
    expect(alone.dialog.locator(".secret")).to_be_visible()
    assert kept(alone) == []
