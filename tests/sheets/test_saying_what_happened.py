"""The outcome comes first, names are told apart, and nobody lands on a page that is gone."""

import re

import pytest

from tests.people import ok


def test_the_outcome_comes_before_the_dice(party):
    party.run("damage", amount=500, characters=[party.akira, party.benkei])
    page = party.gm.page(f"/campaigns/{party.id}/")
    assert page.index("Akira and Benkei are dying.") < page.index("Takes 500 damage")


def test_a_name_from_right_to_left_is_isolated_in_a_sentence(party):
    party.ann.do(party.akira, "edit", name="שלום\u202e")
    party.ben.do(party.benkei, "give_money", to=party.akira, amount=5)
    assert "handed to \u2068שלום\u2069.<" in party.gm.page(f"/campaigns/{party.id}/")


def test_campaigns_are_listed_as_people_sort(solo):
    for name in ("Season 10", "Zeta", "Season 2", "alpha"):
        ok(solo.post("campaigns", {"name": name}))
    dialog = solo.dialog(f"/characters/{solo.sheet}/do/move/")
    assert re.findall("Season \\d+|Zeta|alpha", dialog) == [
        "alpha",
        "Season 2",
        "Season 10",
        "Zeta",
    ]


def test_namesakes_are_told_apart(party):
    party.ben.do(party.benkei, "edit", name="Akira")
    party.npc("Akira"), party.npc("Akira")
    for path in ("do/start_fight/", "do/damage/", "journal/"):
        shown = party.gm.dialog(f"/campaigns/{party.id}/{path}")
        for label in ("played by ann", "played by ben", "an NPC (1)", "an NPC (2)"):
            assert f"Akira, {label}" in shown


@pytest.mark.parametrize(
    ("who", "page", "action", "news"),
    [
        ("ann", "/characters/{akira}/", "delete", "Akira is deleted."),
        ("ann", "/campaigns/{id}/", "leave", "You have left The Road to Edo."),
        ("gm", "/campaigns/{id}/", "delete", "The Road to Edo is deleted."),
    ],
)
@pytest.mark.parametrize("script", [True, False])
def test_deleting_or_leaving_ends_at_home_with_a_line(party, who, page, action, news, script):
    person, page = getattr(party, who), page.format(**vars(party))
    if script:
        assert person.tap(f"{page}do/{action}/", on=page)["HX-Redirect"] == "/"
    else:
        assert person.browser.post(f"{page}do/{action}/").url == "/"
    assert news in person.page("/")
    assert news not in person.page("/")


def test_a_removed_players_open_board_goes_home_and_says_why(party):
    party.run("remove_member", member=party.ann.id)
    headers = {"HX-Request": "true", "HX-Trigger": "live"}
    assert party.ann.browser.get(f"/campaigns/{party.id}/", headers=headers)["HX-Redirect"] == "/"
    assert "or you were removed" in party.ann.page("/")


def test_grave_taps_say_who_and_what_first(party):
    party.ann.do(party.akira, "add_item", name="Rope")
    party.run("start_fight", 12, 1, characters=[party.akira, party.benkei])
    board, sheet = f"/campaigns/{party.id}/do", f"/characters/{party.akira}/do"
    for path, heading in (
        (f"{sheet}/leave_fight/", "Akira leaves the fight"),
        (f"{sheet}/hand_over/", "Hand Akira over"),
        (f"{sheet}/give_item/?name=Rope", "Hand over Rope"),
        (f"{board}/set_gm/?member={party.ann.id}&gm=true", "Make ann a GM"),
        (f"{board}/remove_member/?member={party.ann.id}", "Remove ann"),
    ):
        assert heading in party.gm.dialog(path)
    assert f'hx-get="{sheet}/leave_fight/"' in party.ann.page(f"/characters/{party.akira}/")


def test_a_change_of_role_is_journalled(party):
    party.run("set_gm", member=party.ann.id)
    assert "ann is now a GM." in party.ben.page(f"/campaigns/{party.id}/journal/")
