import json
import tracemalloc

import pytest

from sheets.errors import Invalid
from sheets.files.json_text import read_object
from sheets.limits import HISTORY_ENTRIES

JSON_DEPTH = 254  # the most that orjson writes


def nested(depth):
    return '{"action": "edit", "key": "k", "name": ' + "[" * (depth - 1) + "]" * (depth - 1) + "}"


def test_json_may_be_nested_to_the_bound():
    assert "name" in read_object(nested(JSON_DEPTH), "body")


@pytest.mark.parametrize("depth", [JSON_DEPTH + 1, 900, 940, 5_000])
def test_json_nested_deeper_is_refused(solo, depth):
    for path in (f"characters/{solo.sheet}/actions", "characters/import"):
        reply = solo.post(path, nested(depth))
        assert (reply.status_code, "too deep" in reply.json()["message"]) == (400, True)


@pytest.mark.parametrize("value", ["[]", "{}", '"a"'])
def test_millions_of_values_are_refused_unparsed(value):
    text = '{"history": [' + f"{value}," * 2_500_000 + "0]}"
    tracemalloc.start()
    try:
        with pytest.raises(Invalid, match="shorten the history"):
            read_object(text, "file")
        assert tracemalloc.get_traced_memory()[1] < 100_000
    finally:
        tracemalloc.stop()


def test_the_longest_history_full_of_dice_is_within_the_bounds():
    entry = {"at": "2026-01-01T10:00:00+00:00", "hour": 1, "by": "a", "title": "b", "text": "c"}
    entry |= {"dice": [[6, 3, False, "gm", "Hit"]] * 10, "changes": {"hea": [2, 1]}}
    text = json.dumps({"history": [entry] * HISTORY_ENTRIES})
    assert len(read_object(text, "file")["history"]) == HISTORY_ENTRIES
