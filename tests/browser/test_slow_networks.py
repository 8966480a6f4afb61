"""Taps on a slow network, while someone else is acting."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_taps import lose_the_reply, money


def slow_down(player, latency):
    conditions = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    player.devtools.send("Network.enable")
    player.devtools.send("Network.emulateNetworkConditions", conditions | {"latency": latency})


def hold(player, address):
    """Requests wait in the list, until the test sends them on."""
    held = []
    player.page.route(address, lambda route: held.append(route))
    return held


def first_of(player, held):
    for _ in range(500):
        if held:
            return held.pop(0)
        player.page.wait_for_timeout(20)
    raise AssertionError("The page sent no request.")


@pytest.mark.parametrize("latency", [200, 1500])
def test_each_tap_lands_once_just_after_someone_else_acts(table, latency):
    ann = table.ann
    slow_down(ann, latency)

    def someone_acts():
        with ann.page.expect_request(lambda one: one.headers.get("hx-trigger") == "live"):
            table.gm.do(table.akira, "damage", amount=1)

    someone_acts()
    ann.tap("Drink")
    someone_acts()
    ann.button("Matcha", exact=False).dblclick(delay=20)
    expect(ann.page.locator("#hansatsu")).to_have_text("45")
    expect(ann.dialog).to_be_hidden()

    someone_acts()
    ann.page.route("**/do/attribute_test/", lose_the_reply, times=1)
    ann.page.locator("#tile-str").click()
    ann.press(ann.notice.get_by_role("button", name="Try again").click)
    expect(ann.result).to_contain_text("STR test")
    expect(ann.hea).to_have_text(str(ann.api(f"characters/{ann.sheet}")["hea"]))
    entries = ann.api(f"characters/{ann.sheet}/journal")["entries"]
    actions = [entry["action"] for entry in entries]
    assert [actions.count(one) for one in ("damage", "drink", "attribute_test")] == [3, 1, 1]
    assert money(ann) == 45


def test_a_tap_is_marked_at_once_and_opens_its_dialog_though_the_page_is_redrawn(table):
    ann = table.ann
    held = hold(ann, "**/do/drink/")
    mark = "button => { button.click(); return getComputedStyle(button).backgroundImage; }"
    assert "gradient" in ann.button("Drink").evaluate(mark)
    table.gm.do(table.akira, "damage", amount=5)
    expect(ann.hea).to_have_text("105")
    expect(ann.button("Drink")).to_contain_class("busy")
    first_of(ann, held).continue_()
    expect(ann.dialog).to_contain_text("Matcha")
    expect(ann.page.locator(".busy, #progress:visible")).to_have_count(0)


def test_while_a_tap_is_under_way_the_same_one_says_so_and_another_goes_through(alone):
    held = hold(alone, "**/do/advance/")
    for _ in range(2):
        alone.button("+1 hour").click()
        alone.page.wait_for_timeout(100)
    expect(alone.notice).to_contain_text("still on its way")
    alone.button("Hurt").click()
    alone.fill(amount=12)
    first_of(alone, held).continue_()
    expect(alone.page.locator(".now b")).to_have_text("Day 1, 09:00")
    expect(alone.page.locator("[name=amount]")).to_have_value("12")
    assert held == []


def test_a_dialog_takes_one_answer_and_it_is_shown_even_if_the_dialog_was_closed(alone):
    alone.tap("Hurt")
    held = hold(alone, "**/do/damage/")
    alone.button("5 damage").click()
    alone.button("20 damage").click()
    expect(alone.notice).to_contain_text("still on its way")
    alone.page.keyboard.press("Escape")
    first_of(alone, held).continue_()
    expect(alone.page.locator("#toast, #result").first).to_contain_text("5 damage")
    expect(alone.hea).to_have_text("105")
    assert held == []


def test_deleting_ends_at_home_though_the_socket_tells_of_it_first(alone):
    visited = []
    alone.page.on("request", lambda one: one.is_navigation_request() and visited.append(one.url))
    alone.tap("More")
    alone.tap("Delete", exact=False)
    slow_down(alone, 200)
    alone.dialog.locator(".danger").click()
    expect(alone.page).to_have_url("/")
    assert visited == [f"{alone.server.url}/"]


def test_a_refresh_follows_its_redirect_but_never_ahead_of_a_tap(table):
    ann = table.ann
    refreshes, taps = hold(ann, f"**/characters/{table.akira}/"), hold(ann, "**/attribute_test/")
    table.gm.do(table.akira, "damage", amount=5)
    refresh = first_of(ann, refreshes)
    ann.page.locator("#tile-str").click()
    tap = first_of(ann, taps)
    with ann.page.expect_request_finished(lambda one: one.method == "GET"):
        refresh.fulfill(headers={"HX-Redirect": "/rules/"})
    tap.fulfill(status=409, content_type="text/plain", body="Not now.")
    first_of(ann, refreshes).fulfill(headers={"HX-Redirect": "/account/"})
    expect(ann.page).to_have_url("/account/")


def test_a_failure_stays_in_view_when_another_taps_dialog_comes(alone):
    hours, hurts = hold(alone, "**/do/advance/"), hold(alone, "**/do/damage/")
    alone.button("+1 hour").click()
    alone.button("Hurt").click()
    first_of(alone, hours).abort()
    expect(alone.notice).to_be_visible()
    first_of(alone, hurts).continue_()
    expect(alone.dialog.locator("#notice")).to_contain_text("may not have been saved")
