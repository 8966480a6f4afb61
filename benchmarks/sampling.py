"""How many samples a row gets."""

import time
from collections.abc import Iterator

FEWEST = 3


def turns(asked: int | None, usual: int, seconds: float) -> Iterator[int]:
    """As many as were asked for. Otherwise the usual number, or fewer of a row that is slow."""
    start = time.monotonic()
    for turn in range(asked or usual):
        spent = time.monotonic() - start
        if turn and not asked and spent > (seconds if turn >= FEWEST else FEWEST * seconds):
            return
        yield turn
