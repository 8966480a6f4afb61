import json
import socket
from contextlib import ExitStack

import pytest

from sheets.limits import BODY_BYTES, UPLOAD_BYTES
from tests.hosting.browser import PATIENCE_S


def post(table, path, body):
    """A body that is an iterator is sent in chunks, with no length."""
    headers = {"Authorization": f"Bearer {table.token}"}
    response = table.server.request("POST", f"/api/{path}", body, headers)
    return response.status, json.loads(response.content)


def begin_upload(table, length, start=""):
    head = (
        f"POST /api/characters/{table.sheet}/actions HTTP/1.1\r\nHost: localhost\r\n"
        f"Authorization: Bearer {table.token}\r\nContent-Length: {length}\r\n\r\n"
    )
    connection = socket.create_connection(("127.0.0.1", table.server.port), PATIENCE_S)
    connection.sendall(f"{head}{start}".encode())
    return connection


def in_chunks(body):
    return (body[start : start + 50_000] for start in range(0, len(body), 50_000))


@pytest.mark.parametrize("sent", [bytes, in_chunks])
def test_a_body_may_fill_the_limit_but_not_pass_it(table, sent):
    body = b'{"name": "Padded"}'.rjust(BODY_BYTES)
    assert post(table, "campaigns", sent(body))[1]["name"] == "Padded"
    status, refusal = post(table, "campaigns", sent(body + b" "))
    assert (status, refusal["error"]) == (413, "too_large")
    assert "1 MB" in refusal["message"]


@pytest.mark.parametrize("sent", [bytes, in_chunks])
def test_an_import_has_a_limit_of_its_own(table, sent):
    body = json.dumps(table.api(f"characters/{table.sheet}/export")).encode().rjust(UPLOAD_BYTES)
    assert post(table, "characters/import", sent(body))[0] == 201
    status, refusal = post(table, "characters/import", sent(body + b" "))
    assert (status, "10 MB" in refusal["message"]) == (413, True)


def test_a_huge_body_is_refused_before_it_is_sent(table):
    with begin_upload(table, 10**12) as connection:
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_stalled_uploads_hold_nobody_up_and_do_nothing_when_dropped(table):
    blow = '{"action": "damage", "amount": 1}'
    with ExitStack() as stalled:
        for _ in range(20):
            stalled.enter_context(begin_upload(table, len(blow) + 1, blow))
        table.blow()
    table.blow()
    assert len(table.blows_at(table.server)) == 2
