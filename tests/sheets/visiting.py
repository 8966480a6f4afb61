"""Walking every page and dialog as a member, and tapping what is on them."""

import json
from contextlib import contextmanager

from bs4 import BeautifulSoup
from django.db import transaction

SHEET_TABS = ("", "health/", "gear/", "story/", "party/", "journal/")
CAMPAIGN_TABS = ("story/", "", "journal/", "menu/", "people/", "settings/")


def soup(html):
    return BeautifulSoup(html, "html.parser")


@contextmanager
def and_then_forget():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def pages(person, campaign, sheets):
    """Each page that this member can open, with filtered and older pages of the journal."""
    paths = [f"/campaigns/{campaign}/{tab}" for tab in CAMPAIGN_TABS]
    paths += [f"/characters/{sheet}/{tab}" for sheet in sheets for tab in SHEET_TABS]
    journal = f"/campaigns/{campaign}/journal/"
    paths += [f"{journal}?topic={topic}" for topic in ("world", "health", "fight")]
    paths.append(f"{journal}?character={sheets[0]}")
    entries = person.get(f"campaigns/{campaign}/journal").json()["entries"]
    paths += [f"{journal}?before={entry['id']}" for entry in entries[2:3]]
    for path in paths:
        response = person.browser.get(path)
        assert response.status_code in (200, 302, 403, 404), path
        if response.status_code == 200:
            yield path, soup(response.text)


def buttons(html):
    """Each that is enabled, as its method, its address and what htmx would send with it."""
    for button in html.select("button[hx-get], button[hx-post]"):
        method = "post" if button.has_attr("hx-post") else "get"
        values = json.loads(button.get("hx-vals", "{}"))
        sent = {key: json.dumps(v) if isinstance(v, bool) else v for key, v in values.items()}
        yield method, button[f"hx-{method}"], sent, button.find_parent("form") is not None
