"""The command line."""

import argparse
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

PARTS = ("requests", "commands", "browser", "load", "asking", "isolation")
FEWEST_SAMPLES = 3


@dataclass(frozen=True)
class Options:
    parts: list[str]
    only: list[str]
    size: str | None
    samples: int | None
    postgres: str
    keep: Path | None
    campaigns: int
    seconds: int | None
    rate: int
    workers: int | None
    memory_cap: int | None

    def wants(self, row_name: str) -> bool:
        return all(words.casefold() in row_name.casefold() for words in self.only)

    def turns(self, usual: int, seconds: float) -> Iterator[int]:
        """As many as were asked for. Otherwise the usual number, or fewer of a slow row."""
        start = time.monotonic()
        for turn in range(self.samples or usual):
            allowed = seconds if turn >= FEWEST_SAMPLES else FEWEST_SAMPLES * seconds
            if turn and not self.samples and time.monotonic() - start > allowed:
                return
            yield turn


def read_options() -> Options:
    parser = argparse.ArgumentParser(
        "python3 scripts/benchmark.py",
        description="Times the real server on a scratch site, and prints Markdown tables. "
        "It exits with 1 if a budget is missed. It needs Linux.",
    )
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (all of them)")
    add("--only", nargs="+", default=[], metavar="WORD", help="rows with all these in their name")
    add("--size", choices=("usual", "long", "large"), help="just this column of the requests")
    add("--samples", type=positive, metavar="N", help="of each row, however long that takes")
    add("--postgres", default="", metavar="URL", help="where to make and drop a scratch database")
    add("--keep", type=Path, metavar="DIR", help="keep the large site here, and use it again")
    add("--campaigns", type=positive, default=200, help="of the large site (%(default)s)")
    add("--seconds", type=positive, help="of steady load (60), or of each heavy request (10)")
    add("--rate", type=positive, default=100, help="actions a second of steady load (%(default)s)")
    add("--workers", type=positive, help="under load (2), or in isolation (1)")
    add("--memory-cap", type=positive, metavar="MB", help="on each process of the server")
    given = parser.parse_args()
    if unknown := set(given.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}; choose from {', '.join(PARTS)}")
    if given.postgres and not given.postgres.startswith(("postgres://", "postgresql://")):
        parser.error("--postgres takes a URL that starts with postgres://")
    given.parts = given.parts or list(PARTS)
    return Options(**vars(given))


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)
