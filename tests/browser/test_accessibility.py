"""WCAG 2.2 AA by axe, and 44 px targets, on every page and dialog in both themes."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.browser.crowd import crowd, each_dialog_opened
from tests.browser.screens import PHONE

TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
RUN_AXE = """async ([within, options]) => {
    const quick = {resultTypes: ["violations"], selectors: false, preload: false};
    const {violations} = await axe.run(within, {...quick, ...options});
    return violations.flatMap(({id, nodes}) => nodes.map(({html}) => `${id}: ${html}`));
}"""
ALL_BUT_CONTRAST = {"runOnly": TAGS, "rules": {"color-contrast": {"enabled": False}}}
# Contrast is most of axe's time, so each look is measured once in a window: the same kind of
# element, in the same colors and type, inside others that are the same too.
NEW_LOOKS = """(within) => {
    const measured = new Set(JSON.parse(sessionStorage.looks ?? "[]")), looks = new Map();
    const hash = (sum, letter) => (sum * 31 + letter.charCodeAt()) % (1e14 + 31);
    const lookOf = (one) => {
        if (one && !looks.has(one)) {
            const {color, background, opacity, fontSize, fontWeight, position} =
                getComputedStyle(one);
            const kind = [one.localName, one.getAttribute("class"), one.disabled, one.ariaDisabled];
            const own = [kind, color, background, opacity, fontSize, fontWeight, position];
            looks.set(one, [...`${lookOf(one.parentElement)} ${own}`].reduce(hash, 0));
        }
        return looks.get(one);
    };
    const hasWords = (one) => one.matches("input, select, textarea") ? one.value
        : [...one.childNodes].some(({data, nodeType}) => nodeType === 3 && /\\w/.test(data));
    const fresh = [...document.querySelectorAll(`${within} *`)].filter((one) =>
        hasWords(one) && one.checkVisibility() && !measured.has(lookOf(one))
        && measured.add(lookOf(one)));
    sessionStorage.looks = JSON.stringify([...measured]);
    return fresh;
}"""
CONTRAST = f"""(within) => {{
    const include = ({NEW_LOOKS})(within);
    const runOnly = ["color-contrast", "link-in-text-block"];
    return include.length ? ({RUN_AXE})([{{include}}, {{runOnly}}]) : [];
}}"""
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
    found = page.evaluate(RUN_AXE, [within, ALL_BUT_CONTRAST])
    found += page.evaluate(SMALL_TARGETS, within) + page.evaluate(CONTRAST, within)
    # A theme changes nothing but colors.
    page.emulate_media(color_scheme="dark")
    return found + page.evaluate(CONTRAST, within)


def test_faint_words_are_found_in_both_themes_among_those_already_measured(alone):
    assert faults(alone.page) == []
    label = alone.page.locator("#tile-str").get_by_text("STR", exact=True)
    label.evaluate("one => (one.style.color = 'var(--line)')")
    assert [one.split(":")[0] for one in faults(alone.page)] == ["color-contrast"] * 2


@pytest.mark.sweep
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


@pytest.mark.sweep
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
