"""Makes a release's fixtures, by playing on that release's own server.

    git worktree add /some/folder COMMIT
    .venv/bin/python -m tests.released.make /some/folder tests/released/VERSION

What it writes is never made again or edited: it stands for what users have stored.
"""

import gzip
import io
import json
import sys
import tempfile
from pathlib import Path

from PIL import Image

from tests.server import Server

BASE = {"car": 5, "phb": 2, "mov": 3, "awa": 3, "def": 2, "str": 4, "sta": 2, "ste": 1}
MENU = b"Name,Kind,HEA,Tolerance,Price\nTofu,dish,2,,1\nMirin,drink,,1D6-1,3\nSoba,dish,7,,2\n"


class Site:
    """Remembers how each table stood before each entry that can be undone."""

    def __init__(self, server):
        self.server, self.tokens, self.gms, self.steps = server, {}, {}, []

    def add(self, name, *options):
        self.server.run("adduser", name, *options)
        self.tokens[name] = self.server.run("token", name).stdout.strip()

    def call(self, who, path, body=None):
        return self.server.api(self.tokens[who], path, body)

    def raw(self, who, path, body=None):
        headers = {"Authorization": f"Bearer {self.tokens[who]}"}
        response = self.server.request("POST" if body else "GET", f"/api/{path}", body, headers)
        assert response.status in (200, 201), response.content
        return response.content

    def table(self, campaign):
        gm = self.gms[campaign]
        return self.call(gm, f"campaigns/{campaign}") | self.call(gm, f"campaigns/{campaign}/menu")

    def create(self, who, name, **more):
        sheet = {"name": name, "hea_max": 110, "ki_max": 24, "hansatsu": 90, "base": BASE}
        return self.call(who, "characters", sheet | more)["id"]

    def step(self, campaign, send):
        before = self.table(campaign)
        entry = send()["entry"]
        self.steps.append({"campaign": campaign, "entry": entry["id"], "before": before})

    def actor(self, who, campaign, character=None):
        path = f"characters/{character}" if character else f"campaigns/{campaign}"

        def act(action, *dice, final=False, **fields):
            body = {"action": action, **fields, "dice": dice, "roll_rest": True}
            if final:
                return self.call(who, f"{path}/actions", body)
            return self.step(campaign, lambda: self.call(who, f"{path}/actions", body))

        return act

    def found(self, gm, name, *players):
        campaign = self.call(gm, "campaigns", {"name": name, "rest_wait": 8})["id"]
        self.gms[campaign] = gm
        code = self.call(gm, f"campaigns/{campaign}/invites", {})["code"]
        for player in players:
            self.call(player, f"invites/{code}/accept", {})
        return campaign


def photo():
    file = io.BytesIO()
    Image.linear_gradient("L").resize((48, 48)).convert("RGB").save(file, "JPEG")
    return file.getvalue()


def gather(site, road):
    """All that cannot be undone comes first."""
    gm = site.actor("gm", road)
    foods = [{"name": "Mochi", "number": 5, "price": 2}]
    story = {"group": "Takashiro", "belt": "Green", "first_quirk": "Hums", "abilities": "Swims."}
    akira = site.create("ann", "Akira", campaign=road, favorite_foods=foods, **story)
    hanzo = site.create("ben", "服部 半蔵")
    site.actor("ben", road, hanzo)("damage", amount=4, final=True)
    site.actor("ben", road, hanzo)("move", campaign=road, final=True)
    yuki = site.call("gm", "characters/roll", {"name": "Yuki", "campaign": road})["id"]
    ben = next(one["id"] for one in site.table(road)["members"] if one["name"] == "ben")
    site.actor("gm", road, yuki)("hand_over", member=ben, final=True)
    site.actor("ann", road, site.create("ann", "Jiro", campaign=road))("delete", final=True)
    gm("add_npcs", name="Bandit", hea_max=40, final=True)
    bandit = site.table(road)["characters"][-1]["id"]
    site.actor("gm", road, bandit)("copy", count=2, final=True)
    for who, kind in (("ann", "shared"), ("ann", "private"), ("gm", "gm")):
        site.actor(who, road, akira)("note", kind=kind, text=f"A {kind} note", final=True)
    gm("note", text="The innkeeper lies.", final=True)
    site.raw("ann", f"characters/{akira}/portrait/upload", photo())
    return akira, hanzo, yuki, bandit


