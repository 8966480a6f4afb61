"""The form behind every action, whether its data comes from a dialog, a button or JSON."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, ClassVar, NamedTuple

from crispy_forms.helper import FormHelper
from crispy_forms.layout import Div, Layout
from django import forms

from sheets.access.seats import Seat, permit
from sheets.errors import Conflict, Invalid
from sheets.forms.numbers import WholeField

# A dialog posts this beside all its fields. Anything else sends only the fields that it means.
WHOLE_FORM = "_form"


class Section(NamedTuple):
    """Fields that stand together. `style` is "pair", "four" or "stack"."""

    names: tuple[str, ...]
    style: str = "pair"
    legend: str = ""
    folded: bool = False


class SectionLayout(Div):  # type: ignore[misc]
    template = "%s/layout/section.html"

    def __init__(self, section: Section, form: forms.BaseForm) -> None:
        names = [name for name in section.names if name in form.fields]
        super().__init__(*names)
        self.section = section
        self.open = any(name in form.errors or name == form.initial.get("unfold") for name in names)


def crispy_helper(form: forms.BaseForm) -> FormHelper:
    """The fields in their own order, each section standing where its first field does."""
    sections = {name: one for one in getattr(form, "sections", ()) for name in one.names}
    parts = dict.fromkeys(sections.get(name, name) for name in form.fields)
    helper = FormHelper()
    helper.form_tag, helper.disable_csrf, helper.include_media = False, True, False
    helper.layout = Layout(
        *(SectionLayout(part, form) if isinstance(part, Section) else part for part in parts)
    )
    return helper


class Form(forms.Form):
    sections: ClassVar[tuple[Section, ...]] = ()
    # At a strict table these are the GM's alone.
    trusted_fields: ClassVar[tuple[str, ...]] = ()
    # Only what its sender changed counts, so a stale form cannot put back old values.
    only_changes: ClassVar[bool] = False
    use_required_attribute = False
    seat: Seat

    def __init__(
        self,
        data: Mapping[str, Any] | None = None,
        *,
        seat: Seat | None = None,
        initial: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(data, initial=dict(initial or {}))
        if seat:
            self.seat = seat
        self.sent: Mapping[str, Any] = data or {}
        self.whole = WHOLE_FORM in self.sent
        self.prepare()
        if seat and not seat.trusted:
            self.reserve_for_gm(*self.trusted_fields)
        for field in self.fields.values():
            field.show_hidden_initial = self.only_changes and not field.widget.is_hidden
            # An emptied number must not fall back on a default, over the value that it had.
            field.required |= self.only_changes and type(field) is WholeField
        if self.is_bound and not self.whole:
            unsent = {
                name: self.get_initial_for_field(field, name) for name, field in self.fields.items()
            }
            self.data = {**unsent, **self.sent}

    @classmethod
    def is_secret(cls, data: Mapping[str, Any]) -> bool:
        """Whether to ask anyone for a die would give the action away."""
        return False

    def prepare(self) -> None:
        """Add the fields, and the starting values, that depend on the table."""

    @property
    def subject(self) -> str:
        """What or whom it is about, for its dialog to name."""
        return ""

    def pinned(self) -> dict[str, Any]:
        """Fields that keep it meaning what it does now, should it have to wait for dice."""
        return {}

    def wanted(self, name: str, default: str = "") -> str:
        """A value that decides the form's shape, whether it is being opened or sent."""
        return str(self.sent.get(name, self.initial.get(name, default)))

    def reserve_for_gm(self, *names: str) -> None:
        for name in names:
            if (field := self.fields.pop(name, None)) is not None:
                value = self.sent.get(name)
                unused = value is None or not (
                    self.only_changes or field.has_changed(field.initial, value)
                )
                permit(unused, f"At this table only the GM sets “{field.label}”.")
                self.sent = {key: value for key, value in self.sent.items() if key != name}

    def full_clean(self) -> None:
        super().full_clean()
        if self.is_bound and not self.whole:
            for name, value in self.data.items():
                if name not in self.sent and not isinstance(self.fields[name], forms.BooleanField):
                    continue
                if problem := _wrong_kind(self.fields.get(name), name, value):
                    self.errors[name] = self.error_class([problem])

    def values(self) -> dict[str, Any]:
        """The cleaned values. Raises `Invalid`."""
        if not self.is_valid():
            raise Invalid.from_form(self)
        return self.counted()

    def counted(self) -> dict[str, Any]:
        if not self.only_changes:
            return dict(self.cleaned_data)
        meant = self.changed_data if self.whole else self.sent
        return {name: value for name, value in self.cleaned_data.items() if name in meant}

    def arguments(self) -> dict[str, Any]:
        """What the rule or operation is called with."""
        return self.values()


class PricedForm(Form):
    """It carries the prices that its dialog showed, so that no other is ever charged."""

    def note_prices(self, prices: Mapping[str, int]) -> None:
        self.prices = prices
        self.fields["shown"] = forms.CharField(required=False, widget=forms.HiddenInput)
        if not self.is_bound:
            self.initial["shown"] = json.dumps(prices)

    def pinned(self) -> dict[str, Any]:
        return super().pinned() | {"shown": json.dumps(self.prices)}

    def charged(self, values: dict[str, Any]) -> list[str]:
        """Whose prices these values would pay."""
        return list(self.prices)

    def counted(self) -> dict[str, Any]:
        values, shown = super().counted(), {}
        with suppress(ValueError, TypeError, RecursionError):
            shown = dict(json.loads(values.pop("shown")))
        for name in self.charged(values) if shown else ():
            if shown.get(name) != self.prices[name]:
                self.data = {**self.data, "shown": json.dumps(self.prices)}
                self.add_error(None, f"{name} now costs {self.prices[name]:,}. Nothing was paid.")
                raise Conflict.from_form(self)
        return values


def _wrong_kind(field: forms.Field | None, name: str, value: Any) -> str:
    """JSON can send what no dialog can, and Django's fields would make the best of it."""
    if field is None:
        return f"There is no field “{name[:80]}” here."
    if isinstance(field, forms.BooleanField):
        return "" if isinstance(value, bool) or value in ("true", "false") else "Use true or false."
    if isinstance(field, forms.CharField) and not isinstance(value, str):
        return "Use text."
    return ""


def asking(**fields: forms.Field) -> type[Form]:
    """The form of an action whose fields are simply its rule's keyword arguments."""
    return type("AskingForm", (Form,), dict(fields))
