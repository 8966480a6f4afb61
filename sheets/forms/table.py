"""The forms of a campaign: its weather, house rules and members."""

from typing import Any

from django import forms

from rules.core.house_rules import HouseRules
from rules.core.limits import NAME_LENGTH
from sheets import models
from sheets.access.seats import members
from sheets.forms.base import Form, Section
from sheets.forms.fields import (
    LineField,
    OneOfField,
    fields_of,
    switch,
)
from sheets.forms.pickers import as_people_sort, numbered, who_field
from sheets.forms.sheet import CampaignField
from sheets.storage.shapes import TABLE

HOUSE_RULES = tuple(key for key, column in TABLE.column_of.items() if hasattr(HouseRules, column))


def setting(*names: str) -> type[Form]:
    """The form for columns of the campaign that an action simply sets."""

    class SettingForm(Form):
        def prepare(self) -> None:
            self.fields |= fields_of(models.Campaign, *names)
            for field in self.fields.values():
                field.initial = None

    return SettingForm


def for_several(form: type[Form]) -> type[Form]:
    """A character action's form, with a choice of whom it is for."""

    class SeveralForm(form):  # type: ignore[valid-type,misc]
        fields: dict[str, forms.Field]

        def prepare(self) -> None:
            super().prepare()
            who = who_field(self.seat, ticked=not self.is_bound)
            self.fields = {"characters": who, **self.fields}

        def counted(self) -> dict[str, Any]:
            return {k: v for k, v in super().counted().items() if k != "characters"}

        def arguments(self) -> dict[str, Any]:
            return {**super().arguments(), "characters": self.cleaned_data["characters"]}

    return SeveralForm


class HouseRulesForm(Form):
    only_changes = True
    sections = (Section(("rest_wait", "hospital_fee")),)

    def prepare(self) -> None:
        self.fields |= fields_of(models.Campaign, *HOUSE_RULES)
        self.order_fields(["rest_wait", "hospital_fee"])
        self.initial.update(TABLE.by_key(self.seat.table))

    def arguments(self) -> dict[str, Any]:
        return TABLE.by_column(self.values())


class FoundForm(Form):
    REST_CHOICES = (
        (8, "8 hours between rests, so food and hospital matter"),
        (24, "One rest a day"),
        (0, "As many as they like, as the book has it"),
    )

    def prepare(self) -> None:
        self.fields |= fields_of(models.Campaign, "name", "rest_wait")
        rests = self.fields["rest_wait"]
        rests.label = "How often can a character rest?"
        rests.help_text = (
            "The book allows any number of naps, and a few heal anything for free. "
            "You can change this later, under house rules."
        )
        rests.widget = forms.RadioSelect(choices=self.REST_CHOICES)
        if not self.is_bound:
            self.initial["rest_wait"] = self.REST_CHOICES[0][0]


class RenameForm(Form):
    def prepare(self) -> None:
        self.fields |= fields_of(models.Campaign, "name")
        if not self.is_bound:
            self.initial["name"] = self.seat.campaign_name


class MemberForm(Form):
    def prepare(self) -> None:
        self.members = sorted(members(self.seat), key=lambda one: as_people_sort(one.name))
        widget = forms.HiddenInput if self.wanted("member") else forms.RadioSelect
        self.fields = {"member": OneOfField(self.members, "Who", widget=widget), **self.fields}

    @property
    def subject(self) -> str:
        chosen = (one.name for one in self.members if str(one.id) == self.wanted("member"))
        return next(chosen, "a member")


class NewPlayerForm(Form):
    def prepare(self) -> None:
        seated, own = members(self.seat), self.seat.character.player_id
        self.fields["member"] = OneOfField(seated, "To", widget=forms.RadioSelect)
        others = [(one.id, one.name) for one in seated if one.id != own]
        self.fields["member"].widget.choices = sorted(
            others, key=lambda one: as_people_sort(one[1])
        )


class PlayedByForm(Form):
    name = LineField(
        label="Player",
        max_length=NAME_LENGTH,
        required=False,
        help_text="Leave it empty for a character of your own.",
    )

    def prepare(self) -> None:
        self.initial["name"] = self.seat.character.played_by


class AnswerClaimForm(MemberForm):
    approve = switch("Hand the character over", True)


class RoleForm(MemberForm):
    gm = switch("A GM", True, widget=forms.HiddenInput)

    @property
    def subject(self) -> str:
        return f"{super().subject} {'a player' if self.wanted('gm').lower() == 'false' else 'a GM'}"


class InviteCodeForm(Form):
    code = LineField(label="Invite code", max_length=32)


class MoveForm(Form):
    def prepare(self) -> None:
        self.fields["campaign"] = CampaignField()
        mine = models.Campaign.objects.filter(
            members__player=self.seat.player.pk, solo=False, archived=False
        )
        tables = sorted(mine.values_list("pk", "name"), key=lambda one: as_people_sort(one[1]))
        names = numbered([name for _, name in tables])
        options: list[tuple[object, str]] = [
            (key, name)
            for (key, _), name in zip(tables, names, strict=True)
            if key != self.seat.campaign_id
        ]
        if self.seat.waiting_for or not self.seat.solo:
            options.append(("", "Play alone"))
        self.fields["campaign"].widget = forms.RadioSelect(choices=options)
        self.fields["campaign"].label = "Play at"
        if not self.is_bound:
            self.initial["campaign"] = options[0][0] if options else ""


class LetInForm(Form):
    admit = switch("Let them in", True)
    shown = LineField(label="The sheet as shown", required=False, widget=forms.HiddenInput)

    def prepare(self) -> None:
        waiting = models.Character.objects.filter(waiting_for=self.seat.campaign_id)
        self.fields["character"] = OneOfField(waiting, "Character")
