"""Choosing among characters: the party first, and namesakes told apart."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from django import forms
from natsort import natsort_keygen, ns

from rules.core.words import folded
from sheets.access.seats import Seat, members
from sheets.forms.fields import OneOfField, SeveralField

_natural = natsort_keygen(alg=ns.COMPATIBILITYNORMALIZE)


def as_people_sort(name: str) -> Any:
    """Season 2 before Season 10, and alpha before Zeta."""
    return _natural(folded(name))


def numbered(names: Sequence[str]) -> list[str]:
    """Those that are alike get their place among them."""
    alike, seen = Counter(map(folded, names)), Counter[str]()
    labels = []
    for name in names:
        seen[folded(name)] += 1
        labels.append(name if alike[folded(name)] == 1 else f"{name} ({seen[folded(name)]})")
    return labels


def character_choices(
    seat: Seat, characters: Iterable[Any], remark: Callable[[Any], str] = lambda one: ""
) -> list[tuple[int, str]]:
    among = list(characters)
    alike = Counter(folded(one.name) for one in among)
    players = {one.id: one.name for one in members(seat)} if len(alike) < len(among) else {}

    def name(one: Any) -> str:
        if alike[folded(one.name)] == 1:
            return str(one.name)
        return f"{one.name}, {'an NPC' if one.npc else f'played by {players.get(one.player_id)}'}"

    labels = numbered([name(one) for one in among])
    return [
        (one.id, f"{text} ({remark(one)})" if remark(one) else text)
        for one, text in zip(among, labels, strict=True)
    ]


def by_name(characters: Iterable[Any]) -> list[Any]:
    return sorted(characters, key=lambda one: as_people_sort(one.name))


def party_first(characters: Iterable[Any]) -> list[Any]:
    return sorted(characters, key=lambda one: (one.hidden, one.npc, one.npc and not one.ally))


def who_field(seat: Seat, *, ticked: bool = True) -> SeveralField:
    """Whom something is for. One who plays alone is not asked."""
    everyone = seat.table.characters.values()
    widget = forms.MultipleHiddenInput if seat.solo else forms.CheckboxSelectMultiple
    party = [one.id for one in seat.table.party] if ticked else None
    who = SeveralField(everyone, "Who", initial=party, widget=widget)
    in_play = party_first(one for one in everyone if one.on_the_clock)
    who.widget.choices = character_choices(seat, in_play, lambda one: "hidden" * one.hidden)
    return who


def purse_field(seat: Seat, label: str, nobody: str) -> OneOfField:
    """Who pays, if anyone does."""
    everyone = seat.table.characters.values()
    widget = forms.HiddenInput if seat.solo else forms.Select
    field = OneOfField(everyone, label, required=False, widget=widget)
    able = party_first(one for one in everyone if not one.archived and one.hansatsu > 0)
    purses = character_choices(seat, able, lambda one: f"{one.hansatsu:,} Hansatsu")
    field.widget.choices = [("", nobody), *purses]
    return field
