"""One WebSocket, at /live/CHANNEL."""

import asyncio
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db import Error
from django.http import parse_cookie
from django.http.request import split_domain_port, validate_host

from nvs_site.push.hub import hub
from nvs_site.push.presence import register
from nvs_site.push.watchers import Watcher, admit
from sheets.access.channels import Channel
from sheets.limits import SOCKETS_PER_ACCOUNT

POLICY_VIOLATION = 1008


async def serve_socket(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await receive()
    watcher = await _admitted(scope)
    if not watcher or hub.sockets_of[watcher.granted.player_id] >= SOCKETS_PER_ACCOUNT:
        await send({"type": "websocket.close", "code": POLICY_VIOLATION})
        return
    hub.add(watcher)
    register.someone_came()
    try:
        await send({"type": "websocket.accept"})
        speaking = asyncio.create_task(_speak(watcher, send))
        try:
            while (await receive())["type"] != "websocket.disconnect":
                pass
        finally:
            speaking.cancel()
    finally:
        hub.remove(watcher)


async def _admitted(scope: dict[str, Any]) -> Watcher | None:
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    channel = scope["path"].startswith("/live/") and Channel.read(scope["path"][len("/live/") :])
    session_key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME, "")
    if not (channel and session_key.isalnum() and _from_our_own_page(headers)):
        return None
    try:
        return await hub.query(admit, session_key, channel)
    except Error:
        return None


def _from_our_own_page(headers: dict[str, str]) -> bool:
    origin, host = headers.get("origin", ""), headers.get("host", "")
    if origin and origin == settings.PUBLIC_URL:
        return True
    known = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return known and origin in (f"http://{host}", f"https://{host}")


async def _speak(watcher: Watcher, send: Any) -> None:
    with suppress(OSError, RuntimeError):  # the other side closed as we were sending
        while watcher.number is not None:
            watcher.news.clear()
            await send({"type": "websocket.send", "text": f"revision {watcher.number}"})
            await watcher.news.wait()
        await send({"type": "websocket.close", "code": POLICY_VIOLATION})
