"""People who use the site through Django's test client, in the game's own verbs."""

import json
from functools import cached_property

from django import test
from django.http import HttpResponse

from sheets.models import Player, Token

BASE = {"car": 5, "phb": 2, "mov": 3, "awa": 3, "def": 2, "str": 4, "sta": 2, "ste": 1}
AKIRA = {
    "name": "Akira",
    "hea_max": 110,
    "ki_max": 24,
    "hansatsu": 50,
    "base": BASE,
    "favorite_foods": [{"name": "Mochi", "number": 5, "price": 2}],
}
PASSWORD = "a long walk to Edo"


class Client(test.Client):
    """It reads a download to its end, as a browser would."""

    def request(self, **request):
        response = super().request(**request)
        if not response.streaming:
            return response
        whole = HttpResponse(response.getvalue(), headers=response.headers)
        whole.json = lambda: json.loads(whole.content)
        return whole


_LOADED = test.client.ClientHandler(enforce_csrf_checks=False)


def _script():
    """A client with no past, but for its middleware, which is slow to load for each call."""
    client = Client()
    client.handler = _LOADED
    return client


def ok(response):
    assert response.status_code in (200, 201), response.content
    return response.json()


class Person:
    def __init__(self, name, **account):
        self.player = Player.objects.create_user(name, password=PASSWORD, **account)
        self.id = self.player.pk
        self.token = Token.issue(self.player, "tests")

    # The API

    def get(self, path, **query):
        return _script().get(f"/api/{path}", query, HTTP_AUTHORIZATION=f"Bearer {self.token}")

    def post(self, path, body=None):
        sent = body if isinstance(body, bytes | str) else json.dumps(body or {})
        return _script().post(
            f"/api/{path}", sent, "application/json", HTTP_AUTHORIZATION=f"Bearer {self.token}"
        )

    def create(self, **changes):
        return ok(self.post("characters", AKIRA | changes))["id"]

    def see(self, character):
        return ok(self.get(f"characters/{character}"))

    def table(self, campaign):
        return ok(self.get(f"campaigns/{campaign}"))

    def attempt(self, character, action, *dice, **fields):
        return self.post(f"characters/{character}/actions", _action(action, dice, fields))

    def do(self, character, action, *dice, **fields):
        return ok(self.attempt(character, action, *dice, **fields))

    def attempt_at(self, campaign, action, *dice, **fields):
        return self.post(f"campaigns/{campaign}/actions", _action(action, dice, fields))

    def do_at(self, campaign, action, *dice, **fields):
        return ok(self.attempt_at(campaign, action, *dice, **fields))

    def undo(self, reply):
        return self.post(f"journal/{reply['entry']['id']}/undo")

    def journal(self, character):
        return ok(self.get(f"characters/{character}/journal"))["entries"]

    # The pages

    @cached_property
    def browser(self):
        client = Client()
        client.force_login(self.player)
        return client

    def page(self, path, **query):
        response = self.browser.get(path, query or None)
        assert response.status_code == 200, response.content
        return response.text

    def dialog(self, path, **query):
        response = self.browser.get(path, query or None, HTTP_HX_REQUEST="true")
        assert response.status_code == 200, response.content
        return response.text

    def tap(self, path, on="", **fields):
        headers = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{on}" if on else ""}
        return self.browser.post(path, fields, headers=headers)


def _action(name, dice, fields):
    """With no faces given, the app rolls."""
    return {"action": name, **({"dice": list(dice)} if dice else {}), **fields}


class Party:
    """A GM, `ann` with Akira, `ben` with Benkei, and a stranger."""

    def __init__(self):
        self.gm, self.ann, self.ben, self.stranger = map(Person, ("gm", "ann", "ben", "stranger"))
        self.id = ok(self.gm.post("campaigns", {"name": "The Road to Edo"}))["id"]
        self.code = ok(self.gm.post(f"campaigns/{self.id}/invites"))["code"]
        for person in (self.ann, self.ben):
            ok(person.post(f"invites/{self.code}/accept"))
        self.akira = self.ann.create(campaign=self.id)
        self.benkei = self.ben.create(campaign=self.id, name="Benkei")

    def run(self, action, *dice, **fields):
        return self.gm.do_at(self.id, action, *dice, **fields)

    def npc(self, name="Bandit", **changes):
        return self.gm.create(name=name, campaign=self.id, npc=True, favorite_foods=[], **changes)
