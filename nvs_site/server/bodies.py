"""A request's body, read before Django sees it, so that a slow upload holds no thread.

Nobody has yet checked who is sending. So a large one waits on disk, and all share a fixed room.
"""

import asyncio
import errno
import logging
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import Any, ClassVar

from nvs_site.failures import most_bytes
from sheets.limits import CAMPAIGN_FILE_BYTES

log = logging.getLogger(__name__)

STALLED_S = 60
IN_MEMORY_BYTES = 256 * 1024  # more than any tap or note
ON_DISK_BYTES = 10 * CAMPAIGN_FILE_BYTES


class Body:
    all_on_disk: ClassVar[int] = 0

    def __init__(self) -> None:
        self.file = SpooledTemporaryFile(IN_MEMORY_BYTES)  # noqa: SIM115
        self.size = self._on_disk = 0
        self.had_no_room = False

    async def receive(self, scope: dict[str, Any], receive: Any) -> bool:
        """False if its sender has gone. Past the limit it stops, and Django refuses its length."""
        headers = dict(scope["headers"])
        if b"content-length" not in headers and b"transfer-encoding" not in headers:
            return True
        declared = int(headers.get(b"content-length", 0))
        most, more = most_bytes(scope["path"], declared), True
        try:
            while more and max(declared, self.size) <= most:
                message: dict[str, Any] = {"type": "http.disconnect"}
                with suppress(TimeoutError):
                    async with asyncio.timeout(STALLED_S):
                        message = await receive()
                if message["type"] == "http.disconnect":
                    return False
                self._add(message["body"])
                more = message.get("more_body", False)
            self.file.seek(0)
        except OSError as error:
            log.warning("An upload was turned away: %s", error)
            self.had_no_room = True
        others = [header for header in scope["headers"] if header[0] != b"content-length"]
        scope["headers"] = [*others, (b"content-length", b"%d" % max(declared, self.size))]
        return True

    def _add(self, piece: bytes) -> None:
        self.size += len(piece)
        if self.size > IN_MEMORY_BYTES:
            if Body.all_on_disk - self._on_disk + self.size > ON_DISK_BYTES:
                raise OSError(errno.EDQUOT, "Too many are under way")
            Body.all_on_disk += self.size - self._on_disk
            self._on_disk = self.size
        self.file.write(piece)

    def close(self) -> None:
        Body.all_on_disk -= self._on_disk
        with suppress(OSError):  # a full disk refuses the last piece again
            self.file.close()
