"""A campaign with something of everything in it, and the list of its pages."""

from sheets.actions.catalog import ON_A_CAMPAIGN, ON_A_SHEET
from sheets.forms.base import Form

ROWS = {
    "favorite": "?name=Mochi",
    "item": "?name=Katana",
    "effect": "?name=Smoke",
    "menu_item": "?name=Sake",
}


def crowd(table, name="Akira"):
    gm, akira = table.gm, table.akira
    table.run("start_session", title=name)
    table.run("note", kind="party", text=f"# Quests\n- Find {name}")
    gm.do(akira, "edit", name=name, group="Takashiro", belt="Green", abilities="Climbs and swims.")
    for fields in (
        {"name": "Katana", "kind": "weapon", "attack_points": 6, "weight": 1.5},
        {"name": "Fire fist", "kind": "technique", "attack_points": 9, "ki_cost": 5},
        {"name": "Breastplate", "kind": "armor", "rating": 3, "weight": 5},
        {"name": name, "quantity": 2, "note": name},
    ):
        gm.do(akira, "add_item", **fields)
    gm.do(akira, "buy", name="Onigiri", quantity=3)
    gm.do(akira, "add_effect", name="Smoke", hours=30)
    gm.do(akira, "note", kind="shared", text=f"{name} owes Goro a drink.")
    coma, patient, dead = (table.add(one) for one in ("Yuki", "Goro", "Jiro"))
    table.held = patient  # by the GM
    bandit = table.add("Bandit", npc=True)
    table.add("Ghost", npc=True, hidden=True)
    for sheet, amount in ((coma, 105), (patient, 60), (dead, 200), (akira, 20)):
        gm.do(sheet, "damage", amount=amount)
    gm.do(dead, "fortitude_test", dice=[1, 6])
    gm.do(patient, "admit")
    gm.do(patient, "played_by", name=name[:30])
    table.run("weather", weather="cold")
    table.run("advance", hours=1, dice=[2, 1, 1])
    table.run("start_fight", characters=[akira, bandit, coma], dice=[12, 3, 7])
    gm.do(akira, "drink", name="Sake", dice=[1, 1, 3])

    sheet, campaign = f"/characters/{akira}/", f"/campaigns/{table.id}/"
    return [
        *("/", "/rules/", "/account/", "/admin/", "/nowhere/", "/accounts/login/"),
        *(f"/characters/new/?campaign={table.id}", "/characters/blank/"),
        *(
            sheet + tab
            for tab in ("", "health/", "gear/", "story/", "party/", "journal/", "print/")
        ),
        *(f"/characters/{one}/" for one in (coma, patient, dead)),
        *(campaign + tab for tab in ("", "journal/", "menu/", "people/", "settings/", "print/")),
        *(campaign + tab for tab in ("story/", "table/", "chronicle/")),
    ]


def dialogs(table):
    sheet, campaign = f"/characters/{table.akira}/", f"/campaigns/{table.id}/"
    found = [
        f"{sheet}do/",
        f"{campaign}do/",
        f"{campaign}search/?q=sake",
        f"{sheet}gear/item/?name=Katana",
    ]
    for place, actions in ((sheet, ON_A_SHEET), (campaign, ON_A_CAMPAIGN)):
        for name, action in actions.items():
            if action.form is not Form or action.grave or name == "admit":
                row = ROWS.get(name.partition("_")[2], "") if not name.startswith("add") else ""
                where = f"/characters/{table.held}/" if name == "played_by" else place
                found.append(f"{where}do/{name}/{row}")
    entry = table.gm.api(f"campaigns/{table.id}/journal")["entries"][0]["id"]
    found += [f"/journal/{entry}/", "/campaigns/new/", "/campaigns/import/"]
    found += [f"/characters/{way}/" for way in ("roll", "write", "import")]
    return found + [f"/account/{what}/" for what in ("password", "tokens/new", "delete")]


def each_dialog_opened(table):
    """By the GM, unless it is only for the sheet's player."""
    for person in (table.gm, table.ann):
        person.open(f"/characters/{table.akira}/")
        person.clear_the_page()
    for path in dialogs(table):
        own = path.removeprefix(f"/characters/{table.akira}/") in ("do/move/", "do/delete/")
        person = table.ann if own else table.gm
        person.open_dialog(path)
        yield person, path
