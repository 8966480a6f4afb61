"""A stretch of the journal, retold in a few sentences from the kinds of its events."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from rules.core.events import FALLS, STORIES, Kind
from rules.core.words import HOURS_IN_A_DAY, as_a_sentence, count, duration, listing
from sheets.actions.action import FIGHT_BEGINS, GOES_ON, JOURNEY
from sheets.actions.catalog import part_of
from sheets.journal.reading import Part, Report
from sheets.operations.npcs import kind_of

TALLIES = {
    "experience": "experience",
    "hansatsu": "Hansatsu",
    "fame": "fame",
    "infamy": "infamy",
    "ki_max": "Ki",
}
# Gravest first. Of one character in one fight or entry, only the first that applies is told.
FATES = {
    Kind.REVIVED: "came back to life",
    Kind.DIED: "died",
    Kind.SURVIVED: "came within a breath of death",
    Kind.DYING: "lay dying",
    Kind.COMATOSE: "fell into a coma",
    Kind.COLLAPSED: "collapsed in the weather",
    Kind.KNOCKED_OUT: "passed out",
    Kind.ADMITTED: "went to hospital",
    Kind.JOINED: "joined the party",
    Kind.LEFT: "left the party",
}
FEW = {2: "pair", 3: "trio"}
# An NPC's Fortitude Test is rolled with the blow, so its coma is told only as having survived.
DOWN = FALLS | {Kind.SURVIVED}
MOST_BEATS = 14  # beyond which only the story, deaths, fights and promotions are told

Who = int | str  # as `Part.who` gives it


@dataclass
class _Fight:
    rounds: int = 1
    ended: bool = False
    ours: dict[Who, str] = field(default_factory=dict)  # each with their latest name
    npcs: dict[Who, str] = field(default_factory=dict)
    kinds: defaultdict[Who, set[str]] = field(default_factory=lambda: defaultdict(set))

    def told(self) -> str:
        down = {who for who, kinds in self.kinds.items() if kinds & DOWN}
        against = {
            who: name for who, name in self.npcs.items() if Kind.ALLIED not in self.kinds[who]
        }
        foes = _grouped(against.values()) or "among themselves"
        if not self.ended:
            fight = f"The party was still fighting {foes}."
        elif against and down >= against.keys():
            fight = f"The party defeated {foes} in {count(self.rounds, 'round')}."
        elif against and self.ours and down >= self.ours.keys():
            fight = f"The party was beaten by {foes}."
        else:
            fight = f"The party fought {foes} for {count(self.rounds, 'round')}."
        ours = {self.ours[who]: kinds for who, kinds in self.kinds.items() if who in self.ours}
        return " ".join([fight, *_fates(ours, {Kind.KNOCKED_OUT: "went down"})])


@dataclass
class _Journey:
    hours: int

    def told(self) -> str:
        return f"The party travelled for {duration(self.hours)}."


class _Telling:
    def __init__(self, party: Collection[Who], allies: Iterable[int | None]) -> None:
        self.party, self.allies = party, allies
        self.beats: list[tuple[bool, str | _Fight | _Journey]] = []  # and whether each must stay
        self.fight: _Fight | None = None
        self.stopped: _Journey | None = None
        self.hours: list[int] = []
        self.scarred: dict[str, None] = {}
        self.tallies: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def read(self, entry: Report) -> None:
        kinds = {kind for part in entry.parts for _, _, kind in part.events}
        clock = [part.changes["hour"] for part in entry.parts if "hour" in part.changes]
        self.hours += clock[0] if clock else [entry.hour] * (not self.hours)
        role = part_of(entry.action)
        if role == JOURNEY:
            self.beats.append((False, journey := _Journey(0)))
            self.stopped = journey
        if clock and self.stopped and role in (JOURNEY, GOES_ON):
            self.stopped.hours += clock[0][1] - clock[0][0]
        if clock and not (role in (JOURNEY, GOES_ON) and Kind.STOPPED_EARLY in kinds):
            self.stopped = None
        if not self.fight and (role == FIGHT_BEGINS or kinds & {Kind.HIT, Kind.MISSED}):
            self.beats.append((True, fight := _Fight()))
            self.fight = fight
        if self.fight:
            self.fight.rounds += Kind.ROUND_BEGAN in kinds

        fates = self.fight.kinds if self.fight else defaultdict(set)
        for part in entry.parts:
            self._read_line(part, fates, fighting=any(p.subject == "fight" for p in entry.parts))
            if entry.version == 1 and part.character_id in self.allies:  # it does not tell sides
                fates[part.who].add(Kind.ALLIED)
        if not self.fight:
            ours = {p.name: fates[p.who] for p in entry.parts if p.who in self.party}
            self.beats += [(Kind.DIED in kinds, text) for text in _fates(ours)]
        elif Kind.FIGHT_ENDED in kinds:
            self.fight.ended, self.fight = True, None

    def _read_line(self, part: Part, fates: defaultdict[Who, set[str]], *, fighting: bool) -> None:
        kinds = {kind for _, _, kind in part.events}
        for text, _, kind in (event for event in part.events if event[2] in STORIES):
            line = as_a_sentence(text)  # a secret is marked, lest the GM read it aloud
            self.beats.append((True, f"(In secret: {line})" if kind == Kind.SECRET else line))
        if not part.name:
            return
        fates[part.who] |= kinds
        ours = part.who in self.party
        if self.fight and fighting:
            (self.fight.ours if ours else self.fight.npcs)[part.who] = part.name
        if not ours:
            return
        if Kind.SCARRED in kinds:
            self.scarred[part.name] = None
        if Kind.PROMOTED in kinds:
            self.beats.append((True, f"{part.name} earned a new belt: {part.changes['belt'][1]}."))
        for key in TALLIES.keys() & part.changes.keys():
            before, after = part.changes[key]
            paid_for_a_belt = key == "experience" and Kind.PROMOTED in kinds
            self.tallies[part.name][key] += 0 if paid_for_a_belt else after - before

    def sentences(self) -> list[str]:
        short = len(self.beats) <= MOST_BEATS
        kept = [beat for must_stay, beat in self.beats if short or must_stay]
        told = [beat if isinstance(beat, str) else beat.told() for beat in kept]
        # One who was dying and then died or lived is told of once.
        told = [text for text in told if not _is_settled(text, told)]
        if self.scarred:
            told.append(f"{listing(self.scarred)} will carry the scars.")
        return [*self._days(), *told]

    def _days(self) -> list[str]:
        first, last = (self.hours[at] // HOURS_IN_A_DAY + 1 for at in (0, -1))
        if first == last:
            return [f"It was day {first}."]
        return [f"{count(last - first, 'day')} went by, from day {first} to day {last}."]

    def reckoning(self) -> list[str]:
        """What all gained alike, and then a sentence for each other thing."""
        for_all, told = [], []
        for key, thing in TALLIES.items():
            alike: defaultdict[int, list[str]] = defaultdict(list)
            for name, tally in self.tallies.items():
                alike[tally[key]].append(name)
            alike.pop(0, None)
            clauses: list[str] = []
            for amount, names in sorted(alike.items(), reverse=True):
                if amount > 0 and len(names) == len(self.party) > 1:
                    for_all.append(f"{amount:,} {thing}")
                    continue
                did = f"{'gained' if amount > 0 else 'parted with'} {abs(amount):,}"
                what = f"{f' {thing}' * (not clauses)}{' each' * (len(names) > 1)}"
                clauses.append(f"{listing(names)} {did}{what}")
            told += [f"{', '.join(clauses)}."] * bool(clauses)
        return [f"Everyone gained {listing(for_all)}.", *told] if for_all else told


def _is_settled(text: str, told: list[str]) -> bool:
    who = text.removesuffix(f" {FATES[Kind.DYING]}.")
    return any(f"{who} {FATES[end]}." in told for end in (Kind.DIED, Kind.SURVIVED)) and who != text


def _fates(kinds_of: dict[str, set[str]], reworded: dict[Kind, str] | None = None) -> list[str]:
    words, names = FATES | (reworded or {}), defaultdict(list)
    for name, kinds in kinds_of.items():
        if gravest := next((kind for kind in FATES if kind in kinds), None):
            names[gravest].append(name)
    return [f"{listing(names[kind])} {words[kind]}." for kind in FATES if kind in names]


def _grouped(names: Collection[str]) -> str:
    """Bandit 1 and Bandit 2 are the Bandit pair, since no name's plural can be guessed."""
    alike: defaultdict[str, list[str]] = defaultdict(list)
    for name in names:
        alike[kind_of(name)].append(name)
    groups = [
        f"the {kind} {FEW.get(len(some), f'troop of {len(some)}')}" if some[1:] else some[0]
        for kind, some in alike.items()
    ]
    return listing(groups) if groups else ""


def recap(
    entries: Iterable[Report], party: Collection[Who], allies: Iterable[int | None]
) -> list[str]:
    """Its paragraphs, from entries that are oldest first. What was undone is left out."""
    telling = _Telling(party, allies)
    for entry in entries:
        if not entry.undone_by:
            telling.read(entry)
    if not telling.hours:
        return ["Nothing is written of it."]
    return [" ".join(some) for some in (telling.sentences(), telling.reckoning()) if some]
