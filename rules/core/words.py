"""Numbers and times as the table says them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

HOURS_IN_A_DAY = 24
# Each lasts two of ours, and the Rat's begins at 23:00.
EDO_HOURS = (
    *("Rat", "Ox", "Tiger", "Rabbit", "Dragon", "Snake"),
    *("Horse", "Goat", "Monkey", "Rooster", "Dog", "Boar"),
)
LABELS = {
    "car": "CAR",
    "phb": "PhB",
    "mov": "MOV",
    "awa": "AWA",
    "def": "DEF",
    "str": "STR",
    "sta": "STA",
    "ste": "STE",
    "hea": "HEA",
    "hea_max": "Maximum HEA",
    "ki_max": "Maximum Ki",
    "reward_experience": "Reward in experience",
    "reward_ki": "Reward in Ki",
    "reacts": "Reacts when attacked",
    "reaction_modifier": "Reaction modifier",
}


@lru_cache(maxsize=256)
def label(field: str) -> str:
    return LABELS.get(field.removeprefix("base_")) or field.replace("_", " ").capitalize()


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def duration(hours: int) -> str:
    days, rest = divmod(hours, HOURS_IN_A_DAY)
    if not days:
        return count(rest, "hour")
    return f"{count(days, 'day')} {count(rest, 'hour')}" if rest else count(days, "day")


def short_duration(hours: int) -> str:
    days, rest = divmod(hours, HOURS_IN_A_DAY)
    if not days:
        return f"{rest} h"
    return f"{days} d {rest} h" if rest else f"{days} d"


def moment(hour: int) -> str:
    days, rest = divmod(hour, HOURS_IN_A_DAY)
    return f"Day {days + 1}, {rest:02}:00"


def edo_hour(hour: int) -> str:
    return f"Hour of the {EDO_HOURS[(hour + 1) // 2 % len(EDO_HOURS)]}"


def figure(number: int) -> str:
    return f"{number:,}".replace("-", "−")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def total(face: int, bonus: int) -> str:
    """A die with its bonus, such as "2 + 1"."""
    if not bonus:
        return str(face)
    return f"{face} {'+' if bonus > 0 else '−'} {abs(bonus)}"


def listing(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def changes_text(changes: Mapping[str, int]) -> str:
    return ", ".join(f"{signed(change)} {label(key)}" for key, change in changes.items() if change)


def tenths(weight: int) -> str:
    whole, rest = divmod(weight, 10)
    return f"{whole}.{rest}" if rest else str(whole)


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


@lru_cache(maxsize=4_096)
def folded(name: str) -> str:
    """The form in which two spellings of one name are equal."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def as_a_sentence(text: str) -> str:
    """With a full stop, unless it ends in some such mark."""
    return text if text.endswith((".", "!", "?", "…", "。", "！", "？")) else f"{text}."


def plain_dice(text: str) -> str:
    """Dice as people type them, such as １Ｄ８−2, in plain lower case."""
    return re.sub("[−–—]", "-", unicodedata.normalize("NFKC", text)).strip().lower()
