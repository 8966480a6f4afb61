"""A campaign moves from a site on SQLite to one on PostgreSQL, and back."""

import json
import random
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sheets.moved import as_shown
from tests.sheets.random_play import RandomPlay

MOST_DICE = 12


@pytest.fixture(scope="module")
def on_postgres(sites):
    with sites() as make:
        yield make("postgres").start()


class Game(RandomPlay):
    """Over HTTP and with typed dice, so that a seed plays alike on any server."""

    def __init__(self, server, token, table):
        self.server, self.token, self.api = server, token, partial(server.api, token)
        self.campaign = table["id"]

    def moved_to(self, server):
        file = self.api(f"campaigns/{self.campaign}/export")
        return Game(server, self.token, server.api(self.token, "campaigns/import", file))

    def play(self, seed, steps):
        self.random, pick = random.Random(seed), lambda some: self.random.choice(some)
        self.characters = [
            one["id"] for one in self.api(f"campaigns/{self.campaign}")["characters"]
        ]
        statuses = []
        for _ in range(steps):
            attack = "attack", {"target": pick(self.characters)}
            name, fields = pick([attack, attack, ("end_turn", {}), pick(self.on_a_campaign())])
            statuses.append(self.act(f"campaigns/{self.campaign}", name, **fields))
            name, fields = pick(self.on_a_sheet())
            statuses.append(self.act(f"characters/{pick(self.characters)}", name, **fields))
        return statuses

    def act(self, subject, action, **fields):
        dice, headers = [], {"Authorization": f"Bearer {self.token}"}
        while True:
            body = json.dumps({"action": action, "dice": dice, **fields})
            reply = self.server.request("POST", f"/api/{subject}/actions", body, headers)
            if reply.status != 422 or len(dice) == MOST_DICE:
                return reply.status
            dice.append(self.random.randint(1, json.loads(reply.content)["roll"]["sides"]))


@settings(max_examples=2, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 2**32))
def test_it_plays_on_the_same_with_the_same_dice(shared, on_postgres, seed, start):
    game = Game(shared, seed.token, shared.api(seed.token, "campaigns/demo", {}))
    game.play(start, 0)
    assert (
        game.act(f"campaigns/{game.campaign}", "start_fight", characters=game.characters[:2]) == 200
    )
    for turn, server in enumerate((on_postgres, shared), start):
        moved = game.moved_to(server)
        statuses = moved.play(turn, 6)
        assert statuses == game.play(turn, 6) and 200 in statuses and max(statuses) < 500
        assert as_shown(moved.api, moved.campaign) == as_shown(game.api, game.campaign)
        game = moved
