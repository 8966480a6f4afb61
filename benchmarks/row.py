"""One thing to time: the state that it needs, its request, and how to tell that it worked."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal
from urllib.parse import urlsplit

from django.urls import get_resolver, resolve, reverse

from benchmarks.client import Fields, Reply, Request, Visitor
from benchmarks.seeding import LARGE, USUAL, Size, World
from benchmarks.situations import Situation, as_seeded

A_SHEET, A_CARD, A_DIALOG = 'id="hea"', 'id="card-', 'id="dialog-title"'
THE_RESULT = 'id="result" data-entry="NEWEST '
Who = Literal["player", "gm", "stranger", "nobody"]


@dataclass(frozen=True)
class Row:
    name: str
    route: str  # the name of its URL
    shows: str  # a pattern in the reply. A redirect reads as "→" and its route
    method: str = "GET"
    htmx_page: str = ""  # the route of the page from which htmx sends it
    who: Who = "player"
    action: str = ""
    fields: Fields = field(default_factory=dict)  # a value may be a function of the world
    given: Situation = as_seeded
    saves: bool = True  # if it is a POST
    # Each with its budget, in yardsticks or else in ms.
    sizes: Mapping[Size, int | None] = field(default_factory=lambda: {USUAL: None, LARGE: None})
    in_ms: bool = False

    def request(self, world: World) -> Request:
        visitor = Visitor() if self.who == "nobody" else getattr(world, self.who)
        fields = {name: one(world) if callable(one) else one for name, one in self.fields.items()}
        path = self._path(self.route, world)
        if self.route.startswith("api-"):
            return visitor.call(self.method, path, fields)
        page = self.htmx_page and self._path(self.htmx_page, world)
        return visitor.browse(self.method, path, fields, page)

    def _path(self, route: str, world: World) -> str:
        pattern: Any = get_resolver().reverse_dict[route]
        [(_, parameters)] = pattern[0]
        values = {key: self.action if key == "name" else getattr(world, key) for key in parameters}
        return reverse(route, kwargs=values)

    def fault_in(self, reply: Reply, newest_entry: object = r"\d+") -> str:
        address = reply.headers.get("location") or reply.headers.get("hx-redirect")
        text = f"→{resolve(urlsplit(address).path).url_name}" if address else reply.text
        if reply.status not in (200, 201, 302):
            return f"status {reply.status}: {text[:500]}"
        if not re.search(self.shows.replace("NEWEST", str(newest_entry)), text):
            return f"no “{self.shows}” in the reply: {text[:500]}"
        return "some of the party left out" if "Left out." in text else ""
