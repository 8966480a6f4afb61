"""The forms of a prepared encounter."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from rules.core.limits import NAME_LENGTH
from rules.core.words import folded
from rules.fights.encounter import ready_party
from sheets import limits
from sheets.forms.base import Form
from sheets.forms.fields import LineField, NamedRowField, TextField, records_in
from sheets.forms.numbers import WholeField
from sheets.forms.pickers import as_people_sort, who_field
from sheets.operations import bestiary, encounters
from sheets.operations.encounters import Group


class CreatureRows(forms.Widget):
    """A few rows of a creature and a count. The API sends the list itself."""

    template_name = "ink/widgets/creature_rows.html"
    use_fieldset = True
    SPARE = 3

    def __init__(self, names: list[str]) -> None:
        super().__init__()
        self.names = names

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        rows = [*(value or ()), *[{"name": "", "count": 1}] * self.SPARE]
        shown = {"rows": rows[: limits.KINDS_PER_ENCOUNTER], "names": self.names}
        return super().get_context(name, None, attrs) | shown

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        if name in data:
            return data[name]
        rows = (
            {column: data.get(f"{name}-{row}-{column}", "") for column in ("name", "count")}
            for row in range(limits.KINDS_PER_ENCOUNTER)
        )
        return [row for row in rows if row["name"]]


class GroupsField(forms.Field):
    def __init__(self, known: list[Group]) -> None:
        self.known = {folded(one.name): one for one in known}
        names = sorted((one.name for one in self.known.values()), key=as_people_sort)
        super().__init__(label="Creatures", widget=CreatureRows(names))

    def clean(self, value: Any) -> list[Group]:
        most = limits.CREATURES_PER_ENCOUNTER
        columns = {"name": LineField(), "count": WholeField((1, most), initial=1, required=False)}
        counts: dict[str, int] = {}
        for row in records_in(value, columns, limits.KINDS_PER_ENCOUNTER):
            if (key := folded(row["name"])) not in self.known:
                raise ValidationError(f"There is no “{row['name'][:80]}” in your bestiary.")
            counts[key] = counts.get(key, 0) + row["count"]
        if not 1 <= sum(counts.values()) <= most:
            raise ValidationError(f"An encounter has 1 to {most} creatures.")
        return [self.known[key]._replace(number=count) for key, count in counts.items()]


class PlanForm(Form):
    """A dialog says which encounter it `was`. Through the API, a namesake is replaced."""

    name = LineField(label="Name", max_length=NAME_LENGTH, help_text="Players never see it.")
    notes = TextField(label="Notes", max_length=limits.ENCOUNTER_NOTES, required=False, initial="")
    was = LineField(required=False, widget=forms.HiddenInput)

    def prepare(self) -> None:
        self.others = {folded(one.name): one for one in encounters.prepared_at(self.seat)}
        meant = self.wanted("was") or ("" if self.whole else self.wanted("name"))
        self.earlier = self.others.pop(folded(meant), None)
        own = [Group(name, 1, key) for key, name in bestiary.names_by_id(self.seat.player).items()]
        kept = self.earlier.groups if self.earlier else []
        self.has_creatures = bool(own or kept)
        # Of two namesakes the later counts. A dialog means the creatures that it showed.
        self.fields["creatures"] = GroupsField([*own, *kept] if self.whole else [*kept, *own])
        self.order_fields(["name", "creatures"])
        if self.earlier:
            rows = [{"name": one.name, "count": one.number} for one in kept]
            self.initial.update(name=self.earlier.name, notes=self.earlier.notes, creatures=rows)

    def clean_name(self) -> str:
        if folded(name := self.cleaned_data["name"]) in self.others:
            raise ValidationError("There is already an encounter of that name.")
        return str(name)

    def arguments(self) -> dict[str, Any]:
        values = self.values()
        return {"groups": values.pop("creatures"), **values, "was": self.earlier}


class PickEncounterForm(Form):
    def prepare(self) -> None:
        among: Any = encounters.prepared_at(self.seat)
        hidden = {"widget": forms.HiddenInput} if self.wanted("name") else {}
        self.fields["name"] = NamedRowField(among, "encounter", **hidden)

    @property
    def subject(self) -> str:
        return self.wanted("name", "an encounter")

    def arguments(self) -> dict[str, Any]:
        values = self.values()
        return {"encounter": values.pop("name"), **values}


class StartEncounterForm(PickEncounterForm):
    def prepare(self) -> None:
        super().prepare()
        who = self.fields["characters"] = who_field(self.seat)
        who.initial = [one.id for one in ready_party(self.seat.table)]
