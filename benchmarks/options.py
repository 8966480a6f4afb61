"""The command line."""

import argparse
from dataclasses import dataclass

PARTS = {
    "requests": "benchmarks.requests.measuring",
    "commands": "benchmarks.commands",
    "browser": "benchmarks.browser.measuring",
    "load": "benchmarks.load.measuring",
}
FULL_CLUB, FULL_SECONDS = 200, 60


@dataclass(frozen=True)
class Options:
    parts: list[str]
    only: str
    samples: int | None
    postgres: str
    campaigns: int
    seconds: int
    workers: int

    def wants(self, row_name: str) -> bool:
        return self.only.casefold() in row_name.casefold()


def read_options() -> Options:
    parser = argparse.ArgumentParser(
        "python3 scripts/benchmark.py",
        description="Times the real server on a scratch site, and prints Markdown tables. "
        "It exits with 1 if a budget is missed. It needs Linux.",
    )
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (all of them)")
    add("--only", default="", metavar="WORD", help="just the rows with this in their name")
    add("--samples", type=positive, metavar="N", help="of each row, however long that takes")
    add(
        "--postgres",
        default="",
        metavar="URL",
        help="a PostgreSQL on which a scratch database may be made and dropped; "
        "the database that the URL names is not written to",
    )
    add("--campaigns", type=positive, default=FULL_CLUB, help="of the large site (%(default)s)")
    add("--seconds", type=positive, default=FULL_SECONDS, help="of steady load (%(default)s)")
    add("--workers", type=positive, default=2, help="under load (%(default)s)")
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
