"""What any request may carry beside an action's own fields."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.http import QueryDict

from rules.sharing.pool import Asking
from sheets.errors import Invalid
from sheets.forms.base import Form
from sheets.forms.fields import LineField, WordField
from sheets.forms.numbers import WholeField
from sheets.forms.sheet import with_flat_base
from sheets.journal.topics import TOPICS
from sheets.limits import CHARACTERS_PER_CAMPAIGN, KEY_LENGTH, LARGEST_ID, SHORT_TEXT
from sheets.operations.tap import Tap


def read_key(key: Any) -> str:
    if not isinstance(key, str) or len(key) > KEY_LENGTH or "\0" in key:
        raise Invalid({"key": [f"A key is text of up to {KEY_LENGTH} characters."]})
    return key


def action_from_json(body: Mapping[str, Any]) -> Tap:
    """An action can also name the characters whose players it is to `ask` for their dice."""
    data = dict(body)
    ask = data.pop("ask", [])
    if (
        not isinstance(ask, list)
        or len(ask) > CHARACTERS_PER_CAMPAIGN
        or not all(type(one) is int and 0 < one <= LARGEST_ID for one in ask)
    ):
        raise Invalid({"ask": ["Use a list of characters' ids."]})
    tap = tap_from_json(data, "")
    return replace(tap, asking=lambda: Asking(frozenset(ask))) if ask else tap


def tap_from_json(body: Mapping[str, Any], action: str) -> Tap:
    data = dict(body)
    key = read_key(data.pop("key", ""))
    typed, faces, roll_rest = "dice" in data, data.pop("dice", []), data.pop("roll_rest", False)
    if not isinstance(faces, list) or any(type(face) is not int for face in faces):
        raise Invalid({"dice": ["Dice are a list of whole numbers."]})
    if not isinstance(roll_rest, bool):
        raise Invalid({"roll_rest": ["Use true or false."]})
    for name in data:
        if name.startswith("_"):  # a page's own markers
            raise Invalid({name: [f"There is no field “{name[:80]}” here."]})
    return Tap(action, with_flat_base(data), key, faces, app_rolls=roll_rest or not typed)


class Query(Form):
    before = WholeField((0, LARGEST_ID), label="Before", required=False, initial=0)

    @classmethod
    def read(cls, query: Mapping[str, Any]) -> dict[str, Any]:
        return cls({name: query[name] for name in cls.base_fields if query.get(name)}).values()


class JournalFilter(Query):
    character = WholeField((0, LARGEST_ID), label="Character", required=False, initial=0)
    topic = WordField(label="Topic", choices=TOPICS, required=False)


class SearchForm(Query):
    q = LineField(label="Words to find", max_length=SHORT_TEXT, required=False, initial="")
    day = WholeField((0, 10**7), label="Day", required=False, initial=0)


def fields_in(query: QueryDict) -> dict[str, Any]:
    """A name that comes more than once has a list."""
    return {name: many[0] if len(many) == 1 else many for name, many in query.lists()}
