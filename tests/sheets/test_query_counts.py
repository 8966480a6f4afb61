"""Nothing costs more queries as a party, a pack or a journal grows."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext


def grow(party):
    for _ in range(3):
        party.run("add_npcs", name="Bandit", hea_max=30, count=18, hidden=False)
    for number in range(12):
        party.ann.do(party.akira, "add_item", name=f"Thing {number}")
        party.ann.do(party.akira, "add_effect", name=f"Mood {number}")


@pytest.mark.parametrize(
    ("request_", "most"),
    [
        (lambda p: p.ann.page(f"/characters/{p.akira}/"), 10),
        (lambda p: p.ann.page(f"/characters/{p.akira}/gear/"), 12),
        (lambda p: p.ann.page(f"/characters/{p.akira}/party/"), 11),
        (lambda p: p.gm.page(f"/campaigns/{p.id}/"), 13),
        (lambda p: p.ann.page(f"/campaigns/{p.id}/journal/"), 14),
        (lambda p: p.ann.page("/"), 12),
        (lambda p: p.ann.table(p.id), 8),
        (lambda p: p.ann.do(p.akira, "damage", amount=1), 25),
        (lambda p: p.ann.tap(f"/characters/{p.akira}/do/damage/", amount=1), 27),
        (lambda p: p.run("advance", hours=720), 25),
    ],
)
def test_the_number_of_queries_does_not_grow(party, request_, most):
    counts = []
    party.ann.do(party.akira, "damage", amount=1)  # so that there is an Undo to offer
    for _ in range(2):
        request_(party)
        with CaptureQueriesContext(connection) as queries:
            request_(party)
        counts.append(len(queries))
        if len(counts) == 1:
            grow(party)
    assert counts[0] == counts[1] <= most
