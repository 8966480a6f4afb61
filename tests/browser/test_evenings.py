"""Whole evenings, played on the screen with no reload."""

import re

from playwright.sync_api import expect

from tests.browser.screens import LAPTOP
from tests.people import BASE, PASSWORD
from tests.server import Server


def sign_up(person, name):
    person.fill(username=name, password1=PASSWORD, password2=PASSWORD)
    person.page.get_by_role("button", name="Make my account").click()
    person.settle()


def type_in_a_sheet(person, name):
    person.tap("Type in a paper sheet", exact=False)
    person.fill(name=name, hea_max=110, hansatsu=50, **{f"base_{k}": v for k, v in BASE.items()})
    person.tap("Save the sheet")
    person.settle()


def test_from_the_first_start_through_sake_a_coma_and_hospital(guest, tmp_path):
    with Server(tmp_path) as fresh:
        mika = guest(signed_in=False, server=fresh)
        mika.open(re.search(r"http\S+/link/\S+", fresh.output)[0])
        sign_up(mika, "mika")
        mika.page.get_by_role("link", name="Make a character").click()
        type_in_a_sheet(mika, "Akira")
        mika.use_own_dice()

        mika.drink("Sake", 1, 1, 3)
        expect(mika.page.locator("#tile-mov")).to_contain_text("Alcohol, 3 h")
        mika.drink("Sake", 1, 1, 2)
        mika.drink("Sake", 1, 1, 4, 7)
        expect(mika.result).to_contain_text("Passes out for 7 hours.")
        mika.tap("+4 h: Akira sobers up", "+3 h: Akira wakes")
        expect(mika.badges).to_have_text("Well")

        mika.hurt(105)
        expect(mika.badges).to_contain_text("Coma")
        mika.tap("Hospital", "Go to hospital", 1)
        expect(mika.page.locator(".stay")).to_contain_text("Discharge on Day 3, 15:00")
        mika.tap("+1 day", "+1 d: Akira leaves hospital")
        expect(mika.hea).to_have_text("110")
        mika.tap("Undo")
        expect(mika.hea).to_have_text("7")
        expect(mika.badges).to_contain_text("In hospital")
        assert mika.loads == 0


def test_from_the_invite_through_a_night_of_drinking_and_a_cold_march_to_downtime(guest):
    gm = guest(viewport=LAPTOP)
    gm.open("/")
    gm.tap("Found a campaign", exact=False)
    gm.fill(name="The Road to Edo")
    gm.tap("Found it")
    gm.settle()
    gm.tap("Invite players")
    link = gm.page.locator(".secret").inner_text()
    gm.press(gm.page.get_by_role("link", name="Board").click)
    gm.settle()

    ann, ben = guest(signed_in=False), guest(signed_in=False)
    for player, account, name in ((ann, "ann", "Akira"), (ben, "ben", "Benkei")):
        player.open(link)
        sign_up(player, account)
        type_in_a_sheet(player, name)
    akira = gm.page.locator(".card", has_text="Akira")
    ann.use_own_dice()
    ben.press(ben.page.get_by_role("link", name="Party").click)

    ann.drink("Sake", 1, 1, 3)
    expect(akira).to_contain_text("Tipsy 3 h")
    expect(ben.page.locator(".card", has_text="Akira")).to_contain_text("Tipsy")
    gm.tap("For several", "Drink")
    gm.dialog.get_by_label("Drink", exact=True).select_option("Matcha")
    gm.tap("Drink")
    expect(ben.page.locator("#hansatsu")).to_have_text("45")
    gm.tap("+8 hours", "Cold")
    expect(ann.badges).to_have_text("WellExposed")

    campaign = int(gm.page.url.split("/")[4])
    gm.run(campaign, "advance", hours=8, dice=[2, 1, 4, 13, 3])
    expect(ann.badges).to_contain_text("Frostbite")
    expect(gm.result).to_contain_text("The clock stopped early")
    ann.tap("Hospital", "Go to hospital", 2)
    expect(ann.page.get_by_text("Waiting on the clock")).to_be_visible()

    gm.tap("Grant downtime")
    gm.fill(hours=168)
    gm.tap("Grant downtime")
    ann.tap("Stay until the discharge", exact=False)
    expect(ann.hea).to_have_text("110")
    expect(akira).to_contain_text("3 d of downtime left")
    expect(ben.page.locator(".card", has_text="Akira")).to_contain_text("Well")
    assert [one.loads for one in (gm, ann, ben)] == [0, 0, 0]


