"""A campaign as its API shows it, with each id in place of its rank, to compare with a copy."""

import re

# Whose they are changes with a move, and nothing else does.
OF_THE_SITE = ("members", "player", "played_by", "claimed_by", "campaign", "webhook")


def whole_journal(get, campaign):
    entries, before = [], 0
    while some := get(f"campaigns/{campaign}/journal{f'?before={before}' * bool(before)}")[
        "entries"
    ]:
        entries, before = entries + some, some[-1]["id"]
    return entries


def as_shown(get, campaign, *, gm=True):
    """`get` takes a path and gives its JSON."""
    table, journal = get(f"campaigns/{campaign}"), whole_journal(get, campaign)
    who = {one["id"]: rank for rank, one in enumerate(table["characters"], 1)}
    entries = sorted(one["id"] for one in journal)

    def plain(value, key=""):
        if key == "changes":
            return changes(value)
        if isinstance(value, dict):
            return {k: plain(v, k) for k, v in value.items() if k not in OF_THE_SITE}
        if isinstance(value, list):
            return [plain(one, key) for one in value]
        if key in ("id", "character", "order", "current", "slot", "target", "fight_turn"):
            return who.get(value)
        if key == "trip_party":
            return [who[int(one)] for one in value.split() if int(one) in who]
        return bool(value) if key == "portrait" else value

    def changes(by_key):
        shown = {}
        for key, pair in by_key.items():
            if place := re.fullmatch(r"combatants\.(\d+)", key):
                if int(place[1]) in who:
                    shown[f"combatant {who[int(place[1])]}"] = plain(pair)
            else:
                shown[key] = pair if "." in key else plain(pair, key)
        return shown

    sessions = [
        one | {"first": sum(key < one["first"] for key in entries)}
        | {"last": one["last"] and sum(key <= one["last"] for key in entries)}
        for one in get(f"campaigns/{campaign}/sessions")["sessions"]
    ]  # fmt: skip
    shown = {
        "table": plain(table | {"id": None}),
        "journal": [plain(one | {"id": None, "at": None, "by": None}) for one in journal],
        "sessions": sessions,
        "menu": get(f"campaigns/{campaign}/menu"),
    }
    return shown | (get(f"campaigns/{campaign}/encounters") if gm else {})
