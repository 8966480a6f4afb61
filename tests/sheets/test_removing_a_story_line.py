"""A GM can take another's line out of the story."""

import json

from tests.sheets.visiting import soup


def test_a_gm_is_offered_to_remove_a_players_line_of_story(party):
    entry = party.ann.do_at(party.id, "story", text="Ben smells")["entry"]["id"]

    def offered(person):
        return soup(person.dialog(f"/journal/{entry}/")).select("[hx-post$='/edit_story/']")

    assert offered(party.ben) == offered(party.ann) == []
    [button] = offered(party.gm)
    assert party.gm.tap(button["hx-post"], **json.loads(button["hx-vals"])).status_code == 200
    assert "Ben smells" not in party.ann.page(f"/campaigns/{party.id}/journal/")
