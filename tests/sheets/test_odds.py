from fractions import Fraction

from sheets.pages.presenting.environment import percent
from tests.people import ok


def test_each_drink_shows_its_chance_and_warns_of_the_cup_that_could_knock_out(solo):
    path = f"/characters/{solo.sheet}/do/drink/"
    assert "to take hold</small><small>10 times in 13" in solo.dialog(path)
    assert "Could knock you out" not in solo.dialog(path)
    solo.do(solo.sheet, "edit", base={"awa": 1})
    assert solo.dialog(path).count("Could knock you out") == 8


def test_the_odds_follow_the_house_rules(solo):
    solo.do_at(solo.see(solo.sheet)["campaign"], "house_rules", ties="player")
    sake = ok(solo.get(f"characters/{solo.sheet}/odds"))["drinks"][0]
    assert (sake["name"], sake["odds"]) == ("Sake", {"takes_hold": "5/8", "knocks_out": "0"})


def test_recovery_is_shown_side_by_side_after_the_cap(solo):
    solo.do(solo.sheet, "damage", amount=8)
    ways = ok(solo.get(f"characters/{solo.sheet}/odds"))["recovery"]
    assert (ways["food"]["name"], ways["food"]["price"]) == ("Grilled fish", 3)
    assert ways["favorite"]["odds"] == {"low": 6, "high": 8, "average": "15/2"}
    assert ways["rest"]["odds"] == {"low": 2, "high": 8, "average": "13/2"}
    assert ways["hospital"]["odds"]["days"] == {"low": 2, "high": 24, "average": "13"}
    assert "2–8<small>average 6.5" in solo.dialog(f"/characters/{solo.sheet}/do/admit/")


def test_one_in_a_coma_is_told_when_they_would_come_round(solo):
    solo.do(solo.sheet, "damage", amount=104)
    assert "2 days 1 hour to 2 days 12 hours" in solo.page(f"/characters/{solo.sheet}/health/")


def test_the_gm_sees_the_chance_of_collapse_before_passing_hours(party):
    party.run("weather", weather="cold")
    party.gm.do(party.benkei, "shelter", sheltered=True)
    akira, benkei = ok(party.gm.get(f"campaigns/{party.id}/odds/collapse"))["characters"]
    assert (akira["by_hour"][:3], len(akira["by_hour"])) == (["0", "1/4", "3/8"], 72)
    assert set(benkei["by_hour"]) == {"0"}
    dialog = party.gm.dialog(f"/campaigns/{party.id}/do/advance/", hours=2)
    assert "Akira</th><td>0%</td><td>25%</td>" in dialog


def test_a_percentage_is_never_certain_unless_the_thing_is():
    chances = (0, Fraction(1, 1000), Fraction(999, 1000), 1)
    assert [percent(Fraction(chance)) for chance in chances] == ["0%", "<1%", ">99%", "100%"]
