"""Stat blocks in pasted text: the books' two layouts amid the rest of a page, and one by hand."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from rules.core.ladder import BELTS
from rules.core.limits import ATTRIBUTES
from sheets.files.bestiary.reading import Reading, require_room_for
from sheets.storage.creatures import NINE_NUMBERS

BY_HAND = re.compile(r"(?<![\w/／.,])[-−]?\d[\d,.]{0,12}(?: ?[/／] ?[^\s/／,;]{1,12}){3,}")
BY_HAND_EXAMPLE = "Bandit 40/3/1/2/2/2/3/2/1, Club 4"

SPACE = r"[^\S\n]"
YOKAI = (
    *("health", r"carry(?:ing)?", r"physical\s+beauty", "movement", "awareness"),
    *("defensive", "strength", "stamina", "stealth"),
)
LABELS = {
    **{key: rf"{word}(?:\s+points?)?" for key, word in zip(NINE_NUMBERS, YOKAI, strict=True)},
    "ki": r"ki\s+energy",
    "experience": r"exp(?:\.|erience)?\s*points?",
}
HEADER = r"[^\w\n]+".join(("hea", *ATTRIBUTES))
# All that matters on a page. Its prose may hold "name:", so that counts in capitals or first.
MARK = re.compile(
    rf"(?P<name>(?:^{SPACE}{{0,200}}name|\b(?-i:NAME)) ?[:：])"
    rf"|\b(?P<header>{HEADER})\b"
    rf"|\b(?:{'|'.join(f'(?P<{key}>{label})' for key, label in LABELS.items())}) ?[:：]",
    re.IGNORECASE | re.MULTILINE,
)
VALUE = re.compile(rf"{SPACE}*(\S{{1,20}})|\s*(\d\S{{0,20}}){SPACE}*$", re.MULTILINE)
NINE = re.compile(rf"^[ \t|]*((?:\d[\d,.]*(?:{SPACE}|\|)+){{8}}\d[\d,.]*)(?![^\s|])", re.MULTILINE)
COLORS = "|".join(dict.fromkeys(belt.partition(",")[0] for belt in BELTS))
DEGREE = r"(?:(\d)(?:st|nd|rd|th)?[ -]degree )?"
BELT = re.compile(
    rf"\bbelt(?: rank| color)? ?: *{DEGREE}({COLORS})\b|\b{DEGREE}({COLORS}) belt\b"
    rf"|\n *{DEGREE}({COLORS}) *$",
    re.IGNORECASE | re.MULTILINE,
)
COLUMN_GAP = re.compile(r"\s\s|\t")
RUNS_ON = re.compile(r" [^\W\d]")  # into the next column, with no gap to tell them apart
NO_KI = ("n/a", "none", "-", "–", "—")
WITHIN_A_NAME = ("of", "the", "no", "and")
# These start the next column's sentence, though their capital makes them look like more name.
OPENERS = re.compile(
    r"(?:a|an|the|this|that|these|there|he|she|it|they|his|her|their|if|when|while|once|as|in|on"
    r"|at|for|after|but|however|each|all|any|should|you|gm|pcs?|of|no|and)\W*",
    re.IGNORECASE,
)
WORDS_IN_A_NAME = 6


class Mark(NamedTuple):
    key: str
    line: int
    label: str
    after: str  # up to the next mark

    @property
    def value(self) -> str:
        found = VALUE.match(self.after)
        return (found[1] or found[2]).rstrip(".,;") if found else ""

    @property
    def runs_on(self) -> bool:
        found = VALUE.match(self.after) if self.key in LABELS else None
        return bool(RUNS_ON.match(self.after, found.end() if found else 0))


@dataclass
class Block:
    """From one NAME to the next."""

    name: Mark | None
    marks: list[Mark] = field(default_factory=list)
    reward: dict[str, str] = field(default_factory=dict)

    @property
    def yokai(self) -> list[Mark]:
        """Its labelled numbers. Those in capitals are the block's, where prose has them too."""
        labelled = [mark for mark in self.marks if mark.key in NINE_NUMBERS]
        found = [mark for mark in labelled if mark.label.isupper()] or labelled
        return found if len({mark.key for mark in found}) > 1 else []

    @property
    def people(self) -> list[tuple[Mark, re.Match[str]]]:
        """Each header with nine numbers below it. That of a chart of ranks has none."""
        found = ((mark, NINE.search(mark.after)) for mark in self.marks if mark.key == "header")
        return [(header, numbers) for header, numbers in found if numbers]


