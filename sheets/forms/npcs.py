"""The forms that make NPCs, keep them, and take them on and off the stage."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django import forms

from rules.core.character import Character
from sheets.forms.base import Form, Section
from sheets.forms.fields import LineField, SeveralField, switch
from sheets.forms.numbers import WholeField
from sheets.forms.pickers import as_people_sort, character_choices
from sheets.forms.sheet import BASE, character_fields
from sheets.limits import NPCS_AT_ONCE
from sheets.operations import bestiary
from sheets.operations.npcs import kind_of
from sheets.storage.creatures import Creature
from sheets.storage.shapes import CHARACTER


class CopiesForm(Form):
    count = WholeField((1, NPCS_AT_ONCE), label="How many", initial=1)
    hidden = switch("Hidden until revealed", True)


class StatBlockForm(CopiesForm):
    """A creature from the GM's bestiary, or numbers."""

    creature = LineField(label="From your bestiary", required=False, widget=forms.HiddenInput)
    sections = (Section(("hea_max", "count")), Section(BASE, "four", "Attributes"))

    def prepare(self) -> None:
        self.fields = character_fields("name", "hea_max", *BASE, "ally") | self.fields
        for name in BASE:
            self.fields[name].initial = 2
        in_a_dialog = self.whole or not self.is_bound
        self.known = bestiary.creature_names(self.seat.player) if in_a_dialog else []
        # A dialog opens on the bestiary, unless that is empty or it is asked for numbers.
        opens_on_it = self.known and not self.is_bound and "numbers" not in self.initial
        self.by_name = bool(opens_on_it or self.wanted("creature"))
        if not self.by_name:
            return
        for name in ("hea_max", *BASE):
            del self.fields[name]
        self.fields["name"].required = False
        self.fields["name"].label = "Under another name"
        names = [(name, name) for name in sorted(self.known, key=as_people_sort)]
        self.fields["creature"].widget = forms.Select(choices=names)
        self.order_fields(["creature", "count", "name"])

    def clean_creature(self) -> Creature | None:
        name = self.cleaned_data["creature"]
        found = bestiary.find_creature(self.seat.player, name) if name else None
        if self.by_name and not found:
            raise forms.ValidationError(f"There is no “{name[:80]}” in your bestiary.")
        return found

    def arguments(self) -> dict[str, Any]:
        values = self.values()
        count, creature = values.pop("count"), values.pop("creature")
        if not creature:
            typed = Character(hea=values["hea_max"], **CHARACTER.by_column(values))
            return {"creature": Creature(typed), "count": count}
        npc = creature.npc
        values |= {"name": values["name"] or npc.name, "ally": values["ally"] or npc.ally}
        return {"creature": replace(creature, npc=replace(npc, **values)), "count": count}


class KeepCreatureForm(Form):
    overwrite = switch("Replace any creature of that name")

    def prepare(self) -> None:
        self.fields = character_fields("name") | self.fields
        self.fields["name"].initial = kind_of(self.seat.character.name)


def some_npcs(among: Callable[[Character], bool]) -> type[Form]:
    class NpcsForm(Form):
        def prepare(self) -> None:
            everyone = self.seat.table.characters.values()
            offered = (one for one in everyone if one.npc and not one.archived and among(one))
            who = self.fields["characters"] = SeveralField(everyone, "Who")
            who.widget.choices = character_choices(self.seat, offered, lambda o: "dead" * o.dead)

    return NpcsForm