def an_evening(site, road):
    akira_id, hanzo_id, yuki_id, bandit_id = gather(site, road)
    gm, bandit = site.actor("gm", road), site.actor("gm", road, bandit_id)
    akira, over_akira = site.actor("ann", road, akira_id), site.actor("gm", road, akira_id)
    hanzo, yuki = site.actor("ben", road, hanzo_id), site.actor("ben", road, yuki_id)

    gm("house_rules", ties="player", scars=False, collapse="below_zero", hospital_fee=3)
    gm("house_rules", ties="reroll", scars=True, collapse="at_zero")
    gm("add_to_menu", name="Eel", hea=12, price=6)
    gm("edit_menu_item", name="Udon", price=3)
    gm("remove_from_menu", name="Dango")
    site.step(road, lambda: json.loads(site.raw("gm", f"campaigns/{road}/menu/import", MENU)))
    akira("add_item", name="Katana", kind="weapon", attack_points=6, weight=1.5)
    akira("add_item", name="Do", kind="armor", rating=3, weight=2)
    akira("add_item", name="Fire fist", kind="technique", attack_points=9, ki_cost=5)
    akira("add_item", name="Rope", quantity=4, weight=0.5)
    akira("edit_item", name="Rope", note="Hemp")
    akira("drop_item", name="Rope", quantity=1)
    akira("give_item", name="Rope", to=hanzo_id)
    hanzo("drop_item", name="Rope")
    akira("wear", name="Do", worn=False)
    akira("buy", name="Onigiri", quantity=3)
    akira("buy", name="Sake")
    akira("add_favorite", name="Natto", number=3)
    akira("edit_favorite", name="Natto", price=1)
    akira("remove_favorite", name="Natto")
    akira("damage", amount=70)
    akira("eat", name="Sushi")
    akira("eat_favorite", 6, name="Mochi")
    akira("use_item", name="Onigiri")
    akira("rest", 8)
    akira("heal", amount=15)
    akira("drink", 1, 2, 3, name="Sake")
    akira("attribute_test", 4, attribute="awa", modifier=-1)
    akira("gain", resource="experience", amount=12, reason="A rescue")
    akira("spend", resource="ki", amount=2)
    akira("give_money", to=hanzo_id, amount=5)
    akira("edit", belt="Blue", base={"ste": 2})
    akira("add_effect", name="Smoke", hours=5)
    akira("edit_effect", name="Smoke", hours=2)
    akira("add_effect", name="Frightened")
    akira("end_effect", name="Frightened")
    hanzo("enter_water", 2, 1, 3, fast=True, deep=True)
    hanzo("leave_water")
    hanzo("damage", amount=9)
    site.call("ben", f"journal/{site.steps.pop()['entry']}/undo", {})
    gm("drink", 4, 1, 1, 4, 2, name="Sake", characters=[akira_id, hanzo_id])
    gm("safe", safe=False)
    gm("market", market=False)
    gm("advance_to_next")
    gm("shelter", sheltered=True, characters=[akira_id, yuki_id])
    gm("weather", weather="cold")
    gm("advance", 2, 1, 2, 2, 9, hours=8)
    site.actor("gm", road, hanzo_id)("treat")
    gm("weather", weather="mild")
    over_akira("set_timer", timer="knockout", hours=2)
    yuki("damage", amount=500)
    yuki("fortitude_test", 6, 1)
    yuki("admit", 1)
    gm("advance", hours=48)
    yuki("damage", amount=20)
    yuki("admit", 3)
    yuki("leave_hospital")
    yuki("archive")
    yuki("archive", archived=False)
    bandit("reveal")
    bandit("edit", reaction_modifier=1)
    gm("start_fight", 12, 3, characters=[akira_id, bandit_id])
    gm("attack", 6, 1, 1, 6, target=bandit_id, weapon="Katana", damage=99)
    gm("end_fight")
    gm("start_fight", 11, 7, 2, characters=[akira_id, hanzo_id, bandit_id + 1])
    gm("join_fight", 5, 4, characters=[yuki_id, bandit_id + 2])
    site.actor("ann", road)("attack", 5, 1, target=bandit_id + 1, weapon="Fire fist")
    site.actor("ann", road)("end_turn")
    yuki("leave_fight")
    gm("control_roll", 9, 8, 10, 3)
    gm("attack", 6, 2, target=akira_id)
    akira("add_effect", name="Heavy smoke", hours=4)
    return akira_id