def read_stat_blocks(text: str) -> Reading:
    reading, by_hand, rest = Reading(), [], []
    for number, line in enumerate(text.splitlines(), 1):
        if numbers := BY_HAND.search(line) if "/" in line or "／" in line else None:
            by_hand.append((f"Line {number}", line, numbers))
        rest.append("" if numbers else line.replace("\u00a0", " "))
    require_room_for(len(by_hand), (line[found.end() :] for _, line, found in by_hand))
    for place, line, found in by_hand:
        _read_by_hand(reading, place, line, found)
    blocks = _blocks("\n".join(rest))
    if len(blocks) > 1 or blocks[0].yokai or blocks[0].people:
        _read_printed(reading, blocks)
        return reading
    # With no page of a book around them, the other lines were meant for creatures too.
    for number, line in enumerate(rest, 1):
        if line.strip():
            why = f"“{line.strip()[:60]}” is not like “{BY_HAND_EXAMPLE}”."
            reading.leave_out(f"Line {number}", "", why)
    return reading


def _read_by_hand(reading: Reading, place: str, line: str, found: re.Match[str]) -> None:
    name = re.sub(r"^[-*•]\s", "", line[: found.start()].strip()).rstrip(":, \t")
    numbers = [number.strip() for number in re.split("[/／]", found[0])]
    keys = (*NINE_NUMBERS, "ki_max")
    if not len(NINE_NUMBERS) <= len(numbers) <= len(keys):
        reading.leave_out(place, name, f"It has {len(numbers)} numbers. Write 9, or 10 with Ki.")
        return
    typed = dict(zip(keys, numbers, strict=False))
    reading.add(place, typed | {"name": name, "weapons": line[found.end() :].strip()})


def _blocks(text: str) -> list[Block]:
    """The first has no name: it is whatever comes before one."""
    line_starts = [0, *(found.end() for found in re.finditer("\n", text))]
    found = list(MARK.finditer(text))
    ends = [*(one.start() for one in found), len(text)][1:]
    blocks = [Block(None)]
    for one, end in zip(found, ends, strict=True):
        line = bisect(line_starts, one.start())
        mark = Mark(str(one.lastgroup), line, one[0], text[one.end() : end])
        if mark.key == "name":
            blocks.append(Block(mark))
        else:
            blocks[-1].marks.append(mark)
    return blocks


def _read_printed(reading: Reading, blocks: list[Block]) -> None:
    rewards = _hand_out_rewards(blocks)
    without_numbers, last_line = [], 0
    for block in blocks:
        first_numbers = [mark for mark in block.yokai if mark.key == "hea_max"] or block.yokai[:1]
        starts = first_numbers or [header for header, _ in block.people]
        if block.name and block.name.line == last_line:
            why = "Two blocks stand side by side. Paste them one at a time."
            reading.leave_out(f"Line {last_line}", "", why)
            continue
        if block.name and starts:
            own = [mark for mark in block.marks if id(mark) not in rewards]
            _read_block(reading, block, block.name, own)
        elif block.name:
            without_numbers.append(block.name)
        for start in starts[1:] if block.name else starts:
            reading.leave_out(f"Line {start.line}", "", "These numbers have no “NAME:” above them.")
        last_line = block.name.line if block.name else 0
    for mark in without_numbers:
        if not reading.has(name := _name(mark, runs_on=False)[0]):
            reading.leave_out(f"Line {mark.line}", name, "Its nine numbers were not found.")


