"""What a scene tells: each event has words for people, and a kind for code."""

from enum import StrEnum
from typing import NamedTuple

from rules.core.dice import Roll


class Kind(StrEnum):
    """The journal stores these values, so none may change."""

    OTHER = ""
    HURT = "hurt"
    KNOCKED_OUT = "knocked_out"
    COMATOSE = "comatose"
    COLLAPSED = "collapsed"
    DYING = "dying"
    DIED = "died"
    SURVIVED = "survived"
    REVIVED = "revived"
    OUT_OF_COMA = "out_of_coma"
    WOKE = "woke"
    HEALED = "healed"
    SCARRED = "scarred"
    INTOXICATED = "intoxicated"
    SOBERED = "sobered"
    ADMITTED = "admitted"
    DISCHARGED = "discharged"
    GAINED = "gained"
    SPENT = "spent"
    PROMOTED = "promoted"
    STORY = "story"
    SECRET = "secret"  # a line of the story
    SESSION_BEGAN = "session_began"
    ROLLED = "rolled"
    TESTED = "tested"
    ALLIED = "allied"  # an NPC is on the party's side of this fight
    HIT = "hit"
    MISSED = "missed"
    ROUND_BEGAN = "round_began"
    FIGHT_ENDED = "fight_ended"
    STOPPED_EARLY = "stopped_early"
    ACCOUNT = "account"  # of a day, or of a stretch of recovery, in place of its steps
    PASSED_OVER = "passed_over"
    ROLLED_UP = "rolled_up"
    BROUGHT_IN = "brought_in"  # made by this entry, and so gone again if it is undone
    REVEALED = "revealed"
    JOINED = "joined"
    LEFT = "left"


STORIES = frozenset({Kind.STORY, Kind.SECRET})
FALLS = frozenset({Kind.KNOCKED_OUT, Kind.COMATOSE, Kind.COLLAPSED, Kind.DYING, Kind.DIED})


class Readers(StrEnum):
    ALL = "all"
    GM = "gm"
    PLAYERS = "players"  # what players get in place of what is for the GM


class Event(NamedTuple):
    character_id: int | None  # None for the table as a whole
    text: str
    kind: Kind
    rolls: list[Roll]
    readers: Readers
    hour: int
    hea: int
