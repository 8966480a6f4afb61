"""A tap counts once, and never fails in silence."""

import pytest
from playwright.sync_api import expect


def money(player):
    return player.api(f"characters/{player.sheet}")["hansatsu"]


def test_a_double_tap_is_one_cup_and_a_later_tap_is_another(alone):
    alone.tap("Drink")
    alone.button("Matcha", exact=False).evaluate("button => { button.click(); button.click(); }")
    expect(alone.result).to_contain_text("Matcha")
    alone.tap("Drink")
    alone.button("Matcha", exact=False).dblclick(delay=20)
    expect(alone.page.locator("#hansatsu")).to_have_text("40")
    assert len(alone.api(f"characters/{alone.sheet}/journal")["entries"]) == 3


def lose_the_reply(route):
    route.fetch()
    route.abort()


@pytest.mark.parametrize(
    "failure",
    [lambda route: route.abort(), lambda route: route.fulfill(status=500), lose_the_reply],
    ids=["a dead network", "a 500", "a lost reply"],
)
def test_a_failed_tap_says_so_and_trying_again_counts_once(alone, failure):
    alone.tap("Drink")
    alone.page.route("**/do/drink/", failure, times=1)
    alone.button("Matcha", exact=False).click()
    expect(alone.notice).to_contain_text("may not have been saved")
    alone.tap("Try again")
    expect(alone.dialog).to_be_hidden()
    expect(alone.notice).to_be_hidden()
    expect(alone.page.locator("#hansatsu")).to_have_text("45")
    assert money(alone) == 45


def test_a_second_tap_with_no_reply_to_the_first_carries_the_same_key(alone):
    keys = []
    alone.page.on("request", lambda one: one.post_data and keys.append(one.post_data_json["key"]))
    alone.page.route("**/do/advance/", lose_the_reply, times=1)
    alone.button("+1 hour").click()
    expect(alone.notice).to_contain_text("may not have been saved")
    alone.tap("+1 hour", "+1 hour")
    assert keys[0] == keys[1] != keys[2]
    expect(alone.page.locator(".now b")).to_have_text("Day 1, 10:00")


def test_once_the_offer_to_try_again_has_gone_the_same_tap_is_a_new_one(alone):
    alone.tap("Drink")
    alone.page.route("**/do/drink/", lose_the_reply, times=1)
    alone.button("Matcha", exact=False).click()
    expect(alone.notice).to_be_visible()
    alone.page.keyboard.press("Escape")
    alone.drink("Matcha")
    assert money(alone) == 40


def test_an_error_out_of_sight_is_scrolled_to(alone):
    alone.page.set_viewport_size({"width": 360, "height": 500})
    alone.tap("More", "Edit the sheet")
    alone.fill(base_ste="many")
    alone.tap("Save")
    expect(alone.page.locator("[name=base_ste]")).to_be_focused()
    expect(alone.page.locator(".errors")).to_be_in_viewport()


def test_an_expired_login_takes_the_whole_page_to_sign_in(alone):
    alone.page.context.clear_cookies(name="sessionid")
    alone.button("+1 hour").click()
    expect(alone.page.get_by_role("alert").first).to_contain_text("your last tap was not saved")
    alone.fill(username=alone.name, password=alone.server.environment["NVS_PASSWORD"])
    alone.page.keyboard.press("Enter")
    expect(alone.page.locator(".now b")).to_have_text("Day 1, 08:00")


def test_a_refusal_is_shown_and_keeps_what_was_typed(alone):
    alone.tap("50 Hansatsu")
    alone.fill(amount=99, reason="A horse")
    alone.tap("Spend")
    expect(alone.notice).to_contain_text("Akira has 50")
    expect(alone.page.locator("[name=reason]")).to_have_value("A horse")
    alone.tap("Gain")
    expect(alone.page.locator("#hansatsu")).to_have_text("149")


def test_back_shows_the_current_sheet_whole(alone):
    alone.press(alone.page.get_by_role("link", name="Gear").click)
    alone.hurt(10)
    alone.page.get_by_role("link", name="Rules", exact=True).click()
    alone.do(alone.sheet, "damage", amount=5)
    for heading in ("Load", "Surroundings"):
        alone.page.go_back()
        expect(alone.hea).to_have_text("95")
        expect(alone.page.get_by_role("heading", name=heading)).to_be_visible()
        expect(alone.link).to_have_text("Live")


