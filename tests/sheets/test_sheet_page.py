import re

import pytest

from sheets.actions.catalog import ON_A_CAMPAIGN, ON_A_SHEET
from tests.people import ok
from tests.sheets.forms_on_a_page import fields_in
from tests.sheets.random_play import RandomPlay
from tests.sheets.test_secrets import CAMPAIGN_PAGES, SHEET_PAGES


@pytest.fixture
def sheet(solo):
    return f"/characters/{solo.sheet}/"


def test_a_tap_answers_with_the_page_that_it_came_from(solo, sheet):
    reply = solo.tap(f"{sheet}do/damage/", on=f"{sheet}gear/", amount=7)
    assert (reply.status_code, reply["HX-Retarget"]) == (200, "#live")
    assert ">103</b> of 110" in reply.text and "Throwing range" in reply.text
    assert "<html" not in reply.text


def test_without_the_script_a_form_posts_and_redirects(solo, sheet):
    fields = fields_in(solo.page(f"{sheet}do/damage/")) | {"amount": 7}
    assert [solo.browser.post(f"{sheet}do/damage/", fields).url for _ in range(2)] == [sheet] * 2
    assert solo.see(solo.sheet)["hea"] == 103


@pytest.mark.parametrize(
    ("typed", "hea"), [("+5", 105), (" 5 ", 105), ("５", 105), ("-5", 110), ("5.5", 110)]
)
def test_damage_as_people_type_it_never_heals(solo, sheet, typed, hea):
    reply = solo.tap(f"{sheet}do/damage/", _form=1, amount=typed, aim="chest")
    assert solo.see(solo.sheet)["hea"] == hea
    assert ('id="id_amount_error"' in reply.text) == (hea == 110)


def test_a_stale_edit_form_puts_back_nothing(solo, sheet):
    opened = fields_in(solo.dialog(f"{sheet}do/edit/"))
    solo.do(solo.sheet, "damage", amount=30)
    rejected = solo.tap(f"{sheet}do/edit/", **opened | {"name": ""})
    solo.tap(f"{sheet}do/edit/", **fields_in(rejected.text) | {"name": "Akiko"})
    assert (solo.see(solo.sheet)["name"], solo.see(solo.sheet)["hea"]) == ("Akiko", 80)


@pytest.mark.parametrize(("maximum", "hea"), [(120, 60), (50, 50)])
def test_the_maximum_moves_current_health_only_to_cap_it(solo, sheet, maximum, hea):
    solo.do(solo.sheet, "damage", amount=50)
    solo.tap(
        f"{sheet}do/edit/", **fields_in(solo.dialog(f"{sheet}do/edit/")) | {"hea_max": maximum}
    )
    assert solo.see(solo.sheet)["hea"] == hea


def test_a_changed_attribute_says_why_and_until_when(solo, sheet):
    solo.do(solo.sheet, "drink", 1, 2, 3, name="Sake")
    tile = solo.page(sheet).partition('id="tile-mov"')[2].partition("</button>")[0]
    assert ">2</b> of 3" in tile and "Alcohol, 3 h" in tile


def test_a_button_that_cannot_be_used_says_why(solo, sheet):
    assert "<span>Rest</span><small>At full health</small>" in solo.page(sheet)
    solo.do(solo.sheet, "edit", hea=5, hansatsu=3)
    assert "<span>Drink</span><small>In a coma</small>" in solo.page(sheet)
    solo.do(solo.sheet, "edit", hea=110)
    assert "Sake costs 5 Hansatsu, and Akira has 3." in solo.dialog(f"{sheet}do/drink/")
    assert "At full health" in solo.dialog(f"{sheet}do/eat/")


def test_a_refusal_reaches_the_script_as_plain_words(solo, sheet):
    reply = solo.tap(f"{sheet}do/rest/")
    assert (reply.status_code, reply.text) == (409, "Akira is at full health.")


def test_an_expired_login_redirects_the_whole_page_and_says_that_nothing_was_saved(solo, sheet):
    solo.browser.logout()
    reply = solo.tap(f"{sheet}do/damage/", on=sheet, amount=1)
    assert "was not saved" in solo.page(reply["HX-Redirect"])


