"""How far a long copy has come."""

import sys


def say(text: str) -> None:
    """Not on standard output, which `token` keeps for the token."""
    print(text, file=sys.stderr, flush=True)


class Progress:
    """A line for each tenth, which reads as well in a log as on a terminal."""

    def __init__(self, label: str, step: int) -> None:
        self.label = label
        self.step = step
        self.tenths = 0

    def report(self, done: int, total: int) -> None:
        """A copy that takes a single step is over too soon to report."""
        if total > self.step and 10 * done // total > self.tenths:
            self.tenths = 10 * done // total
            say(f"{self.label}: {100 * done // total}%")
