"""Over random states and each role, every enabled button and every Undo succeeds."""

import json
import re
from functools import lru_cache
from itertools import product

import pytest

from tests.people import ok
from tests.sheets.forms_on_a_page import fields_in
from tests.sheets.random_play import RandomPlay
from tests.sheets.visiting import and_then_forget, buttons, pages, soup

# What a person would type into a field that is still empty.
TYPED = {
    "text": "Rain",
    "experience": 0,
    "name": "Zed",
    "amount": 1,
    "hours": 1,
    "days": 9,
    "formula": "2D6",
    "number": 1,
    "hea_max": 20,
    "url": "https://chat.invalid/webhooks/1/secret",
}
ENDINGS = {
    "as it is": lambda party: None,
    "strict": lambda party: party.run("house_rules", strict=True),
    "archived": lambda party: party.run("archive"),
    "dying": lambda party: party.gm.attempt(party.akira, "edit", hea=0),
    "no market": lambda party: party.run("market", market=False),
    "a fight": lambda party: party.gm.attempt_at(
        party.id, "start_fight", 12, 5, 1, characters=party.sheets[:3]
    ),
    "downtime": lambda party: party.gm.attempt_at(party.id, "grant_downtime", hours=9),
}
CODE_WORDS = re.compile(
    r"\b(?:True|False|None|null|[a-z]+_[a-z_]+|[a-z]+\.\d+)\b|[+−]0\b|\b0 in 1\b"
)


def valid_inputs(form):
    """The form as it opens, and then with each other choice that it offers."""
    fields = fields_in(str(form))
    fields |= {key: value for key, value in TYPED.items() if fields.get(key) == ""}
    if fields.get("hours") == "0":
        fields["hours"] = 1
    yield fields
    choices = {
        select["name"]: [option["value"] for option in select.select("option")]
        for select in form.select("select[name]")
    }
    for radio in form.select("input[type=radio]"):
        choices.setdefault(radio["name"], []).append(radio["value"])
    if boxes := form.select("input[name=characters]"):
        choices["characters"] = [[box["value"] for box in boxes]]
    if form.select("input[name=free]"):
        choices["free"] = ["on"]
    for button in form.select(".submit .faces button")[:1]:
        fields |= json.loads(button["hx-vals"])
    for chosen in product(*choices.values()):
        yield fields | dict(zip(choices, chosen, strict=True))


def offers(html):
    return CODE_WORDS.findall(html.get_text(" ")), list(buttons(html))


@lru_cache(maxsize=500)
def read_dialog(text):
    """Many are the same from one state to the next, and reading one is slow."""
    dialog = soup(text)
    form = dialog.find("form", {"hx-post": True})
    return offers(dialog), None if not form or form.find("input", type="file") else form


class Visitor:
    def __init__(self, person):
        self.person, self.tried, self.refused, self.code_words = person, set(), [], set()

    def look_at(self, page, words, enabled):
        self.code_words |= {(word, page) for word in words}
        for method, address, sent, in_a_form in enabled:
            if (key := (method, address, str(sent))) in self.tried or in_a_form:
                continue
            self.tried.add(key)
            if method == "post":
                self.tap(page, address, [sent])
            else:
                self.open(page, address, sent)

    def open(self, page, address, query):
        response = self.person.browser.get(address, query or None, HTTP_HX_REQUEST="true")
        if response.status_code != 200:
            self.refused.append((page, address, response.text))
            return
        offered, form = read_dialog(response.text)
        self.look_at(address, *offered)
        if form:
            self.tap(page, form["hx-post"], valid_inputs(form))

    def tap(self, page, address, inputs):
        for fields in inputs:
            with and_then_forget():
                response = self.person.tap(address, on="/nowhere/", **fields)
            if response.status_code == 200:
                return
        self.refused.append((page, address, soup(response.text).get_text(" ", strip=True)[:200]))


@pytest.mark.parametrize(("seed", "ending"), list(enumerate(ENDINGS)))
def test_what_is_offered_succeeds_and_is_said_in_the_players_words(
    party, monkeypatch, seed, ending
):
    menu = b"Name,HEA,Tolerance,Price\nSake,,1D4+1,5\nUmeshu,,1D8-2,8\nSushi,10,,5\n"
    ok(party.gm.post(f"campaigns/{party.id}/menu/import?replace_all=true", menu))
    party.sheets = [party.akira, party.benkei, party.npc(), party.npc("Ghost", hidden=True)]
    game = RandomPlay(seed, monkeypatch, party.gm, party.id, party.sheets)
    for _ in range(15 + 10 * seed):
        game.step()
    party.ann.attempt(party.akira, "add_item", name="Fist", kind="technique", ki_cost=99)
    ENDINGS[ending](party)
    party.ann.attempt(party.akira, "spend", amount=1)
    for person, sheets in ((party.gm, party.sheets[::2]), (party.ann, party.sheets[:3])):
        visitor = Visitor(person)
        for path, html in pages(person, party.id, sheets):
            visitor.look_at(path, *offers(html.main))
        assert len(visitor.tried) > 10
        assert (visitor.refused, visitor.code_words) == ([], set())


def test_one_who_plays_alone_is_offered_only_what_works(solo, monkeypatch):
    home = solo.see(solo.sheet)["campaign"]
    game, visitor = RandomPlay(3, monkeypatch, solo, home, [solo.sheet]), Visitor(solo)
    for _ in range(60):
        game.step()
    for path, html in pages(solo, home, [solo.sheet]):
        visitor.look_at(path, *offers(html.main))
    assert (visitor.refused, visitor.code_words) == ([], set())


def test_the_rules_page_is_in_the_players_words(solo):
    assert CODE_WORDS.findall(soup(solo.page("/rules/")).main.get_text(" ")) == []
