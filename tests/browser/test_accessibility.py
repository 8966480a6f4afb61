"""WCAG 2.2 AA by axe, and 44 px targets, on every page and dialog in both themes."""

from axe_playwright_python.base import AXE_SCRIPT

from tests.browser.crowd import crowd, each_dialog_opened
from tests.browser.screens import PHONE

TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
RUN_AXE = """async ([within, runOnly]) => {
    const options = {resultTypes: ["violations"], selectors: false, preload: false};
    const {violations} = await axe.run(within, {runOnly, ...options});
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
    page.emulate_media(color_scheme="light")
    found = page.evaluate(RUN_AXE, [within, TAGS]) + page.evaluate(SMALL_TARGETS, within)
    # A theme changes nothing but colors.
    page.emulate_media(color_scheme="dark")
    return found + page.evaluate(RUN_AXE, [within, ["color-contrast", "link-in-text-block"]])


def test_every_page(unwatched, guest):
    paths, found = crowd(unwatched), {}
    unwatched.gm.page.set_viewport_size(PHONE)
    bandit = unwatched.gm.api(f"campaigns/{unwatched.id}")["fight"]["order"][1]
    visits = [(unwatched.gm, path) for path in paths]
    visits += [(unwatched.ann, f"/characters/{one}/") for one in (unwatched.akira, bandit)]
    visits += [(guest(signed_in=False), f"/join/{unwatched.code}/"), (guest(), "/")]
    visits += [(visits[-1][0], f"/join/{unwatched.code}/")]
    for person, path in visits:
        person.page.goto(path)
        found[path] = faults(person.page)
    assert {path: some for path, some in found.items() if some} == {}


def test_every_dialog(unwatched):
    crowd(unwatched)
    gm, found = unwatched.gm, {}
    gm.page.set_viewport_size(PHONE)
    for person, path in each_dialog_opened(unwatched):
        found[path] = faults(person.page, "#dialog")

    gm.open(f"/characters/{unwatched.akira}/")
    gm.use_own_dice()
    gm.tap("Hurt", "Take the damage")
    found["a form with an error"] = faults(gm.page, "#dialog")
    gm.page.keyboard.press("Escape")
    gm.drink("Sake", 1)
    found["a die"] = faults(gm.page, "#dialog")
    assert {path: some for path, some in found.items() if some} == {}
