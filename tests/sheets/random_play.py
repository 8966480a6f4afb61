"""Seeded random play through the API, for the property tests."""

import random

from rules.sheet.effects import PRESETS
from sheets.models import Campaign
from sheets.storage import shapes


def everything_stored():
    """Every value that play can change."""
    state = {}
    for shape in (shapes.CHARACTER, shapes.TABLE):
        state[shape.owner] = list(shape.model.objects.order_by("pk").values("pk", *shape.columns))
        for name, rows in shape.lists.items():
            found = rows.model.objects.order_by(shape.owner, "slot")
            state[name] = list(found.values(shape.owner, *rows.columns))
    return state


class RandomPlay:
    def __init__(self, seed, monkeypatch, gm, campaign, characters):
        self.random = random.Random(seed)
        self.gm, self.campaign, self.characters = gm, campaign, characters
        for module in ("tap", "moving"):
            die = f"sheets.operations.{module}.fair_die"
            monkeypatch.setattr(die, lambda sides: self.random.randint(1, sides))

    def step(self):
        """One action, which the rules may well refuse. Returns its response."""
        if self.random.random() < 0.6:
            name, fields = self.random.choice(self.on_a_sheet())
            response = self.gm.attempt(self.random.choice(self.characters), name, **fields)
        else:
            name, fields = self.random.choice(self.on_a_campaign() + self.in_a_fight())
            response = self.gm.attempt_at(self.campaign, name, **fields)
        assert response.status_code in (200, 400, 409), response.content
        return response

    def on_a_sheet(self):
        pick, number, coin = self.random.choice, self.random.randint, self.coin
        item = pick(["Katana", "Do", "Rope", "Sake", "Mochi", "Fire fist"])
        other = pick(self.characters)
        return [
            *[("damage", {"amount": pick([1, 7, 50, 100, 103, 200]), "attack": coin()})] * 3,
            *[("drink", {"name": pick(["Sake", "Umeshu", "Matcha"]), "free": coin()})] * 2,
            *[("fortitude_test", {})] * 2,
            ("eat", {"name": "Sushi"}),
            ("eat_favorite", {"name": "Mochi"}),
            ("heal", {"amount": number(1, 60)}),
            *((name, {}) for name in ("rest", "admit", "leave_hospital", "leave_water", "treat")),
            ("enter_water", {"fast": coin(), "deep": coin()}),
            ("shelter", {"sheltered": coin()}),
            ("edit", {"hea": pick([0, 5, 10, 60, 90, 100]), "base": {"sta": number(1, 4)}}),
            ("edit", {"hea": 100, "belt": "Green", "abilities": "Climbs.\nSwims."}),
            ("edit", {"hea_max": number(100, 130)}),
            ("set_timer", {"timer": pick(["knockout", "hospital"]), "hours": number(0, 3)}),
            ("add_favorite", {"name": pick(["Natto", "Ñoqui"]), "number": number(0, 9)}),
            ("remove_favorite", {"name": "Natto"}),
            ("add_item", {"name": "Katana", "kind": "weapon", "attack_points": 6, "weight": 2.5}),
            ("add_item", {"name": "Do", "kind": "armor", "rating": 3, "weight": 6}),
            ("add_item", {"name": "Fire fist", "kind": "technique", "ki_cost": 5}),
            ("edit_item", {"name": item, "note": "Worn smooth"}),
            ("wear", {"name": "Do", "worn": coin()}),
            ("buy", {"name": pick(["Sake", "Mochi"]), "quantity": 2}),
            ("use_item", {"name": item}),
            ("drop_item", {"name": item}),
            ("give_item", {"name": item, "to": other}),
            ("give_money", {"to": other, "amount": 3}),
            (pick(["gain", "spend"]), {"resource": pick(["hansatsu", "ki", "fame"]), "amount": 4}),
            ("add_effect", {"name": pick(PRESETS).name, "hours": number(0, 5)}),
            ("end_effect", {"name": pick(PRESETS).name}),
            ("attribute_test", {"attribute": "awa"}),
            ("spend_downtime", {"hours": number(1, 30)}),
            ("archive", {"archived": self.random.random() < 0.3}),
            ("reveal", {}),
            ("leave_fight", {}),
        ]

    def on_a_campaign(self):
        pick, number = self.random.choice, self.random.randint
        return [
            *[("advance", {"hours": pick([1, 3, 8, 30, 600])})] * 3,
            ("advance_to_next", {}),
            ("weather", {"weather": pick(["mild", "heat", "cold"])}),
            (name := pick(["safe", "market"]), {name: self.random.random() < 0.8}),
            (
                "house_rules",
                {"rest_wait": number(0, 8), "control_roll": pick(["once", "each_round"])},
            ),
            ("grant_downtime", {"hours": number(1, 100)}),
            *[("end_downtime", {})] * 2,
            ("add_to_menu", {"name": "Tofu", "hea": 2, "price": 1}),
            ("edit_menu_item", {"name": "Sushi", "price": number(1, 9)}),
            ("remove_from_menu", {"name": "Tofu"}),
            ("drink", {"name": "Sake", "characters": self.some()}),
            ("damage", {"amount": 9, "characters": self.some()}),
        ]

    def in_a_fight(self):
        if not Campaign.objects.get(pk=self.campaign).fight_round:
            return [("start_fight", {"characters": self.some()})] * 3
        strike = {
            "target": self.random.choice(self.characters),
            "damage": self.random.choice([3, 50]),
        }
        return [
            *[("attack", strike)] * 10,
            *[("end_turn", {})] * 4,
            ("join_fight", {"characters": [self.random.choice(self.characters)]}),
            ("control_roll", {}),
            *[("end_fight", {})] * 2,
        ]

    def coin(self):
        return self.random.random() < 0.5

    def some(self):
        return self.random.sample(
            self.characters, min(len(self.characters), self.random.randint(2, 3))
        )