def test_every_stay_is_listed_and_the_one_under_way_is_a_progress_bar(solo, sheet):
    solo.do(solo.sheet, "damage", amount=5)
    solo.do(solo.sheet, "admit", 3)
    solo.do(solo.sheet, "leave_hospital")
    solo.do(solo.sheet, "admit", 1)
    solo.do_at(solo.see(solo.sheet)["campaign"], "advance", hours=12)
    page = solo.page(f"{sheet}health/")
    assert '<progress max="48" value="12"' in page and "Discharge on Day 3, 08:00" in page
    assert "6 days" in page and "Left early" in page and "Under way" in page


def test_the_chart_follows_health_over_game_time_and_forgets_what_was_undone(solo, sheet):
    table = solo.see(solo.sheet)["campaign"]
    solo.do_at(table, "advance", hours=1)
    solo.do(solo.sheet, "damage", amount=55)
    ok(solo.undo(solo.do(solo.sheet, "damage", amount=30)))
    solo.do_at(table, "advance", hours=1)
    line = re.search(r'class="line" d="([^"]*)"', solo.page(f"{sheet}health/"))[1]
    assert line == "M0 0.0H0.0V0.0H200.0V80.0H400.0V80.0H600"


def test_a_sheet_holds_ten_favorite_foods(solo):
    for number in range(9):
        solo.do(solo.sheet, "add_favorite", name=f"Food {number}", number=number)
    assert solo.attempt(solo.sheet, "add_favorite", name="One more", number=1).status_code == 409


def test_the_dead_keep_a_memorial_and_are_offered_a_new_character(solo, sheet):
    solo.do(solo.sheet, "damage", amount=200)
    solo.do(solo.sheet, "fortitude_test", 1, 6)
    page = solo.page(sheet)
    assert "In memory of Akira" in page and "Make a new character" in page
    assert 'class="bar"' not in page


def test_names_stay_text_on_every_page(party):
    name = '<b>服部 "半蔵" 🥷 {{x}}'
    party.ann.do(party.akira, "edit", name=name, group=name)
    for action in ("add_item", "add_effect"):
        party.ann.do(party.akira, action, name=name)
    party.ann.do(party.akira, "add_favorite", name=name, number=1)
    party.run("rename", name=name)
    paths = [
        f"/characters/{party.akira}/{page}" for page in (*SHEET_PAGES[:-2], "do/eat/", "do/edit/")
    ]
    for path in ["/", *paths, *(f"/campaigns/{party.id}/{page}" for page in CAMPAIGN_PAGES[:-1])]:
        page = party.ann.page(path)
        assert "&lt;b&gt;服部" in page and "<b>服部" not in page, path


def test_pages_carry_a_strict_policy_and_need_nothing_inline(solo, sheet):
    response = solo.browser.get(sheet)
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]
    assert response["Cache-Control"] == "no-store"
    assert not re.search(r" style=|<style|<script>| on\w+=|hx-on", response.text)


def test_every_link_into_the_rules_has_its_section(solo):
    anchors = set(re.findall(r'<h2 id="([\w-]+)"', solo.page("/rules/")))
    linked = {action.rules_anchor for action in (*ON_A_SHEET.values(), *ON_A_CAMPAIGN.values())}
    assert linked - {""} <= anchors
    assert 'class="ruling"' in solo.page("/rules/")


@pytest.mark.parametrize("seed", range(3))
def test_every_page_and_dialog_draws_in_whatever_state_play_reaches(party, monkeypatch, seed):
    characters = [party.akira, party.benkei, party.npc()]
    game = RandomPlay(seed, monkeypatch, party.gm, party.id, characters)
    for _ in range(25):
        for _ in range(6):
            game.step()
        pick = game.random.choice
        sheet, table = f"/characters/{pick(characters)}/", f"/campaigns/{party.id}/"
        for path in (
            sheet,
            table,
            sheet + pick([*SHEET_PAGES, "do/"]),
            table + pick([*CAMPAIGN_PAGES, "do/", "print/"]),
            f"{sheet}do/{pick(['drink', 'eat', 'admit', pick(list(ON_A_SHEET))])}/",
            f"{table}do/{pick(['advance', 'attack', pick(list(ON_A_CAMPAIGN))])}/",
        ):
            status = pick([party.gm, party.ann]).browser.get(path).status_code
            assert status in (200, 403, 409), path