def test_nothing_needs_a_minus_key(alone):
    alone.tap("More", "Attribute test")
    alone.dialog.get_by_label("One less").click(click_count=2)
    alone.tap("Roll 1D6")
    expect(alone.result).to_contain_text("−2")
    alone.tap("More", "Edit the sheet")
    alone.dialog.get_by_label("Switch between money and debt").click()
    alone.tap("Save")
    assert money(alone) == -50


def test_a_result_out_of_view_is_brought_into_it_with_its_undo(alone):
    alone.page.set_viewport_size({"width": 390, "height": 560})
    alone.hurt(7)
    toast = alone.page.locator("#toast")
    expect(toast).to_contain_text("Takes 7 damage")
    alone.press(toast.get_by_role("button", name="Undo").click)
    expect(alone.hea).to_have_text("110")


# As iOS sends them: each click says that it is the first, and that it came from a mouse.
IOS_TAPS = """async ([places, apart]) => {
    const start = performance.now();
    for (const [number, [clientX, clientY]] of places.entries()) {
        if (number) await new Promise((go) => setTimeout(go, 150));
        const target = document.elementFromPoint(clientX, clientY);
        const send = (type, pointerType) => {
            const facts = {bubbles: true, cancelable: true, clientX, clientY, detail: 1};
            const event = new PointerEvent(type, {...facts, pointerType});
            // So that a busy machine cannot stretch the time between the two.
            Object.defineProperty(event, "timeStamp", {value: start + number * apart});
            target.dispatchEvent(event);
        };
        send("pointerdown", "touch");
        send("pointerup", "touch");
        send("click", "mouse");
        while (document.querySelector(".busy")) await new Promise((go) => setTimeout(go, 10));
    }
}"""


def tap_as_on_ios(player, *names, apart):
    for name in names:
        player.button(name).scroll_into_view_if_needed()
    boxes = [player.button(name).bounding_box() for name in names]
    places = [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]
    player.page.evaluate(IOS_TAPS, [places, apart])


@pytest.mark.parametrize(
    ("second", "apart", "time"),
    [("+1 hour", 200, "09:00"), ("+1 hour", 500, "10:00"), ("+8 hours", 200, "17:00")],
)
def test_on_ios_a_double_tap_goes_by_time_and_place(alone, second, apart, time):
    tap_as_on_ios(alone, "+1 hour", second, apart=apart)
    expect(alone.page.locator(".now b")).to_have_text(f"Day 1, {time}")


def test_on_ios_one_face_tapped_twice_answers_one_die(alone):
    alone.use_own_dice()
    alone.drink("Sake")
    tap_as_on_ios(alone, "1", "1", apart=200)
    expect(alone.dialog.locator(".die")).to_have_text(["1"])


def test_after_a_fortitude_test_enter_undoes_nothing(alone):
    alone.use_own_dice()
    alone.hurt(200)
    alone.tap("Fortitude Test", 6, 1)
    expect(alone.result).to_be_focused()
    alone.page.keyboard.press("Enter")
    expect(alone.page.locator(".busy")).to_have_count(0)
    expect(alone.result).not_to_contain_text("Undone")


def test_on_an_iphones_home_screen_a_download_goes_to_the_share_sheet(alone):
    alone.do(alone.sheet, "edit", name="服部 半蔵")
    alone.open(f"/characters/{alone.sheet}/story/")
    # The first call comes too long after the tap, as it does when the file is slow.
    alone.page.evaluate("""() => {
        navigator.standalone = true;
        navigator.share = async ({files: [file]}) => {
            if (!window.asked) throw (window.asked = new DOMException("", "NotAllowedError"));
            window.shared = [file.name, (await file.text()).includes("服部 半蔵")];
        };
    }""")
    alone.page.on("download", lambda download: alone.problems.append(download.url))
    alone.page.locator("a[download]").first.click()
    alone.notice.get_by_role("button", name="Save it").click()
    expect(alone.notice).to_be_hidden()
    alone.page.wait_for_function("() => window.shared")
    assert alone.page.evaluate("shared") == ["服部 半蔵.json", True]
