"""What a paste or a file turned out to hold, with each value checked as if it had been typed."""

from collections.abc import Iterable, Mapping

from django import forms

from rules.core.refusal import require
from rules.core.words import folded
from sheets.files.menu_csv import SWITCH
from sheets.forms.creature import creature_fields, gear_problems
from sheets.forms.gear_text import pieces
from sheets.forms.numbers import ENGLISH, Marks, WholeField
from sheets.operations.bestiary import A_CREATURE, AN_ITEM, MOST_CREATURES, NO_ROOM, ROOM
from sheets.storage.creatures import NINE_NUMBERS, Facts

MOST_REMARKS = 50
NEEDED = ("name", *NINE_NUMBERS)
TOO_MANY = f"There are over {MOST_CREATURES} creatures here, which is all that a bestiary holds."


def require_room_for(creatures: int, gear: Iterable[str]) -> None:
    """Gives up on what could never fit, before the work of reading it."""
    require(creatures <= MOST_CREATURES, TOO_MANY)
    size = creatures * A_CREATURE
    for text in gear:
        size += AN_ITEM * len(pieces(text))
        require(size <= ROOM, NO_ROOM)


class Remarks:
    """The first few are kept, and the rest are counted."""

    def __init__(self) -> None:
        self.first: list[str] = []
        self.count = 0

    def add(self, remark: str) -> None:
        self.count += 1
        if self.count <= MOST_REMARKS:
            self.first.append(remark)

    def lines(self) -> list[str]:
        more = self.count - len(self.first)
        return [*self.first, f"And {more:,} more."] if more else self.first


class Reading:
    def __init__(self, marks: Marks = ENGLISH) -> None:
        self.unread = Remarks()  # what was meant for a creature, and is left out
        self.passed_over = Remarks()  # what was taken for no part of one
        self.encoding_assumed = False
        self._read: dict[str, tuple[str, Facts]] = {}
        self._tried = 0
        self._fields = creature_fields()
        self._fields["reward_experience"].label = "Reward experience"
        self._fields["reward_ki"].label = "Reward Ki"
        for field in self._fields.values():
            if isinstance(field, WholeField):
                field.marks = marks

    @property
    def creatures(self) -> list[Facts]:
        return [said for _, said in self._read.values()]

    def has(self, name: str) -> bool:
        return folded(name) in self._read

    def leave_out(self, place: str, name: str, why: str) -> None:
        self.unread.add(f"{place}, {name[:80]}: {why}" if name else f"{place}: {why}")

    def add(self, place: str, typed: Mapping[str, str]) -> None:
        """`typed` is text by key. What is empty is left unsaid."""
        typed = {key: text for key, text in typed.items() if text}
        name = typed["name"] = " ".join(typed.get("name", "").split())
        self._tried += 1
        require(self._tried <= MOST_CREATURES, TOO_MANY)
        try:
            said = self._cleaned(typed)
        except forms.ValidationError as error:
            self.leave_out(place, name, " ".join(error.messages))
            return
        first_place, first = self._read.setdefault(folded(name), (place, said))
        if first != said:
            self.leave_out(place, name, f"The name is taken by {first_place.lower()}.")

    def _cleaned(self, typed: Mapping[str, str]) -> Facts:
        if missing := [str(self._fields[key].label) for key in NEEDED if not typed.get(key)]:
            raise forms.ValidationError(f"It has no {', '.join(missing)}.")
        said = {key: self._value(self._fields[key], text) for key, text in typed.items()}
        for _, problem in gear_problems(said):
            raise forms.ValidationError(problem)
        return said

    def _value(self, field: forms.Field, text: str) -> object:
        try:
            if not isinstance(field, forms.BooleanField):
                return field.clean(text)
            if folded(text[:10]) not in SWITCH:
                raise forms.ValidationError("Write yes or no.")
            return SWITCH[folded(text[:10])]
        except forms.ValidationError as error:
            seen = f" is “{text[:20]}”." if isinstance(field, WholeField) else ":"
            raise forms.ValidationError(f"{field.label}{seen} {' '.join(error.messages)}") from None