def a_downtime(site, inn):
    goro_id = site.create("ann", "Goro", campaign=inn, hea=60)
    gm, goro = site.actor("ben", inn), site.actor("ann", inn, goro_id)
    gm("grant_downtime", hours=10)
    gm("end_downtime")
    gm("grant_downtime", hours=168, haven=True)
    goro("rest", 3)
    goro("spend_downtime", hours=8)
    goro("admit", 2)
    goro("spend_downtime", hours=30)


def a_session(site, ford):
    """Returns the API's paths to what only this table has."""
    tomoe_id = site.create("ann", "Tomoe", campaign=ford, hea=60, group="Katsunoka")
    gm, tomoe = site.actor("gm", ford), site.actor("ann", ford, tomoe_id)
    site.raw("gm", "bestiary/import", b"Kappa 30/3/1/2/2/2/3/3/1, Claw 4")
    gm("plan_encounter", name="Ambush", creatures=[{"name": "Kappa", "count": 2}], final=True)
    gm("note", kind="party", text="# Quests", final=True)
    gm("start_session", title="The ford", final=True)
    gm("story", text="The river is high.")
    gm("story", text="The ferryman lies.", secret=True)
    tomoe("gain", resource="experience", amount=50)
    site.actor("gm", ford, tomoe_id)("promote", belt="White", experience=30, hea=2)
    gm("stock_up", name="Onigiri", days=3, characters=[tomoe_id])
    gm("camp")
    gm("journey", days=2)
    gm("start_encounter", 12, 5, 2, name="Ambush")
    tomoe("add_effect", name="Stunned", rounds=2)
    gm("end_fight", experience=5)
    return ["bestiary", *(f"campaigns/{ford}/{what}" for what in ("sessions", "encounters"))]


def alone(site):
    ronin_id = site.create("ann", "Ronin")
    home = site.call("ann", f"characters/{ronin_id}")["campaign"]
    site.gms[home] = "ann"
    site.actor("ann", home, ronin_id)("damage", 5, amount=100)
    site.actor("ann", home)("advance", hours=3)


def make(checkout, folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        server = Server(scratch, DJANGO_SETTINGS_MODULE="nvs_site.settings", PYTHONPATH="")
        server.cwd = checkout
        with server:
            site = Site(server)
            site.add("gm", "--admin")
            site.add("ann")
            site.add("ben")
            road = site.found("gm", "The Road to Edo", "ann", "ben")
            akira = an_evening(site, road)
            a_downtime(site, site.found("ben", "The Inn", "ann"))
            alone(site)
            paths = a_session(site, ford := site.found("gm", "The Ford", "ann"))
            (folder / "campaign.json").write_bytes(site.raw("gm", f"campaigns/{ford}/export"))
            file = site.raw("ann", f"characters/{akira}/export")
            (folder / "character.json").write_bytes(file)
            (folder / "menu.csv").write_bytes(site.raw("gm", f"campaigns/{road}/menu.csv"))
            server.run("backup", folder.resolve() / "backup.sqlite3")
            imported = site.call("ben", "characters/import", json.loads(file))
            shown = {
                "tokens": site.tokens,
                "gms": site.gms,
                "tables": {campaign: site.table(campaign) for campaign in site.gms},
                "journals": {
                    f"{who} {campaign}": journal(site, who, campaign)
                    for campaign, gm in site.gms.items()
                    for who in dict.fromkeys((gm, "ann"))
                },
                "notes": {
                    f"{who} {path}": site.call(who, path)
                    for who in ("gm", "ann")
                    for path in (f"characters/{akira}/notes", f"campaigns/{road}/notes")
                }
                | {f"gm {path}": site.call("gm", path) for path in paths},
                "imported": imported,
                "moved": ford,
                "steps": site.steps,
            }
    (folder / "shown.json.gz").write_bytes(gzip.compress(json.dumps(shown).encode()))


def journal(site, who, campaign):
    entries, before = [], 0
    while page := site.call(who, f"campaigns/{campaign}/journal?before={before}")["entries"]:
        entries += page
        before = page[-1]["id"]
    return entries


if __name__ == "__main__":
    make(*map(Path, sys.argv[1:]))
