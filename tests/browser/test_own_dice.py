"""Three people, each with their own dice."""

import pytest
from playwright.sync_api import expect


def gives(person, reason, face):
    asked = person.page.locator("#your-die")
    expect(asked).to_contain_text(reason)
    person.press(asked.get_by_role("button", name=str(face), exact=True).click)


@pytest.fixture
def three(table, site):
    table.ben = table.seat("Benkei")
    for player in (table.ann, table.ben):
        player.use_own_dice()
    table.gm.tap("Roll", "I roll my own dice")
    site.wait_for_presence(table.id, table.gm, table.ann, table.ben)
    return table


def test_a_round_of_drinks_and_an_attack(three):
    gm, ann, ben = three.gm, three.ann, three.ben
    ben.tap("Hurt")
    ben.fill(amount=17)
    gm.tap("For several", "Drink", "Drink")
    expect(gm.page.locator(".awaited")).to_contain_text("Waiting for Akira and Benkei")
    expect(ben.notice).to_contain_text("A die is wanted of you")
    expect(ben.dialog.locator("[name=amount]")).to_have_value("17")
    ben.page.keyboard.press("Escape")

    gives(ben, "Tolerance", 1)
    ann.page.reload()
    gives(ann, "A round of Sake", 4)
    gives(gm, "For Akira", 1)
    gives(gm, "For Benkei", 2)
    gives(gm, "Hours it lasts", 3)
    expect(ben.badges).to_contain_text("Tipsy 3 h")
    expect(ann.result).to_contain_text("Rolled 4, the GM 1 + 1: no effect.")

    bandit = three.add("Bandit", npc=True)
    three.run("start_fight", characters=[three.akira, bandit], dice=[1, 12])
    gm.tap("Attack", "Roll the attack", 5)
    ann.open(f"/characters/{three.akira}/gear/")
    gives(ann, "An attack by Bandit", 2)
    expect(ann.hea).to_have_text("106")
    expect(gm.result).to_contain_text("Action 5 against Reaction 2")
    expect(gm.page.locator(".awaited")).to_have_count(0)


def test_a_test_is_called_in_two_taps_and_answered_in_one(three):
    three.gm.tap("Call for a test", "AWA")
    gives(three.ann, "AWA test", 2)
    three.gm.tap("Roll the rest")
    expect(three.gm.result).to_contain_text("Total 5: 2 + AWA 3.")


def test_a_player_whose_page_is_closed_is_not_waited_for(three, site):
    three.ben.page.close()
    site.wait_for_presence(three.id, three.gm, three.ann)
    three.gm.tap("Roll", "I roll my own dice", "Call for a test", "AWA")
    expect(three.gm.page.locator(".awaited")).to_contain_text("Waiting for Akira")
    three.ann.tap("Roll")
    expect(three.gm.result).to_contain_text("Benkei")


def test_a_plain_roll(alone):
    alone.tap("More", "Roll", "D20")
    expect(alone.result).to_contain_text("on 1D20.")


def test_one_tap_on_a_die_keeps_the_secret_that_was_ticked(table):
    table.gm.tap("Roll")
    table.gm.dialog.get_by_label("Secret").check()
    table.gm.tap("D20")
    expect(table.gm.result).to_contain_text("In secret.")


def test_a_banner_beside_the_result_does_not_bring_up_a_second_copy(three):
    three.gm.tap("Call for a test", "AWA", "+1 hour")
    expect(three.gm.page.locator(".awaited")).to_be_visible()
    expect(three.gm.result.get_by_role("button", name="Undo")).to_be_visible()
    assert three.gm.page.locator("#toast").is_hidden()


def test_the_gm_rolls_for_one_of_several(three):
    three.gm.tap("Call for a test", "AWA", "Roll for Benkei")
    expect(three.ben.page.locator("#your-die")).to_have_count(0)
    expect(three.ann.page.locator("#your-die")).to_be_visible()
