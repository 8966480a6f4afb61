"""One thing to time: the state that it needs, its request, and how to tell that it worked."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal
from urllib.parse import urlsplit

from django.urls import get_resolver, resolve, reverse

from benchmarks.client import Fields, Reply, Request, Visitor
from benchmarks.seeding.world import LARGE, USUAL, Size, World

Situation = Callable[[World], object]


@dataclass(frozen=True)
class Row:
    name: str
    route: str  # the name of its URL
    shows: str = ""  # in the reply
    method: Literal["GET", "POST"] = "GET"
    htmx_page: str = ""  # the route of the page from which htmx sends it
    who: Literal["player", "gm", "stranger", "nobody"] = "player"
    action: str = ""
    fields: Fields = field(default_factory=dict)  # a value may be a function of the world
    given: Sequence[Situation] = ()
    goes_to: str = ""  # the route to which it redirects
    changes: Any = None  # a model that it must write to
    sizes: Sequence[Size] = (USUAL, LARGE)
    budgets: Mapping[Size, int] = field(default_factory=dict)  # in yardsticks

    def prepare(self, world: World, origin: str) -> Callable[[], Request]:
        """Plays up to the row's situation. Each request that it then gives has a fresh key."""
        for situation in self.given:
            situation(world)
        visitor = Visitor() if self.who == "nobody" else getattr(world, self.who).visitor
        fields = {name: one(world) if callable(one) else one for name, one in self.fields.items()}
        path = self._path(self.route, world)
        if self.route.startswith("api-"):
            return partial(visitor.call, self.method, path, fields)
        page = self.htmx_page and origin + self._path(self.htmx_page, world)
        return partial(visitor.browse, self.method, path, fields, page)

    def _path(self, route: str, world: World) -> str:
        pattern: Any = get_resolver().reverse_dict[route]
        [(_, parameters)] = pattern[0]
        values = {key: self.action if key == "name" else getattr(world, key) for key in parameters}
        return reverse(route, kwargs=values)

    def fault_in(self, reply: Reply) -> str:
        address = reply.headers.get("location") or reply.headers.get("hx-redirect")
        went_to = resolve(urlsplit(address).path).url_name if address else ""
        if reply.status not in (200, 201, 302):
            return f"status {reply.status}"
        if went_to != self.goes_to:
            return f"a redirect to {address}" if address else f"no redirect to {self.goes_to}"
        if not self.goes_to and not (self.shows and self.shows in reply.text):
            return f"no “{self.shows}” in the reply"
        if "Left out." in reply.text:
            return "some of the party left out"
        return ""
