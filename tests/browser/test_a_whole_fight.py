"""From a pasted stat block to the loot, with a GM, two phones and the table view."""

from playwright.sync_api import expect

from tests.browser.screens import LAPTOP

CLASSROOM = {"width": 1366, "height": 768}


def in_view(page, selector):
    boxes = [one.bounding_box() for one in page.locator(selector).all()]
    height = page.viewport_size["height"]
    return bool(boxes) and all(
        box["y"] >= 0 and box["y"] + box["height"] <= height for box in boxes
    )


def test_from_a_paste_to_the_loot(table):
    gm, ann, ben = table.gm, table.ann, table.seat("Benkei")
    for one in (ann, ben):  # so that every blow lands
        one.do(one.sheet, "edit", base={"def": 0, "str": 7})
    gm.open("/bestiary/")
    gm.tap("Paste", exact=False)
    gm.dialog.locator("textarea").fill("Bandit 20/3/1/2/2/0/3/2/1, Club 4")
    gm.press(gm.dialog.locator(".submit .primary").click)
    with gm.page.expect_navigation():
        gm.dialog.locator(".submit .primary").click()

    gm.open(f"/campaigns/{table.id}/")
    screen = gm.page.context.new_page()
    screen.set_viewport_size(LAPTOP)
    screen.goto(f"/campaigns/{table.id}/table/")
    gm.page.bring_to_front()
    gm.page.get_by_text("Encounters").click()
    gm.tap("Plan an encounter")
    gm.fill(name="At the ford")
    gm.page.locator("[name=creatures-0-name]").select_option("Bandit")
    gm.tap("Save")
    gm.tap("Start At the ford")  # the second tap, after unfolding
    fighters = {one["name"]: one["id"] for one in gm.api(f"campaigns/{table.id}")["characters"]}
    gm.do(fighters["Bandit"], "gain", amount=17)

    def until_the_turn_of(name):
        while gm.api(f"campaigns/{table.id}")["fight"]["current"] != fighters[name]:
            table.run("end_turn")
        expect(gm.page.locator(".banner")).to_contain_text(f"{name}’s turn")

    until_the_turn_of("Bandit")
    gm.tap("Attack")
    gm.dialog.get_by_label("Benkei (110 HEA, 0 Reactions)").check()
    gm.tap("All attacks (2)")
    for page in (ann.page, ben.page):
        page.mouse.wheel(0, 600)
        expect(page.locator(".banner")).to_contain_text("Bandit hits Benkei with 2 of 2 attacks")
        assert in_view(page, ".banner")
    expect(screen.locator(".outcomes")).to_contain_text("Bandit hits Benkei")

    until_the_turn_of("Akira")
    ann.tap("Attack", "Roll the attack")
    ann.tap("Again", exact=False)
    expect(ben.page.locator(".banner")).to_contain_text("Bandit falls into a coma.")
    expect(screen.locator(".order")).to_contain_text("Coma")
    expect(screen.locator(".order")).not_to_contain_text("/20")

    gm.press(gm.page.locator(".banner .primary", has_text="End the fight").click)
    gm.dialog.get_by_label("1 × Club").select_option(label="Akira")
    gm.tap("End the fight")
    expect(ann.result).to_contain_text("Gets 1 × Club from Bandit.")
    expect(ann.page.locator("#hansatsu")).to_have_text("59")
    expect(ben.page.locator("#hansatsu")).to_have_text("58")
    expect(gm.page.locator("#archived")).to_contain_text("Archived (1)")
    expect(screen.locator(".order")).to_have_count(0)


def test_twelve_combatants_fit_a_laptop_and_conditions_are_given_and_ended_there(table):
    gm = table.gm
    party = [table.akira, *(table.add(f"Minamoto no Yoshitsune {n}") for n in "ABCD")]
    table.run("add_npcs", name="Soldier of the Eastern Gate", hea_max=40, count=7)
    everyone = [one["id"] for one in gm.api(f"campaigns/{table.id}")["characters"]]
    table.run("start_fight", characters=everyone, dice=list(range(12, 0, -1)))
    table.run("attack", target=everyone[-1], action_modifier=9)
    gm.do(party[1], "drink", name="Sake", dice=[1, 4, 2])
    gm.resize(**CLASSROOM)
    expect(gm.page.locator(".order > li")).to_have_count(12)

    gm.tap("An effect for Akira")
    gm.fill(rounds=2)
    gm.tap("Stunned", exact=False)
    expect(table.card(table.akira)).to_contain_text("Stunned 2 rounds")
    assert in_view(gm.page, ".order > li, .banner, #result, .outcomes li, .lesser")
    gm.tap("End Stunned", exact=False)
    expect(table.card(table.akira)).not_to_contain_text("Stunned")


def test_a_crowded_fight_opens_in_view_and_so_do_its_odds_and_the_party_after_it(table):
    gm = table.gm
    table.run("add_npcs", name="Soldier", hea_max=40, count=11, hidden=False)
    expect(gm.page.locator(".card")).to_have_count(12)
    gm.tap("Fight")
    gm.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    gm.tap("Roll for control")
    expect(gm.page.locator(".order > li").first).to_be_in_viewport(ratio=1)
    expect(gm.page.locator(".banner .primary")).to_have_text("Attack")
    gm.tap("Attack")
    expect(gm.dialog.get_by_text("to hit")).to_be_in_viewport(ratio=1)
    gm.page.keyboard.press("Escape")
    gm.tap("End the fight", "End the fight")
    expect(table.card(table.akira)).to_be_in_viewport(ratio=1)


def test_the_keyboard_alone_runs_a_round_with_a_fortitude_test(table):
    gm, keys = table.gm, table.gm.page.keyboard
    gm.do(table.akira, "edit", hea=16, base={"def": 0})
    oni = table.add(
        "Oni",
        npc=True,
        base={
            **dict.fromkeys(("car", "phb", "mov", "awa", "ste"), 1),
            "def": 0,
            "sta": 3,
            "str": 4,
        },
    )
    table.run("start_fight", characters=[table.akira, oni], dice=[12, 1])
    gm.button("End turn").focus()
    gm.press(lambda: keys.press("e"))
    gm.press(lambda: keys.press("a"))
    gm.press(lambda: keys.press("Enter"))
    gm.do(oni, "edit", base={"str": 40})
    expect(gm.result).to_contain_text("Corrected")
    gm.press(lambda: keys.press("g"))
    expect(gm.page.locator(".banner")).to_contain_text("Akira is dying")
    gm.press(lambda: keys.press("f"))
    expect(gm.result).to_contain_text("Fortitude")
    gm.press(lambda: keys.press("e"))
    expect(gm.page.locator(".banner")).to_contain_text("Round 2")