def test_a_fight_of_three_against_two_across_two_screens(table):
    gm, ann = table.gm, table.ann
    for name in ("Benkei", "Chiyo"):
        table.add(name)
    ann.do(table.akira, "add_item", name="Katana", kind="weapon", attack_points=16)
    gm.page.request.post("/dice/", form={"own": "true"}, headers=csrf(gm))
    gm.tap("Add NPCs")
    gm.fill(name="Bandit", hea_max=30, count=2)
    gm.tap("Add", "Fight")
    expect(ann.page.get_by_text("Bandit")).to_have_count(0)
    for number in (1, 2):
        gm.dialog.get_by_label(f"Bandit {number} (hidden)").check()
    gm.tap("Roll for control", 9, 3, 2, 12, 5)

    expect(ann.page.locator(".banner b")).to_have_text("Bandit 1’s turn")
    gm.tap("Attack", "Roll the attack", 6, 1)
    expect(ann.hea).to_have_text("108")
    gm.tap("End turn")

    expect(ann.page.locator("#your-turn")).to_be_in_viewport()
    ann.tap("Attack")
    expect(ann.dialog).to_contain_text("50% to hit (1 in 2, if it reacts), for 20 damage")
    # The app would roll the bandit's dice for a player, so the GM types this blow.
    ann.page.keyboard.press("Escape")
    gm.tap("Attack", "Roll the attack", 5, 2, 4)
    expect(gm.page.locator(".order li", has_text="Bandit 1")).to_contain_text("Knocked out 4 h")
    gm.tap("Attack", "Roll the attack", 1, 6)
    expect(gm.page.locator(".banner b")).to_have_text("Bandit 2’s turn")
    expect(ann.page.locator("#your-turn")).to_have_count(0)

    gm.tap("Attack", "Roll the attack", 1, 6, 1)
    expect(gm.result).to_contain_text("A missed first attack ends the turn")
    expect(ann.page.locator(".order .name b")).to_have_text(
        ["Bandit 1", "Akira", "Benkei", "Chiyo", "Bandit 2"]
    )
    gm.tap("End the fight", "End the fight")
    expect(ann.result).to_contain_text("Took 2 damage.")
    expect(gm.result).to_contain_text("Dealt 20")
    assert (gm.loads, ann.loads) == (0, 0)


def csrf(person):
    cookies = {cookie["name"]: cookie["value"] for cookie in person.page.context.cookies()}
    return {"X-CSRFToken": cookies["csrftoken"]}


def test_a_gm_runs_a_round_of_eight_from_the_keyboard(table):
    gm, keys = table.gm, table.gm.page.keyboard
    one_attack = {"base": BASE | {"sta": 1}}
    sheets = [table.akira, *(table.add(f"Bandit {n}", npc=True, **one_attack) for n in range(7))]
    table.run("start_fight", characters=sheets, dice=[12, 11, 10, 9, 8, 7, 6, 5])
    expect(gm.page.locator(".banner b")).to_have_text("Akira’s turn")
    for _ in range(60):
        keys.press("Tab")
        if gm.page.locator(".key-a:focus").count():
            break

    gm.press(lambda: keys.press("e"))
    for _ in range(7):
        expect(gm.page.locator("#fight")).to_have_text("Fight, round 1")
        gm.press(lambda: keys.press("a"))
        keys.press("ArrowDown")
        gm.press(lambda: keys.press("Enter"))
        expect(gm.page.locator(".key-a")).to_be_focused()
    expect(gm.page.locator("#fight")).to_have_text("Fight, round 2")
