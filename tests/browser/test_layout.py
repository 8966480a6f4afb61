import re
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.crowd import crowd

SIDEWAYS = "document.documentElement.scrollWidth > document.documentElement.clientWidth"


def test_long_names_and_a_narrow_or_zoomed_screen_scroll_nothing_sideways(unwatched):
    name, page = "W" * 80, unwatched.gm.page
    paths = crowd(unwatched, name)
    unwatched.run("rename", name=name)
    found = []
    for path in paths:
        page.goto(path)
        # The second is a laptop at 200%, and the first is as narrow as WCAG asks.
        for width, height in ((320, 640), (640, 360), (1280, 720)):
            page.set_viewport_size({"width": width, "height": height})
            found += [(path, width)] * page.evaluate(SIDEWAYS)
    assert found == []


def test_the_phones_first_screen_holds_health_attributes_money_and_the_bar(unwatched):
    crowd(unwatched, "服部 半蔵 🥷")
    ann = unwatched.ann
    ann.page.set_viewport_size({"width": 390, "height": 664})  # less the browser's own bars
    ann.open(f"/characters/{unwatched.akira}/gear/")
    expect(ann.page.locator("h1")).to_have_text("服部 半蔵 🥷")
    bar = ann.page.locator(".bar")
    expect(bar).to_be_in_viewport(ratio=1)
    purse = ann.page.locator(".purse").bounding_box()
    assert purse["y"] + purse["height"] <= bar.bounding_box()["y"]


def test_six_cards_fit_on_a_laptop(table):
    for number in range(5):
        sheet = table.add(f"Ronin {number}")
        table.gm.do(sheet, "drink", name="Sake", dice=[1, 1, 3])
        table.gm.do(sheet, "damage", amount=105)
    cards = table.gm.page.locator(".card")
    expect(cards.filter(has_text="Coma")).to_have_count(5)
    expect(cards.last).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_sheet_a_blank_and_the_party_each_print_on_one_page(unwatched, paper):
    printed = [path for path in crowd(unwatched) if path.endswith(("print/", "blank/"))]
    assert len(printed) == 3
    for path in printed:
        unwatched.gm.page.goto(path)
        assert len(re.findall(rb"/Type\s*/Page\b", unwatched.gm.page.pdf(format=paper))) == 1, path


@pytest.mark.parametrize("tab", ["", "print/"])
def test_printing_in_the_dark_theme_is_black_on_white(alone, tab):
    alone.page.goto(f"/characters/{alone.sheet}/{tab}")
    alone.page.emulate_media(media="print", color_scheme="dark")
    expect(alone.page.locator("body")).to_have_css("color", "rgb(0, 0, 0)")
    expect(alone.page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_a_session_started_far_down_the_board_opens_on_its_recap(table):
    table.run("start_session")
    table.run("end_session")
    table.gm.resize(390, 400)
    table.gm.tap("Start a session", "Start it")
    expect(table.gm.page.locator(".previously .recap")).to_be_in_viewport(ratio=1)


def test_an_invite_expires_by_the_readers_own_clock(guest):
    gm = guest(timezone_id="Asia/Tokyo", locale="en-GB")
    gm.open(f"/campaigns/{gm.api('campaigns', {'name': 'Edo'})['id']}/people/")
    gm.tap("New link")
    shown = gm.page.locator(".invite time")
    expiry = datetime.fromisoformat(shown.get_attribute("datetime")) + timedelta(hours=9)
    expect(shown).to_contain_text(f"{expiry:%H:%M}")
