"""With no signal, a player's own sheets and the rules open as they were last seen."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import faults
from tests.server import PASSWORD

TABS = {
    "Health": "Favorite foods",
    "Gear": "Load",
    "Story": "Who they are",
    "Party": "Benkei",
    "Journal": "Journal",
}
KEPT = """async () => {
    const kept = {};
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const key of await cache.keys()) {
            kept[new URL(key.url).pathname] = await (await cache.match(key))?.text() ?? "";
        }
    }
    return kept;
}"""
HIDE = """() => {
    Object.defineProperty(document, "hidden", {value: true, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
    delete document.hidden;
}"""
# The message is on its way when this begins, so it first waits for the worker to have heard it.
ROUNDS_END = """async () => {
    const {active} = await navigator.serviceWorker.ready;
    await fetch("/healthz", {method: "HEAD"});
    await navigator.locks.request("round", () => {});
}"""


def kept_when(player, is_so):
    for _ in range(300):
        if is_so(kept := player.page.evaluate(KEPT)):
            return kept
        player.page.wait_for_timeout(40)
    raise AssertionError(f"What is kept: {list(kept)}")


def all_kept(player):
    return kept_when(player, lambda kept: "/rules/" in kept)  # they come last


def heading(player, name):
    return player.page.get_by_role("heading", name=name).first


@pytest.fixture
def ann(guest, relay, unwatched):
    """Akira's player, at a table, whose network the test can spoil."""
    table = unwatched
    table.add("Benkei")
    ann = guest(server=relay, service_workers="allow")
    ann.table = table
    ann.api(f"invites/{table.code}/accept", {})
    ann.sheet = ann.create(name="Hana $& <i>", campaign=table.id)
    ann.path = f"/characters/{ann.sheet}/"
    ann.open(ann.path)
    all_kept(ann)
    return ann


def test_with_the_server_stopped_all_is_read_and_after_signing_out_nothing(guest, site, unwatched):
    table = unwatched
    benkei = table.add("Benkei")
    ann = guest(service_workers="allow")
    page, mark = ann.page, ann.page.locator("#kept")
    ann.api(f"invites/{table.code}/accept", {})
    sheet, _ = ann.create(name="Hana", campaign=table.id), ann.create(name="Mika")
    ann.open(f"/characters/{benkei}/")
    ann.open(f"/characters/{sheet}/")
    all_kept(ann)
    ann.hurt(7)
    table.gm.do(sheet, "damage", amount=3)
    expect(ann.hea).to_have_text("100")

    with site.stopped():
        for tab, words in TABS.items():  # the first from the page that was live
            page.get_by_role("link", name=tab, exact=True).click()
            expect(heading(ann, words)).to_be_visible()
            expect(mark).to_contain_text(re.compile(r"As it was on .*\d:\d\d"))
            expect(ann.hea).to_have_text("100")
        page.get_by_role("link", name="Rules").click()
        expect(heading(ann, "House rules")).to_be_visible()
        expect(mark).to_be_visible()
        page.goto(f"/characters/{benkei}/")
        expect(heading(ann, "No connection")).to_be_visible()
        page.goto("/")
        page.get_by_role("link", name="Mika").click()
        expect(ann.hea).to_have_text("110")
        page.goto(f"/characters/{sheet}/")
        expect(ann.link).to_have_text("Offline")
        page.locator("#tile-str").click(force=True)
        expect(ann.notice).to_contain_text("needs a connection")
        assert faults(page) == []
    expect(ann.link).to_have_text("Live")
    expect(mark).to_have_count(0)
    assert ann.api(f"characters/{sheet}/journal")["entries"][0]["action"] == "damage"

    page.goto("/account/")
    ann.button("Sign out").click()
    expect(page).to_have_url("/accounts/login/")
    kept_when(ann, lambda kept: not kept)
    with site.stopped():
        for path in ("/", f"/characters/{sheet}/", f"/characters/{sheet}/gear/", "/rules/"):
            page.goto(path)
            expect(heading(ann, "No connection")).to_be_visible()
            assert "Hana" not in page.content()
        assert page.evaluate(KEPT) == {}


def test_other_tabs_are_fetched_only_if_changed_and_seldom_and_unseen(ann, relay):
    def fetched_on_hiding():
        relay.asked.clear()
        ann.page.evaluate(HIDE)
        ann.page.evaluate(ROUNDS_END)
        return sorted(path.removeprefix(ann.path) for path in relay.asked if ann.path in path)

    def seen():
        return [one["value"] for one in ann.page.context.cookies() if "seen" in one["name"]]

    assert fetched_on_hiding() == []
    before = seen()
    ann.table.gm.do(ann.table.akira, "damage", amount=5)
    assert fetched_on_hiding() == ["party/"]
    assert seen() == before != []

    rounds = []
    for number in range(1, 7):
        ann.do(ann.sheet, "add_item", name=f"Rope {number}")
        expect(ann.result).to_contain_text(f"Rope {number}")
        kept_when(ann, lambda kept, number=number: f"Rope {number}" in kept[ann.path])
        rounds.append(fetched_on_hiding())
    others = ["gear/", "health/", "journal/", "party/", "story/"]
    assert rounds == [others] * 4 + [[]] * 2


def test_a_quiet_moment_brings_the_other_tabs_up_to_date(ann):
    ann.page.clock.install()
    ann.do(ann.sheet, "add_item", name="Rope")
    kept_when(ann, lambda kept: "Rope" in kept[ann.path])
    ann.page.clock.fast_forward(3000)
    kept_when(ann, lambda kept: "Rope" in kept[f"{ann.path}gear/"])


def test_a_proxys_error_or_a_hang_shows_the_kept_page_and_never_as_live(ann, relay):
    for relay.trouble in (502, 503, 504, "hangs"):
        ann.page.goto(ann.path)
        expect(ann.link).to_have_text("Offline")
        expect(ann.page.locator("h1")).to_have_text("Hana $& <i>")
    ann.page.goto("/")
    ann.page.get_by_role("link", name="Hana $& <i>").click()
    ann.do(ann.sheet, "damage", amount=5)
    relay.trouble = None
    expect(ann.link).to_have_text("Live")
    expect(ann.hea).to_have_text("105")


def test_a_sheet_that_is_no_longer_yours_is_dropped_and_an_npc_is_never_kept(ann):
    own = ann.api("campaigns", {"name": "Ann's own"})["id"]
    npc, mika = ann.create(name="Oni", campaign=own, npc=True), ann.create(name="Mika")
    ann.open(f"/characters/{npc}/")
    kept = kept_when(ann, lambda kept: f"/characters/{mika}/journal/" in kept)
    assert not any("Oni" in text for text in kept.values())
    ann.open(ann.path)
    ann.table.gm.do(ann.sheet, "hand_over", member=ann.table.gm.id)
    kept_when(ann, lambda kept: not any(path.startswith(ann.path) for path in kept))


@pytest.mark.parametrize("successor", ["another account", "no one"])
def test_what_was_kept_goes_with_the_login_but_not_with_a_wrong_address(ann, site, successor):
    ann.page.goto("/nowhere/")
    assert ann.path in ann.page.evaluate(KEPT)
    session = site.accounts.pop()[-1] if successor == "another account" else "ended"
    ann.page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
    ann.page.goto("/")
    kept_when(ann, lambda kept: not any("Hana" in text for text in kept.values()))


def test_a_deleted_account_leaves_nothing_kept(ann, relay):
    ann.page.goto("/account/")
    ann.button("Delete account").click()
    ann.page.get_by_role("dialog").get_by_label("password").fill(PASSWORD)
    ann.button("Delete for good").click()
    expect(ann.page).to_have_url("/accounts/login/")
    kept_when(ann, lambda kept: not kept)
    relay.trouble = 502
    ann.page.goto(ann.path)
    expect(heading(ann, "No connection")).to_be_visible()
    assert "Hana" not in ann.page.content()


def test_a_new_release_takes_over_the_open_page_the_worker_and_what_is_kept(ann, relay):
    old = ann.page.locator("#live").get_attribute("data-release")
    # Another window sees the change of workers, since this one reloads.
    witness = ann.page.context.new_page()
    witness.goto("/healthz")
    witness.evaluate(
        "navigator.serviceWorker.oncontrollerchange = () => (window.changed = true); 0"
    )
    relay.rewrites = {old: "upgraded", "Who they are": "Who they be", ">Offline<": ">No signal<"}
    ann.do(ann.sheet, "damage", amount=5)
    expect(ann.page.locator("#live")).to_have_attribute("data-release", "upgraded")
    kept_when(ann, lambda kept: "Who they be" in kept[f"{ann.path}story/"])
    witness.wait_for_function(
        "() => window.changed && navigator.serviceWorker.controller.state === 'activated'",
        polling=50,
    )
    relay.trouble = 502
    ann.page.goto(f"{ann.path}story/")
    expect(ann.link).to_have_text("No signal")
    expect(heading(ann, "Who they be")).to_be_visible()


def test_without_workers_as_on_plain_http_a_sheet_plays_as_ever(guest):
    player = guest()
    player.page.add_init_script("delete Navigator.prototype.serviceWorker; delete window.caches")
    player.open(f"/characters/{player.create()}/")
    assert player.page.evaluate("[navigator.serviceWorker, window.caches]") == [None, None]
    player.hurt(7)
    expect(player.hea).to_have_text("103")
