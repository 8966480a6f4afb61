"""Which of our JSON files a document says that it is, and in which version."""

from typing import Any, NamedTuple

from rules.core.words import folded
from sheets.files.records import checked
from sheets.files.text import bad_file
from sheets.forms.numbers import WholeField
from sheets.storage import keys


class Format(NamedTuple):
    name: str
    holds: str
    way_in: str

    @property
    def foreign(self) -> str:
        return f"This is not a {self.holds} exported from this app."

    def heading(self) -> dict[str, Any]:
        return {"format": self.name, "version": keys.VERSION}

    def version_of(self, document: dict[str, Any]) -> int:
        """Raises `Invalid` for another kind of file, or one that is too new."""
        name = folded(str(document.get("format"))[:80])
        if name != self.name:
            ours = (one for one in (A_CHARACTER, A_CAMPAIGN) if one.name == name)
            advice = [f"It is a {one.holds}’s file: use “{one.way_in}”." for one in ours]
            raise bad_file(self.foreign, *advice)
        field = {"version": WholeField((1, 10**6))}
        version: int = checked("The file", field, {"version": document.get("version")})["version"]
        if version > keys.VERSION:
            raise bad_file(
                f"This file is in format version {version}, from a newer release. "
                f"This site reads up to version {keys.VERSION}: ask its host to upgrade."
            )
        return version


A_CHARACTER = Format("nvs-character", "character", "New character → Import a file")
A_CAMPAIGN = Format("nvs-campaign", "campaign", "Import a campaign")
