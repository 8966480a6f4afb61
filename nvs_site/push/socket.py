"""One WebSocket, at /live/CAMPAIGN."""

import asyncio
import re
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db import Error
from django.http import parse_cookie
from django.http.request import split_domain_port, validate_host

from nvs_site.push.hub import HEARTBEAT_S, Watcher, hub
from nvs_site.push.watchers import Pass, admit
from sheets.limits import SOCKETS_PER_ACCOUNT

POLICY_VIOLATION = 1008


async def serve_socket(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await receive()
    granted = await _admitted(scope)
    if not granted or hub.sockets_of[granted.player_id] >= SOCKETS_PER_ACCOUNT:
        await send({"type": "websocket.close", "code": POLICY_VIOLATION})
        return
    watcher = Watcher(granted)
    hub.add(watcher)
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


async def _admitted(scope: dict[str, Any]) -> Pass | None:
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    address = re.fullmatch(r"/live/([0-9]{1,15})", scope["path"])
    session_key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME, "")
    if not (address and session_key.isalnum() and _from_our_own_page(headers)):
        return None
    try:
        return await hub.query(admit, session_key, int(address[1]))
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
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_S):
                    await watcher.news.wait()
            watcher.news.clear()
            if watcher.lapsed:
                await send({"type": "websocket.close", "code": POLICY_VIOLATION})
                return
            if watcher.revision is not None:
                await send({"type": "websocket.send", "text": f"revision {watcher.revision}"})
