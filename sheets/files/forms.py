"""The forms that take a file."""

from typing import Any

from django import forms

from sheets.errors import Invalid
from sheets.files.menu_csv import read_menu
from sheets.files.portrait import read_portrait
from sheets.forms.base import Form
from sheets.forms.fields import (
    UploadField,
    switch,
)


class PortraitForm(Form):
    file = UploadField(
        "A photo or drawing", "image/*", help_text="JPEG, PNG, WebP or GIF, to 10 MB."
    )

    def clean_file(self) -> bytes:
        return read_portrait(self.cleaned_data["file"])

    def arguments(self) -> dict[str, Any]:
        return {"jpeg": self.values()["file"]}


class MenuFileForm(Form):
    file = UploadField(
        "Menu file",
        ".csv,.tsv,.txt,text/csv",
        help_text="CSV, with the columns Name, Kind, HEA, Tolerance, Price and On sale.",
    )
    replace_all = switch(
        "Replace the whole menu", help_text="Otherwise new names are added and known ones updated."
    )

    def clean_file(self) -> Any:
        try:
            return read_menu(self.cleaned_data["file"])
        except Invalid as invalid:
            raise forms.ValidationError(invalid.fields["file"]) from None

    def arguments(self) -> dict[str, Any]:
        values = self.values()
        return {"items": values["file"], "replace_all": values["replace_all"]}


class CharacterFileForm(Form):
    file = UploadField("An exported character", ".json,application/json")
