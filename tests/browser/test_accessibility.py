"""WCAG 2.2 AA by axe, and 44 px targets, on every page and dialog in both themes."""

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.crowd import crowd, dialogs
from tests.browser.screens import PHONE

TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
RUN_AXE = """async ([within, runOnly]) => {
    const {violations} = await axe.run(within, {runOnly, resultTypes: ["violations"]});
    return violations.flatMap(({id, nodes}) => nodes.map(({html}) => `${id}: ${html}`));
}"""
# A link within a sentence is exempt. A card's link is stretched over its heading row.
SMALL_TARGETS = """(within) => [...document.querySelectorAll(`${within} :is(a, button, summary,
        select, input):not(.skip, p:not(.row) > a:not([class]), .prose a)`)]
    .filter((one) => one.checkVisibility())
    .map((one) => one.matches(".who a") ? one.closest(".who") : one.closest("label") ?? one)
    .filter((one) => Math.min(one.offsetWidth, one.offsetHeight) < 44)
    .map((one) => `under 44 px: ${one.outerHTML.slice(0, 150)}`)"""


def faults(page, within="html"):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    page.emulate_media(color_scheme="light", reduced_motion="reduce")
    found = page.evaluate(RUN_AXE, [within, TAGS]) + page.evaluate(SMALL_TARGETS, within)
    # A theme changes nothing but colors.
    page.emulate_media(color_scheme="dark")
    return found + page.evaluate(RUN_AXE, [within, ["color-contrast", "link-in-text-block"]])


def test_every_page(table, guest):
    paths, found = crowd(table), {}
    table.gm.page.set_viewport_size(PHONE)
    bandit = table.gm.api(f"campaigns/{table.id}")["fight"]["order"][1]
    visits = [(table.gm, path) for path in paths]
    visits += [(table.ann, f"/characters/{one}/") for one in (table.akira, bandit)]
    visits += [(guest(signed_in=False), f"/join/{table.code}/"), (guest(), "/")]
    visits += [(visits[-1][0], f"/join/{table.code}/")]
    for person, path in visits:
        person.page.goto(path)
        found[path] = faults(person.page)
    assert {path: some for path, some in found.items() if some} == {}


def test_every_dialog(table):
    crowd(table)
    gm, found = table.gm, {}
    gm.page.set_viewport_size(PHONE)
    gm.open(f"/characters/{table.akira}/")
    for path in dialogs(table):
        page = table.ann.page if path.endswith(("move/", f"{table.akira}/do/delete/")) else gm.page
        page.evaluate("path => htmx.ajax('GET', path, {source: 'body'})", path)
        expect(page.locator("#dialog")).to_be_visible()
        assert page.locator("#notice").is_hidden(), path
        found[path] = faults(page, "#dialog")

    gm.page.keyboard.press("Escape")
    gm.use_own_dice()
    gm.tap("Hurt", "Take the damage")
    found["a form with an error"] = faults(gm.page, "#dialog")
    gm.page.keyboard.press("Escape")
    gm.drink("Sake", 1)
    found["a die"] = faults(gm.page, "#dialog")
    assert {path: some for path, some in found.items() if some} == {}
