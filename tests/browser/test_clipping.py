"""Nothing clips: on small phones, with large text and long names, every word is whole."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.crowd import crowd, each_dialog_opened

NAME = "Minamoto no Yoshitsune the Unforgiving"
# The width, and the browser's size of text, which is 16 unless its owner changes it.
SCREENS = [(320, 16), (320, 20), (390, 24), (1280, 16)]
# A word of more than 20 letters, such as a link, has to break. The line of what was missed is a
# preview, which opens to the whole.
CLIPPED = """(within) => {
    const found = [], range = document.createRange();
    const texts = document.createTreeWalker(document.querySelector(within), NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
        const parent = text.parentElement;
        if (!text.data.trim()) continue;
        if (!parent.checkVisibility() || parent.closest(".unseen, .skip, .missed summary, svg, "
            + "textarea, select, code, .secret, details:not([open]) > :not(summary)")) continue;
        const holders = "button, .button, .tile, .card, .panel, .banner, dialog, body";
        const room = parent.closest(holders).getBoundingClientRect();
        for (const {0: word, index} of text.data.matchAll(/[\\p{sc=Latin}\\d_]+/gu)) {
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const lines = [...range.getClientRects()].filter(({width}) => width > 0);
            if (word.length > 20 || !lines.length) continue;
            const where = `${word} in ${parent.parentElement.className} > ${parent.localName}`;
            const [{top, left, right}] = lines;
            if (lines.at(-1).top > top + 2) found.push(`broken: ${where}`);
            else if (parent.closest(".filters")) continue;
            else if (left < room.left - 1 || right > room.right + 1) found.push(`cut: ${where}`);
        }
    }
    for (const one of document.querySelectorAll(`${within} :not(.unseen, .skip, summary)`)) {
        const over = one.scrollWidth - one.clientWidth + one.scrollHeight - one.clientHeight;
        if (over > 2 && one.innerText && getComputedStyle(one).overflowX === "hidden") {
            found.push(`cut short: ${one.innerText}`);
        }
    }
    const page = document.documentElement;
    if (page.scrollWidth > page.clientWidth) found.push("scrolls sideways");
    return found;
}"""


def clipped(person, within="body", screens=SCREENS):
    found = []
    for width, text in screens:
        person.resize(width, 720, text)
        found += [f"{width}/{text} {one}" for one in person.page.evaluate(CLIPPED, within)]
    return sorted(set(found))


@pytest.mark.sweep
def test_no_word_is_broken_or_cut_on_any_page_or_in_any_dialog(unwatched):
    gm, found = unwatched.gm, {}
    paths = [path for path in crowd(unwatched, NAME) if not path.endswith(("print/", "blank/"))]
    dying = unwatched.add("Hanako of the Eastern Provinces")
    gm.do(dying, "damage", amount=200)
    for path in [*paths, f"/characters/{dying}/"]:
        gm.page.goto(path)
        found[path] = clipped(gm)
    unwatched.ann.open(f"/characters/{unwatched.akira}/")
    found["a player's turn"] = clipped(unwatched.ann)
    for person, path in each_dialog_opened(unwatched):
        found[path] = clipped(person, "#dialog", [(320, 20)])
    assert {path: some for path, some in found.items() if some} == {}


def uncovered(locator):
    """Whether its first and last lines are on the screen, with nothing over them."""
    return locator.evaluate("""(one) => {
        const {left, top, bottom} = one.getBoundingClientRect();
        const onTop = (y) => one.contains(document.elementFromPoint(left + 4, y));
        return onTop(top + 4) && onTop(bottom - 4);
    }""")


@pytest.mark.parametrize(("width", "height", "text"), [(320, 568, 16), (390, 664, 24)])
def test_every_word_of_a_result_is_in_view_clear_of_the_bar_and_the_banner(
    alone, width, height, text
):
    alone.do(alone.sheet, "edit", name=NAME)
    expect(alone.page.locator("h1")).to_contain_text(NAME)
    alone.resize(width, height, text)
    alone.hurt(200)
    toast = alone.page.locator("#toast")
    expect(toast).to_contain_text("dying", ignore_case=True)
    assert all(uncovered(words) for words in toast.locator(".says").all())
    assert uncovered(alone.button("Fortitude Test").locator("span"))


def test_your_turn_and_the_fortitude_test_stay_in_view_on_every_tab(unwatched):
    crowd(unwatched)
    ann, sheet = unwatched.ann, f"/characters/{unwatched.akira}/"
    tabs = [sheet + tab for tab in ("", "health/", "gear/", "story/", "party/", "journal/")]

    def hidden_on(paths, words):
        for path in paths:
            ann.page.goto(path)
            for screen in ((390, 500), (1280, 500), (1280, 720)):
                ann.resize(*screen)
                ann.page.evaluate("scrollTo(0, document.body.scrollHeight)")
                if not uncovered(ann.page.locator(".banner").get_by_text(re.compile(f"^{words}"))):
                    yield path, screen

    assert list(hidden_on([*tabs, f"/campaigns/{unwatched.id}/journal/"], "Your turn")) == []
    unwatched.gm.do(unwatched.akira, "damage", amount=200)
    assert list(hidden_on(tabs, "Fortitude Test")) == []


def test_hebrew_runs_in_its_own_direction_and_leaves_its_neighbours_in_order(alone):
    alone.do(alone.sheet, "note", kind="shared", text="שלום עולם!\nHello!")
    alone.open(f"/characters/{alone.sheet}/story/")
    first, bang, hello, second_bang = alone.page.locator(".note p").evaluate("""(note) => {
        const range = document.createRange();
        return [[0, 0], [0, 9], [2, 1], [2, 6]].map(([node, at]) => {
            const text = note.childNodes[node];
            range.setStart(text, at);
            range.setEnd(text, at + 1);
            return range.getBoundingClientRect().left;
        });
    }""")
    assert bang < first
    assert hello < second_bang < bang


def test_every_edge_minds_the_safe_area(alone):
    insets = {"top": 47, "left": 47, "right": 47, "bottom": 34}
    alone.devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    alone.resize(520, 600)

    def outside(selector):
        boxes = [one.bounding_box() for one in alone.page.locator(selector).all()]
        assert boxes
        return [
            box
            for box in boxes
            if min(box["x"], box["y"]) < 47
            or box["x"] + box["width"] > 520 - 47
            or box["y"] + box["height"] > 600 - 34
        ]

    assert outside("header a, .bar button, .identity") == []
    alone.hurt(5)
    assert outside("#toast") == []
    alone.page.locator("#toast").get_by_label("Dismiss").click()
    alone.tap("More", "Edit the sheet")
    assert outside("#dialog .submit button, #dialog-title") == []


def test_a_tall_portrait_keeps_its_head(alone, tmp_path):
    tall = Image.new("RGB", (200, 800), "blue")
    tall.paste("red", (0, 0, 200, 200))
    tall.save(tmp_path / "tall.png")
    alone.open(f"/characters/{alone.sheet}/story/")
    alone.tap("Add a portrait")
    alone.dialog.locator("[type=file]").set_input_files(tmp_path / "tall.png")
    alone.press(alone.dialog.locator(".primary").click)
    alone.page.reload()
    for picture in ("img.portrait", ".likeness"):
        shown = Image.open(io.BytesIO(alone.page.locator(picture).screenshot())).convert("RGB")
        red, _, blue = shown.getpixel((shown.width // 2, shown.height // 2))
        assert red > 200 > blue
