"""The forms that take a file. Cleaning reads the file and needs no seat, so it needs no lock."""

from collections.abc import Callable
from typing import Any

from django import forms

from rules.body.menu_import import MenuPlan, plan_menu
from rules.core.menu import MenuItem
from rules.core.refusal import Refused
from sheets.errors import Invalid
from sheets.files.menu_csv import MenuFile, read_menu
from sheets.files.portrait import read_portrait
from sheets.files.previewing import NAME_THE_ENCODING, SPREADSHEETS, SpreadsheetForm
from sheets.files.text import require_legible
from sheets.forms.base import Form
from sheets.forms.fields import UploadField, switch
from sheets.limits import CAMPAIGN_FILE_BYTES, MB


class PortraitForm(Form):
    # Safari turns a HEIC photo into a JPEG only if the list leaves HEIC out.
    file = UploadField(
        "A photo or drawing",
        "image/jpeg,image/png,image/webp,image/gif",
        help_text="JPEG, PNG, WebP or GIF, to 10 MB.",
    )

    def clean_file(self) -> bytes:
        return read_portrait(self.cleaned_data["file"])

    def arguments(self) -> dict[str, Any]:
        return {"jpeg": self.values()["file"]}


class MenuFileForm(SpreadsheetForm):
    file = UploadField(
        "Menu file",
        SPREADSHEETS,
        help_text="CSV, with the columns Name, Kind, HEA, Tolerance, Price and On sale.",
    )
    replace_all = switch(
        "Replace the whole menu", help_text="Otherwise new names are added and known ones updated."
    )
    read: MenuFile | None = None
    plan: MenuPlan | None = None

    def clean(self) -> None:
        super().clean()
        if not (raw := self.cleaned_data.get("file")):
            return
        try:
            self.read = read_menu(raw, self.cleaned_data.get("encoding", ""))
        except Invalid as invalid:
            raise forms.ValidationError({"file": invalid.fields["file"]}) from None

    def arguments(self) -> dict[str, Any]:
        replace_all, menu = self.values()["replace_all"], self.seat.table.menu
        assert self.read
        try:
            items = self.read.items(menu)
            if self.whole:
                self.plan = plan_menu(menu, items, replace_all)
            elif self.read.encoding_assumed:
                _require_sure_names(items, menu)
        except (Invalid, Refused) as problem:
            lines = problem.fields["file"] if isinstance(problem, Invalid) else [problem.message]
            self.add_error("file", forms.ValidationError(lines))
            raise Invalid.from_form(self) from None
        if self.plan:
            self.require_seen(repr(self.plan))
        return {"items": items, "replace_all": replace_all}


def _require_sure_names(items: list[MenuItem], menu: tuple[MenuItem, ...]) -> None:
    for name in sorted({item.name for item in items} - {item.name for item in menu}):
        require_legible(name, NAME_THE_ENCODING)


class ImportForm(Form):
    def bring_in(self, importer: Callable[[bytes], int]) -> int:
        """What is wrong with the file is said at its field."""
        raw = self.values()["file"]
        try:
            return importer(raw)
        except Invalid as invalid:
            self.add_error("file", invalid.message)
            raise Invalid.from_form(self) from None


class CharacterFileForm(ImportForm):
    file = UploadField("An exported character", ".json,application/json")


class CampaignFileForm(ImportForm):
    file = UploadField(
        "An exported campaign",
        ".json,application/json",
        help_text=f"From its Settings tab, on any site. Up to {CAMPAIGN_FILE_BYTES // MB} MB.",
    )