def _hand_out_rewards(blocks: list[Block]) -> set[int]:
    """A yokai's comes before its numbers, and may come before its name. Returns the marks used."""
    used: set[int] = set()
    since_numbers: list[Mark] = []
    for block in blocks:
        yokai = block.yokai
        start = next(iter(yokai or [header for header, _ in block.people]), None)
        for mark in block.marks:
            if mark is start:
                box = dict(_reward_in(since_numbers)) if yokai else {}
                block.reward = {key: one.value for key, one in box.items()}
                used.update(map(id, box.values()))
                since_numbers = []
            elif mark.key in ("ki", "experience"):
                since_numbers.append(mark)
    return used


def _reward_in(marks: list[Mark]) -> Iterator[tuple[str, Mark]]:
    for at in reversed(range(len(marks))):
        if marks[at].key == "experience":
            yield "reward_experience", marks[at]
            for mark in (*marks[at + 1 : at + 2], *marks[:at][-1:]):
                # A yokai's own Ki is set in capitals, and a reward's is not.
                own = "ENERGY" in mark.label and not marks[at].label.isupper()
                if mark.key == "ki" and not own:
                    yield "reward_ki", mark
                    return
            return


def _read_block(reading: Reading, block: Block, heading: Mark, marks: list[Mark]) -> None:
    typed = dict(block.reward)
    if used := block.yokai:
        # Where a second block has lost its name, its numbers must not fill gaps in the first.
        for mark in takewhile(lambda mark: mark.key not in typed, used):
            typed[mark.key] = mark.value
        runs_on = False
    else:
        header, numbers = block.people[0]
        typed |= zip(NINE_NUMBERS, numbers[1].replace("|", " ").split(), strict=True)
        used, runs_on = [header], bool(RUNS_ON.match(header.after, numbers.end()))
        if belt := BELT.search(heading.after):
            typed["belt"] = _belt(belt)
    ki = [mark for mark in marks if mark.key == "ki"]
    ki = [mark for mark in ki if mark.line >= used[0].line][:1] or ki[-1:]
    for mark in ki:
        typed["ki_max"] = "0" if mark.value.lower() in NO_KI else mark.value
    name, beside = _name(heading, runs_on or any(mark.runs_on for mark in used + ki))
    if beside:
        reading.passed_over.add(f"Line {heading.line}: “{beside[:40]}”, after the name {name}.")
    reading.add(f"Line {heading.line}", typed | {"name": name})


def _belt(found: re.Match[str]) -> str:
    *degree, color = filter(None, found.groups())
    return color.capitalize() + "".join(f", degree {number}" for number in degree)


def _name(mark: Mark, runs_on: bool) -> tuple[str, str]:
    """And whatever stood beside it, where it took a guess to tell the two apart."""
    line = mark.after.strip().partition("\n")[0][:400]
    line, *next_column = COLUMN_GAP.split(line, 1)
    if (belt := BELT.search(line)) and belt.start():
        return line[: belt.start()].rstrip(" ,(-–"), ""
    words = line.split()
    like_a_name = len(words) <= WORDS_IN_A_NAME and not line.endswith((".", ",", "-"))
    if next_column or not words or (like_a_name and not runs_on):
        return line, ""
    shouted = words[0].isupper() and len(words[0].rstrip(".")) > 1

    def belongs(word: str) -> bool:
        capital = word.isupper() if shouted else word.lstrip("(“\"'")[:1].isupper()
        return capital or word in WITHIN_A_NAME or word.isdecimal()

    name = [words[0], *takewhile(belongs, words[1:])]
    while len(name) > 1 and OPENERS.fullmatch(name[-1]):
        name.pop()
    return " ".join(name).rstrip(",.;"), " ".join(words[len(name) :])
