"""What came of one try at sending."""

from enum import Enum, auto
from typing import NamedTuple


class Verdict(Enum):
    SENT = auto()
    LIMITED = auto()  # the message is tried again when Discord says
    FAILED = auto()  # it is tried again, ever less often
    REFUSED = auto()  # it never will be taken, and the next one may
    GONE = auto()  # the address must not be tried again


class Answer(NamedTuple):
    verdict: Verdict
    problem: str = ""  # in our own words, for the GM: a reply's might hold the address
    wait_s: float = 0  # that Discord asks for
