"""An open page is refetched only when its channel moves on, and is never left out of date."""

import pytest

from sheets.access.channels import Channel
from sheets.models import Campaign, Character
from tests.people import ok
from tests.sheets.random_play import RandomPlay
from tests.sheets.visiting import SHEET_TABS


def fetch(person, path):
    response = person.browser.get(path, HTTP_HX_REQUEST="true")
    return response.get("X-Revision"), response.text


def what_its_socket_says(stamp):
    channel = Channel.read(stamp.split()[0])
    counts = Campaign.objects.values_list("gm_revision", "revision", "sheets_revision")
    sheet = Character.objects.filter(pk=channel.character_id).values_list("revision", flat=True)
    return f"{channel} {channel.number(*counts.get(pk=channel.campaign_id), sheet.first())}"


def errands(party, ghost):
    return [
        lambda: party.ann.attempt(party.akira, "note", text="Owes Ben"),
        lambda: party.gm.attempt(party.akira, "note", kind="gm", text="Is the heir"),
        lambda: party.gm.attempt_at(party.id, "rename", name="The Road Home"),
        lambda: party.gm.attempt_at(party.id, "add_npcs", name="Rat", hea_max=20, hidden=False),
        lambda: party.gm.attempt(ghost, "copy"),
        lambda: party.stranger.post(f"invites/{party.code}/accept"),
        lambda: party.ann.attempt(party.akira, "give_money", to=party.benkei, amount=1),
        lambda: party.ben.attempt(party.benkei, "damage", amount=1),
        lambda: party.gm.attempt_at(party.id, "set_gm", member=party.ben.id),
    ]


@pytest.mark.parametrize("seed", range(3))
def test_after_any_action_every_open_page_equals_a_fresh_load(party, monkeypatch, seed):
    npc, ghost = party.npc(), party.npc("Ghost", hidden=True)
    game = RandomPlay(
        seed, monkeypatch, party.gm, party.id, [party.akira, party.benkei, npc, ghost]
    )
    sheet, board = f"/characters/{party.akira}/", f"/campaigns/{party.id}/"
    screens = [(party.ann, sheet + tab) for tab in ("", *SHEET_TABS[1 + seed :: 3])]
    screens += [(party.ann, board + ("", "journal/", "people/")[seed]), (party.gm, board)]
    screens += [(party.gm, sheet + "story/"), (party.ben, f"/characters/{npc}/")]
    shown, spared, later = {screen: fetch(*screen) for screen in screens}, 0, errands(party, ghost)
    for step in range(54):
        reply = later.pop(0)() if step % 6 == 5 else game.step()
        if step % 4 == 0 and (entry := reply.json().get("entry")):
            party.gm.undo({"entry": entry})
        for screen, (stamp, html) in shown.items():
            shown[screen] = fetch(*screen)
            if what_its_socket_says(stamp) == stamp:
                assert shown[screen] == (stamp, html), (screen[1], reply.text[-400:])
                spared += reply.status_code == 200
    assert spared > 15


def test_a_teammates_action_is_no_news_to_a_sheet(party):
    stamp, _ = fetch(party.ann, f"/characters/{party.akira}/")
    party.ben.do(party.benkei, "drink", name="Sake")
    assert what_its_socket_says(stamp) == stamp
    party.run("advance", hours=1)
    assert what_its_socket_says(stamp) != stamp


def test_no_channel_of_a_players_tells_of_a_hidden_npc(party, jpeg):
    stamps = [
        fetch(party.ann, path)[0]
        for path in (f"/characters/{party.akira}/", f"/campaigns/{party.id}/")
    ]
    gms, _ = fetch(party.gm, f"/campaigns/{party.id}/")
    ghost = party.npc("Ghost", hidden=True)
    party.run("add_npcs", name="Rat", hea_max=20, count=2)
    ok(party.gm.undo(party.gm.do(ghost, "damage", amount=5)))
    party.run("heal", amount=1, characters=[ghost])
    party.gm.do(ghost, "note", kind="gm", text="Waits in the well")
    party.run("note", text="The well is haunted")
    ok(party.gm.post(f"characters/{ghost}/portrait/upload", jpeg()))
    party.gm.do(ghost, "copy")
    party.gm.do(ghost, "delete")
    assert [what_its_socket_says(stamp) for stamp in stamps] == stamps
    assert what_its_socket_says(gms) != gms


@pytest.mark.parametrize("ending", ["drink", "undone drink", "delete", "leave"])
def test_a_sheet_hears_when_a_teammate_takes_its_undo_away_or_gives_it_back(party, ending):
    party.ann.do(party.akira, "give_money", to=party.benkei, amount=1)
    drink = ending == "undone drink" and party.ben.do(party.benkei, "drink", name="Sake")
    stamp, before = fetch(party.ann, f"/characters/{party.akira}/")
    assert Channel.read(stamp.split()[0]).character_id == party.akira
    {
        "drink": lambda: party.ben.do(party.benkei, "drink", name="Sake"),
        "undone drink": lambda: ok(party.ben.undo(drink)),
        "delete": lambda: party.ben.do(party.benkei, "delete"),
        "leave": lambda: ok(party.ben.attempt_at(party.id, "leave")),
    }[ending]()
    assert what_its_socket_says(stamp) != stamp
    stamp, after = fetch(party.ann, f"/characters/{party.akira}/")
    assert ("/undo/" in before, "/undo/" in after) == (not drink, bool(drink))


def test_it_hears_nothing_of_what_that_teammate_does_after(party):
    party.ann.do(party.akira, "give_money", to=party.benkei, amount=1)
    party.ben.do(party.benkei, "damage", amount=1)
    stamp, _ = fetch(party.ann, f"/characters/{party.akira}/")
    party.ben.do(party.benkei, "damage", amount=1)
    assert what_its_socket_says(stamp) == stamp
