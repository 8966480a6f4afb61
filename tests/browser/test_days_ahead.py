"""The taps that days on the road and a week between games take."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def road(table):
    table.run("house_rules", rest_wait=8)
    table.ann.do(table.akira, "edit", base={"sta": 30})
    table.ann.do(table.akira, "damage", amount=30)
    table.run("stock_up", name="Onigiri", days=6)
    table.run("market", market=False)
    table.run("weather", weather="cold")
    expect(table.card(table.akira)).to_contain_text("Exposed")
    return table


def test_a_camp_is_two_taps(road):
    road.gm.tap("Camp", "Make camp")
    expect(road.ann.result).to_contain_text("Eats Onigiri. Rests.")
    expect(road.gm.page.locator(".now")).to_contain_text("Day 2, 06:00")


def test_a_three_day_march_is_three_taps_and_its_figures_follow_the_form(road):
    road.gm.tap("Journey")
    road.gm.page.keyboard.type("7")
    expect(road.gm.dialog).to_contain_text("Out on day 7")
    road.gm.fill(days=3)
    expect(road.gm.dialog).to_contain_text("Until Day 4, 08:00")
    road.gm.tap("Set out")
    expect(road.ann.result).to_contain_text("Day 1: Eats Onigiri. Rests.")
    expect(road.gm.page.locator(".now")).to_contain_text("Day 4, 08:00")


def test_a_journeys_forecast_leads_to_stocking_up(road):
    road.run("market", market=True)
    road.gm.tap("Journey")
    road.gm.fill(days=9)
    road.gm.tap("Stock up for 9 days", "Stock up")
    expect(road.gm.result).to_contain_text("Buys 3 × Onigiri")


def test_food_from_the_pack_is_two_taps_for_one_and_three_for_all(road):
    road.ann.tap("Eat")
    road.ann.tap("Onigiri", exact=False)
    expect(road.ann.hea).to_have_text("83")
    road.add("Benkei")
    road.gm.tap("For several", "Eat")
    road.gm.tap("From their own packs", exact=False)
    expect(road.ann.hea).to_have_text("86")


def test_from_hurt_to_healed_in_downtime_is_one_tap(road):
    road.run("grant_downtime", hours=168)
    road.ann.tap("Rest until healed", exact=False)
    expect(road.ann.hea).to_have_text("110")
