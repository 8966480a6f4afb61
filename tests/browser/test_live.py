"""What one person does appears on every screen, and disturbs nothing there."""

import sqlite3

from playwright.sync_api import expect


def test_a_push_leaves_typing_and_the_open_dialog_alone(table):
    ann = table.ann
    ann.tap("Hurt")
    amount = ann.page.locator("[name=amount]")
    amount.press_sequentially("13")
    amount.press("ArrowLeft")
    table.run("advance", hours=1)
    expect(ann.page.locator(".now b")).to_have_text("Day 1, 09:00")
    ann.page.keyboard.type("2")
    expect(amount).to_have_value("123")


def test_three_open_browsers_pass_one_hour(table):
    ben = table.seat("Benkei")
    table.gm.tap("+1 hour")
    for person in (table.gm, table.ann, ben):
        expect(person.page.locator(".now b")).to_have_text("Day 1, 09:00")
    assert table.gm.api(f"campaigns/{table.id}")["hour"] == 9


def test_a_push_between_finger_down_and_finger_up_does_not_eat_the_tap(table):
    ann = table.ann
    ann.page.locator("#tile-str").hover()
    ann.page.mouse.down()
    table.gm.do(table.akira, "damage", amount=5)
    expect(table.card(table.akira)).to_contain_text("105")
    ann.page.wait_for_timeout(200)
    ann.page.mouse.up()
    expect(ann.result).to_contain_text("STR test")
    expect(ann.hea).to_have_text("105")


def test_focus_is_kept_and_each_result_is_announced_once(table):
    ann = table.ann
    ann.page.evaluate("""() => {
        window.heard = [];
        const announcer = document.getElementById("announcer");
        const listener = new MutationObserver(() => heard.push(announcer.textContent));
        listener.observe(announcer, {childList: true});
    }""")
    ann.button("Hurt").focus()
    table.gm.do(table.akira, "damage", amount=5)
    expect(ann.hea).to_have_text("105")
    expect(ann.button("Hurt")).to_be_focused()
    ann.hurt(7)
    expect(ann.button("Hurt")).to_be_focused()
    table.run("weather", weather="cold")
    expect(ann.page.locator(".now")).to_contain_text("Cold")
    assert ann.page.evaluate("heard") == ["Hurt Takes 5 damage.", "Hurt Takes 7 damage."]


def test_cards_hold_still_under_the_gms_pointer(table):
    benkei, names = table.add("Benkei"), table.gm.page.locator(".card h3")
    table.card(benkei).hover()
    table.gm.do(benkei, "damage", amount=105)
    expect(table.card(benkei)).to_contain_text("Coma")
    expect(names).to_have_text(["Akira", "Benkei"])
    table.gm.page.locator("h1").hover()
    expect(names).to_have_text(["Benkei", "Akira"])


def test_after_a_restart_the_page_says_so_and_catches_up_even_if_rewound(table, site):
    ann = table.ann
    table.gm.do(table.akira, "damage", amount=5)
    expect(ann.hea).to_have_text("105")
    with site.stopped():
        expect(ann.link).to_have_text("Reconnecting")
        expect(ann.link).to_be_in_viewport()
        database = sqlite3.connect(site.folder / "data" / "nvs.sqlite3")
        with database:  # as a restored backup would leave it
            database.execute("UPDATE sheets_campaign SET revision = 1 WHERE id = ?", [table.id])
            database.execute("UPDATE sheets_character SET hea = 77 WHERE id = ?", [table.akira])
        database.close()
    expect(ann.hea).to_have_text("77")
    expect(ann.link).to_have_text("Live")
    table.gm.do(table.akira, "damage", amount=5)
    expect(ann.hea).to_have_text("72")
    assert ann.loads == 0


def test_a_connection_that_goes_silent_is_noticed_and_the_page_catches_up(alone):
    deaf = []

    def relay(socket):
        socket.connect_to_server().on_message(lambda text: deaf or socket.send(text))

    alone.page.route_web_socket("**/live/**", relay)
    alone.open(f"/characters/{alone.sheet}/")
    deaf.append(True)
    alone.page.route("**/characters/*/", lambda route: route.abort())
    alone.do(alone.sheet, "damage", amount=5)
    expect(alone.link).to_have_text("Reconnecting")
    alone.page.unroute("**/characters/*/")
    deaf.clear()
    expect(alone.hea).to_have_text("105")
    expect(alone.link).to_have_text("Live")


def test_where_sockets_are_blocked_the_page_polls(alone):
    alone.page.route_web_socket("**/live/**", lambda socket: socket.close())
    alone.page.reload()
    expect(alone.link).to_have_text("Live, by polling")
    alone.do(alone.sheet, "damage", amount=5)
    expect(alone.hea).to_have_text("105")


def test_a_removed_members_board_closes_and_their_sheet_plays_on_alone(table):
    ann, ben = table.ann, table.seat("Benkei")
    ben.open(f"/campaigns/{table.id}/")
    for player in (ann, ben):
        table.run("remove_member", member=player.id)
    expect(ben.page).to_have_url("/")
    expect(ann.result).to_contain_text("Plays alone now.")
    expect(ann.link).to_have_text("Live")
    ann.do(table.akira, "damage", amount=5)
    expect(ann.hea).to_have_text("105")


def test_the_socket_follows_the_pages_channel_with_no_word_of_reconnecting(alone):
    page, sockets = alone.page, []

    def on_another_channel(route):
        reply = route.fetch()
        route.fulfill(response=reply, headers=reply.headers | {"x-revision": "a/b 0"})

    alone.do(alone.sheet, "damage", amount=5)
    page.route_web_socket("**/live/a/b", lambda socket: sockets.append(socket))
    alone.open(f"/characters/{alone.sheet}/")
    page.route("**/gear/", on_another_channel)
    page.evaluate("""() => {
        new MutationObserver(() => (window.flashed = true)).observe(link, {childList: true});
    }""")
    alone.press(page.get_by_role("link", name="Gear").click)
    expect(page.get_by_role("heading", name="Load")).to_be_visible()
    [socket] = sockets
    # 1 is behind the first channel's revision, and ahead of this one's.
    with page.expect_request("**/gear/"):
        socket.send("revision 1")
    assert not page.evaluate("window.flashed")
