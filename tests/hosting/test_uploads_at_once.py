"""Uploads are read before anyone knows who sends them."""

import asyncio
import json
import tempfile
import tracemalloc

import pytest
from django.core.wsgi import get_wsgi_application

from nvs_site.server import bodies
from nvs_site.server.bridge import serve_request
from sheets.limits import MB

PIECE = bytes(100_000)


async def upload(site, sender, size):
    """A stranger's, in step with the others."""
    pieces, sent = list(range(size // len(PIECE))), []

    async def receive():
        await asyncio.sleep(0)
        return {"type": "http.request", "body": PIECE, "more_body": bool(pieces.pop())}

    async def send(message):
        sent.append(message)

    scope = {
        "method": "POST",
        "path": "/api/campaigns/import",
        "query_string": b"",
        "http_version": "1.1",
        "client": ("127.0.0.1", sender),
        "headers": [(b"host", b"localhost"), (b"transfer-encoding", b"chunked")],
    }
    await serve_request(site, scope, receive, send)
    return sent[0]["status"], json.loads(sent[1]["body"])["message"]


@pytest.fixture
def at_once():
    site = get_wsgi_application()

    async def together(sizes):
        return await asyncio.gather(*(upload(site, *one) for one in enumerate(sizes)))

    return lambda *sizes: asyncio.run(together(sizes))


def test_many_large_uploads_take_little_memory(at_once):
    at_once(MB)  # whatever is loaded on first use
    tracemalloc.start()
    try:
        answers = at_once(*[5 * MB] * 8)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert [status for status, _ in answers] == [401] * 8
    assert peak < 5 * MB


def test_they_share_a_fixed_room_on_disk_and_give_it_back(at_once, monkeypatch):
    monkeypatch.setattr(bodies, "ON_DISK_BYTES", 3 * MB)
    answers = dict(at_once(2 * MB, 2 * MB))
    assert "no room for that just now" in answers[503]
    assert at_once(3 * MB)[0][0] == 401


def test_a_disk_that_refuses_turns_away_only_what_is_large(at_once, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    assert [status for status, _ in at_once(MB, len(PIECE))] == [503, 401]
