"""One call to a webhook, bounded in time and size."""

import asyncio
import json
from contextlib import suppress
from functools import cache
from typing import Any

import httpx
from django.conf import settings

from nvs_site.discord.answers import Answer, Verdict
from sheets.access.webhook_addresses import may_call

PATIENCE_S = 10
REPLY_BYTES = 16_384
UNSAID_WAIT_S, LONGEST_WAIT_S = 5, 24 * 3600

_certificates = cache(httpx.create_ssl_context)


async def call(url: str, message: dict[str, Any]) -> Answer:
    if not may_call(url, settings.WEBHOOK_PREFIXES):
        return Answer(Verdict.FAILED, "This site's host no longer allows that address.")
    try:
        # Without `wait`, Discord says nothing of a message that it loses.
        address = httpx.URL(url).copy_set_param("wait", "true")
        async with (
            asyncio.timeout(PATIENCE_S),
            httpx.AsyncClient(
                verify=_certificates(),
                headers={"Accept-Encoding": "identity"},
                timeout=None,
                follow_redirects=False,
                trust_env=False,
            ) as client,
            client.stream("POST", address, json=message) as reply,
        ):
            return await _answer(reply)
    except TimeoutError:
        return Answer(Verdict.FAILED, f"Discord did not answer within {PATIENCE_S} seconds.")
    except (httpx.HTTPError, httpx.InvalidURL, OSError):
        return Answer(Verdict.FAILED, "Discord could not be reached.")


async def _answer(reply: httpx.Response) -> Answer:
    status, headers = reply.status_code, reply.headers
    if reply.is_success:
        used_up = headers.get("X-RateLimit-Remaining") == "0"
        wait_s = _seconds(headers.get("X-RateLimit-Reset-After")) if used_up else 0
        return Answer(Verdict.SENT, wait_s=wait_s)
    if status == 429:
        wait_s = _seconds(await _retry_after(reply), headers.get("Retry-After"))
        return Answer(Verdict.LIMITED, "Discord has asked for a pause (429).", wait_s)
    if status in (401, 404, 410):
        return Answer(Verdict.GONE, f"Discord no longer knows this webhook ({status}).")
    if status in (400, 413, 422):
        return Answer(Verdict.REFUSED, f"Discord refused a message ({status}).")
    if 300 <= status < 400:
        return Answer(Verdict.FAILED, f"The address redirects ({status}), which is not followed.")
    return Answer(Verdict.FAILED, f"Discord answered with an error ({status}).")


async def _retry_after(reply: httpx.Response) -> Any:
    body = b""
    async for piece in reply.aiter_raw():
        if len(body := body + piece) > REPLY_BYTES:
            return None
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        return json.loads(body)["retry_after"]
    return None


def _seconds(*said: Any) -> float:
    """The first that makes sense."""
    for one in said:
        with suppress(ValueError, TypeError, OverflowError):
            if float(one) >= 0:
                return min(float(one), LONGEST_WAIT_S)
    return UNSAID_WAIT_S
