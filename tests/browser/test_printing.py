import re

import pytest
from playwright.sync_api import expect

KINDS = {
    "weapon": {"attack_points": 12, "weight": 1.5},
    "technique": {"attack_points": 3, "ki_cost": 2},
    "armor": {"rating": 4, "weight": 6.5, "worn": False},
    "gear": {"quantity": 2, "weight": 0.5},
    "dish": {"hea": 7, "quantity": 3},
    "favorite": {"hea": 5},
    "drink": {"tolerance": "1D4+1"},
}
WORDS = "We owe the ferryman at Kanagawa twelve Hansatsu, and promised".split()  # noqa: SIM905
SHEETS = {
    "every kind, and one paragraph": (list(KINDS), 250, ""),
    "only weapons, and paragraphs": (["weapon"], 50, ""),
    "only armor, and a list": (["armor"], 5, ""),
    "every item with a note, and a list": (list(KINDS), 10, "a gift from the abbot of Kiyomizu"),
}


def write(player, text):
    player.do(player.sheet, "note", kind="shared", text=text)


def fill_up(player, kinds, words_to_a_line, note):
    for number in range(30):
        kind = kinds[number % len(kinds)]
        name = f"Lacquered thing {number}"
        player.do(player.sheet, "add_item", name=name, kind=kind, note=note, **KINDS[kind])
    line = " ".join((WORDS * 25)[:words_to_a_line])
    write(player, "\n".join([line] * (250 // words_to_a_line)))
    story = {"first_quirk": "Hums when lying", "second_quirk": "Afraid of geese"}
    player.do(player.sheet, "edit", abilities=" ".join(WORDS * 3), **story)


def pages(player, paper):
    return len(re.findall(rb"/Type\s*/Page\b", player.page.pdf(format=paper)))


@pytest.mark.parametrize("sheet", SHEETS)
def test_30_items_and_250_words_print_on_one_page(alone, sheet):
    fill_up(alone, *SHEETS[sheet])
    alone.page.goto(f"/characters/{alone.sheet}/print/")
    assert (pages(alone, "Letter"), pages(alone, "A4")) == (1, 1)
    printed = alone.page.locator("main").inner_text()
    assert printed.count("Lacquered thing") == 30
    assert printed.count("ferryman") >= 25 + 3


def test_what_no_page_could_hold_runs_on_in_full_size_type(alone):
    write(alone, " ".join(WORDS * 300))
    alone.page.goto(f"/characters/{alone.sheet}/print/")
    assert pages(alone, "A4") > 1
    assert alone.page.locator("main").inner_text().count("ferryman") == 300
    assert alone.page.evaluate("document.querySelector('main').style.length") == 0


def test_each_kind_of_item_shows_its_numbers(alone):
    for kind, fields in KINDS.items():
        alone.do(alone.sheet, "add_item", name=f"My {kind}", kind=kind, **fields)
    alone.page.goto(f"/characters/{alone.sheet}/print/")
    for cells in (
        ["My technique", "+3", "2"],
        ["My armor", "chest", "4", "6.5"],
        ["My dish × 3", "7 HEA", "0"],
        ["My favorite", "1D6 + 5 HEA", "0"],
        ["My drink", "1D4+1", "0"],
    ):
        row = alone.page.locator("tr", has_text=cells[0].partition(" ×")[0])
        expect(row.locator("td")).to_have_text(cells)
    expect(alone.page.get_by_role("columnheader", name="STR bonus")).to_be_visible()


def test_hebrew_and_arabic_keep_to_themselves_and_their_own_direction(alone):
    alone.do(alone.sheet, "add_item", name="חרב", kind="weapon", quantity=2)
    write(alone, "مرحبا بالعالم!\nIn English.")
    alone.page.goto(f"/characters/{alone.sheet}/print/")
    expect(alone.page.get_by_text("مرحبا")).to_have_css("direction", "rtl")
    expect(alone.page.get_by_text("In English.")).to_have_css("direction", "ltr")
    name = alone.page.get_by_text("חרב", exact=True)
    expect(name).to_have_css("direction", "rtl")
    cell = name.locator("..").bounding_box()
    assert name.bounding_box()["x"] - cell["x"] < 6, "the quantity has not jumped before the name"
